//! The `complex` dialect: arithmetic on complex numbers.

#[rustfmt::skip]
mod generated;
mod meaning;
mod number;

pub use generated::*;
use ods_runtime::hooks::MaterializeConstant;
use ods_runtime::{ArrayAttr, ComplexType, FloatAttr, IntegerAttr, prelude::*};

fn check_constant(parts: &[Attr], ty: Type, context: &Context) -> Result {
    let (&[real, imaginary], Some(complex)) = (parts, ty.cast::<ComplexType>(context)) else {
        bail!("requires 'value' to be a complex constant, represented as array of two values");
    };
    let is_number = |part: Attr| part.is::<FloatAttr>(context) || part.is::<IntegerAttr>(context);
    ensure!(
        is_number(real) && is_number(imaginary),
        "requires attribute's elements to be float or integer attributes"
    );
    let element = complex.element_type(context);
    ensure!(
        real.ty(context) == Some(element) && imaginary.ty(context) == Some(element),
        "requires attribute's element types ({}) to match the element type of the op's return type ('{}')",
        ods_runtime::quoted_types(context, parts.iter().filter_map(|part| part.ty(context))),
        element.display(context)
    );
    Ok(())
}

/// Whether `value` is a constant with just these parts; the sign of a zero counts.
fn is_number(value: Value, parts: [f64; 2], ir: &Ir) -> bool {
    let element = value.ty(ir).cast::<ComplexType>(ir).map(|complex| complex.element_type(ir));
    let expected = element.map(|ty| Attr::array(ir, &parts.map(|part| Attr::float(ir, ty, part))));
    value.constant(ir).is_some_and(|constant| Some(constant) == expected)
}

impl Verify for ConstantOp {
    fn verify(self, ir: &Ir) -> Result {
        check_constant(self.value(ir).value(ir), self.complex(ir).ty(ir), ir)
    }
}

impl MaterializeConstant for ComplexDialect {
    fn materialize_constant(builder: &mut Builder<'_>, value: Attr, ty: Type) -> Option<Value> {
        let Some(parts) = value.cast::<ArrayAttr>(builder) else {
            return crate::arith::ArithDialect::materialize_constant(builder, value, ty);
        };
        check_constant(parts.value(builder), ty, builder).ok()?;
        ConstantOp::build(ty, parts).value(builder).ok()
    }
}

impl Verify for BitcastOp {
    fn verify(self, ir: &Ir) -> Result {
        let (from, to) = (self.operand(ir).ty(ir), self.result(ir).ty(ir));
        if from == to {
            return Ok(());
        }
        let part = |ty: Type| ty.cast::<ComplexType>(ir).map(|complex| complex.element_type(ir));
        let width =
            |ty: Type| part(ty).map_or(ty.bit_width(ir), |part| Some(2 * part.bit_width(ir)?));
        ensure!(width(from).is_some(), "operand must be int/float/complex");
        ensure!(width(to).is_some(), "result must be int/float/complex");
        ensure!(
            part(from).is_some() != part(to).is_some(),
            "requires that either input or output has a complex type"
        );
        ensure!(width(from) == width(to), "casting bitwidths do not match");
        Ok(())
    }
}
