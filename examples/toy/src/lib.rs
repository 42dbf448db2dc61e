//! The `toy` dialect.

ods_runtime::include_dialect!("toy");

use ods_runtime::prelude::*;

impl Verify for QuantizeOp {
    fn verify(self, ir: &Ir) -> Result {
        let width = self.input(ir).ty(ir).bit_width(ir);
        let fixed = self.output(ir).ty(ir).cast::<FixedType>(ir);
        ensure!(
            fixed.map(|fixed| fixed.places(ir)) < width,
            "needs fewer places than its input has bits"
        );
        Ok(())
    }
}

impl Scaling for ShiftOp {
    fn known_factor(self, ir: &Ir) -> Option<f64> {
        Some(2f64.powi(self.exponent(ir)))
    }
}

/// The model under which ops that do not list [`Scaling`] implement it.
struct External;

impl Scaling<External> for MulOp {
    fn known_factor(self, ir: &Ir) -> Option<f64> {
        Some(self.rhs(ir).defined_by::<ConstOp>(ir)?.value(ir))
    }
}

/// Attaches the implementations that the definitions do not list.
pub fn attach_models(context: &mut Context) {
    context.attach(DynScaling::model::<MulOp, External>());
}

pub mod simplify;

mod matrices;

mod shapes;

#[cfg(feature = "bufferize")]
pub mod lower;
