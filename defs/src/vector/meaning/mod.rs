//! What each op computes or does. A scalable vector has its least size.

mod compute;
mod memory;
mod print;
mod rearrange;

use ods_runtime::eval::{Elements, map_lanes};
use ods_runtime::hooks::MaterializeConstant;
use ods_runtime::{VectorType, prelude::*};

use super::{
    ConstantMaskOp, CreateMaskOp, DynMaskableOpInterface, MaskOp, StepOp, VectorDialect,
    VectorScaleOp,
};

impl MaterializeConstant for VectorDialect {
    fn materialize_constant(builder: &mut Builder<'_>, value: Attr, ty: Type) -> Option<Value> {
        crate::arith::ArithDialect::materialize_constant(builder, value, ty)
    }
}

/// The shape of the op's first result; empty for a scalar.
fn result_shape(op: Op, ir: &Ir) -> &[i64] {
    op.result(ir, 0).ty(ir).shape(ir).unwrap_or_default()
}

/// The op's one result, a vector or a scalar, with what `lane` gives for the indices of each element.
fn result_from_fn(op: Op, ir: &Ir, mut lane: impl FnMut(&[i64]) -> Result<Datum>) -> Evaluated {
    match op.result(ir, 0).ty(ir).cast::<VectorType>(ir) {
        Some(ty) => Elements::from_fn(ty.shape(ir), lane)?.into(),
        None => lane(&[])?,
    }
    .into()
}

/// A vector, or a scalar as a vector without dimensions.
fn as_vector(value: &Datum) -> Result<Elements> {
    match value {
        Datum::Elements(vector) => Ok(vector.clone()),
        scalar => Elements::splat(&[], scalar.clone()),
    }
}

/// Whether `lane` is on in `mask`, if there is one.
fn is_on(mask: Option<&Elements>, lane: &[i64]) -> Result<bool> {
    mask.map_or(Ok(true), |mask| mask.get(lane)?.as_bool())
}

impl Evaluate for StepOp {
    fn evaluate(self, ir: &Ir, _: &[Datum]) -> Evaluated {
        result_from_fn(*self, ir, |lane| Ok(Datum::index(lane[0])))
    }
}

impl Evaluate for VectorScaleOp {
    fn evaluate(self, _: &Ir, _: &[Datum]) -> Evaluated {
        Datum::index(1).into()
    }
}

fn mask_below(op: Op, ir: &Ir, bounds: &[i64]) -> Evaluated {
    // A mask without dimensions has one bound.
    let is_below = |lane: &[i64]| {
        bounds.iter().zip(lane.iter().chain(&[0])).all(|(bound, index)| index < bound)
    };
    result_from_fn(op, ir, |lane| Ok(is_below(lane).into()))
}

impl Evaluate for ConstantMaskOp {
    fn evaluate(self, ir: &Ir, _: &[Datum]) -> Evaluated {
        mask_below(*self, ir, self.mask_dim_sizes(ir))
    }
}

impl Evaluate for CreateMaskOp {
    fn evaluate(self, ir: &Ir, operands: &[Datum]) -> Evaluated {
        match operands.iter().find(|bound| bound.is_poison()) {
            Some(poison) => result_from_fn(*self, ir, |_| Ok(poison.clone())),
            None => mask_below(*self, ir, &Datum::as_indices(operands)?),
        }
    }
}

impl Execute for MaskOp {
    fn execute(self, ir: &Ir, operands: &[Datum], interpreter: &mut Interpreter<'_>) -> Evaluated {
        let results = match self.masked_op(ir).and_then(|op| op.cast::<DynMaskableOpInterface>(ir))
        {
            Some(masked) => {
                let inner =
                    masked.operands(ir).iter().map(|&operand| interpreter.value(operand).cloned());
                let results = masked.run_masked(
                    ir,
                    &inner.collect::<Result<Vec<_>>>()?,
                    Some(operands[0].as_elements()?),
                );
                results.map_err(|error| masked.blame(ir, error))?
            }
            None => interpreter.run_region(self.mask_region(ir), [])?,
        };
        let ([mask, passthru], [result]) = (operands, &results[..]) else {
            return Ok(results);
        };
        // What has other lanes than the mask passes as a whole, if they are all on.
        if self.result(ir, 0).ty(ir).shape(ir) != self.mask(ir).ty(ir).shape(ir) {
            let mut lanes = mask.as_elements()?.values()?;
            let is_on =
                lanes.try_fold(true, |all, lane| lane.as_bool().map(|is_on| all && is_on))?;
            return if is_on { result } else { passthru }.clone().into();
        }
        map_lanes(
            *self,
            ir,
            &[mask.clone(), result.clone(), passthru.clone()],
            |[is_on, lane, other]| {
                is_on.as_bool().map(|is_on| if is_on { lane } else { other }.clone())
            },
        )
    }
}

/// The meaning of a maskable op that is pure, outside a `vector.mask`.
pub(super) fn unmasked(op: Op, ir: &Ir, operands: &[Datum]) -> Evaluated {
    op.cast::<DynMaskableOpInterface>(ir)
        .expect("the op is defined as maskable")
        .run_masked(ir, operands, None)
}

/// The same, for one that may access memory.
pub(super) fn access_unmasked(
    op: Op,
    ir: &Ir,
    operands: &[Datum],
    _: &mut Interpreter<'_>,
) -> Evaluated {
    unmasked(op, ir, operands)
}

pub(super) use compute::{contract, multi_reduction, outer_product, reduction};
pub(super) use memory::{gather, transfer_read, transfer_write};
