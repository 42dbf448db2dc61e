//! The rules of ops that make new tensors.

use ods_runtime::interfaces::{Mixed, verify_mixed};
use ods_runtime::prelude::*;
use ods_runtime::{RankedTensorType, shape};

use super::{ConcatOp, GenerateOp, PadOp};
use crate::shared::sizes::{shape_of, verify_dynamic_sizes};

/// Checks an op whose last declared operand gives the dynamic sizes of its result.
pub(super) fn verify_sizes(op: Op, ir: &Ir) -> Result {
    let sizes = op.operand_group(ir, op.info(ir).operands.len() - 1);
    verify_dynamic_sizes(ir, op.result(ir, 0).ty(ir), sizes)
}

impl VerifyRegions for GenerateOp {
    fn verify_regions(self, ir: &Ir) -> Result {
        let (body, ty) = (self.body(ir), self.result(ir).ty(ir));
        ensure!(
            ir.types_of(body.arguments(ir)).all(|ty| ty == Type::INDEX),
            "all body arguments must be index"
        );
        ensure!(
            ty.rank(ir) == Some(body.arguments(ir).len()),
            "must have one body argument per input dimension"
        );
        ensure!(
            yields_element_of(ir, body, ty),
            "body must be terminated with a `yield` operation of the tensor element type"
        );
        Ok(())
    }
}

fn yields_element_of(ir: &Ir, body: Region, tensor: Type) -> bool {
    let terminator = body.entry(ir).and_then(|block| block.last_op(ir));
    terminator.is_some_and(|terminator| terminator.operand_types(ir).eq(tensor.element_type(ir)))
}

/// The shape of a tensor with `low` and `high` more elements at the two ends of each dimension.
pub fn padded_shape(source: &[i64], low: &[i64], high: &[i64]) -> Vec<i64> {
    let padding = low.iter().zip(high).map(|(&low, &high)| shape::add(low, high));
    source.iter().zip(padding).map(|(&size, padding)| shape::add(size, padding)).collect()
}

impl PadOp {
    /// How many elements are put before each dimension.
    pub fn mixed_low(self, ir: &Ir) -> Vec<Mixed> {
        Mixed::join(self.static_low(ir), self.low(ir))
    }

    /// How many elements are put after each dimension.
    pub fn mixed_high(self, ir: &Ir) -> Vec<Mixed> {
        Mixed::join(self.static_high(ir), self.high(ir))
    }
}

impl Verify for PadOp {
    fn verify(self, ir: &Ir) -> Result {
        let (source, result) = (shape_of(ir, self.source(ir)), self.result(ir));
        verify_mixed("low padding", source.len(), self.static_low(ir), self.low(ir))?;
        verify_mixed("high padding", source.len(), self.static_high(ir), self.high(ir))?;
        let padded = padded_shape(source, self.static_low(ir), self.static_high(ir));
        ensure!(
            shape::refines(shape_of(ir, result), &padded),
            "specified type '{}' does not match the inferred type '{}'",
            result.ty(ir).display(ir),
            RankedTensorType::new(ir, &padded, self.source(ir).ty(ir).element_or_self(ir))
                .display(ir)
        );
        Ok(())
    }
}

impl VerifyRegions for PadOp {
    fn verify_regions(self, ir: &Ir) -> Result {
        let (body, result) = (self.region(ir), self.result(ir));
        let rank = shape_of(ir, result).len();
        ensure!(body.arguments(ir).len() == rank, "expected the block to have {rank} arguments");
        if let Some(index) = ir.types_of(body.arguments(ir)).position(|ty| ty != Type::INDEX) {
            bail!("expected block argument {} to be an index", index + 1);
        }
        ensure!(
            yields_element_of(ir, body, result.ty(ir)),
            "expected yield type to match shape element type"
        );
        Ok(())
    }
}

/// The shape of tensors of these `shapes` when they are joined along `dimension`.
///
/// # Errors
/// There is no shape, the ranks differ, the dimension does not exist, or other sizes disagree.
pub fn concatenated_shape<'a>(
    dimension: usize,
    shapes: impl IntoIterator<Item = &'a [i64]>,
) -> Result<Vec<i64>> {
    let mut shapes = shapes.into_iter();
    let Some(mut joined) = shapes.next().map(<[i64]>::to_vec) else {
        bail!("requires at least one input");
    };
    ensure!(dimension < joined.len(), "concatenation dim must be less than the tensor rank");
    for next in shapes {
        ensure!(next.len() == joined.len(), "rank of concatenated inputs must match result rank");
        for (index, (size, &other)) in joined.iter_mut().zip(next).enumerate() {
            if index == dimension {
                *size = shape::add(*size, other);
            } else if *size == DYNAMIC {
                *size = other;
            } else {
                ensure!(
                    shape::compatible_sizes(*size, other),
                    "static concatenation size mismatch along non-concatenated dimension {index}"
                );
            }
        }
    }
    Ok(joined)
}

impl Verify for ConcatOp {
    fn verify(self, ir: &Ir) -> Result {
        let (inputs, result) = (self.inputs(ir), self.result(ir).ty(ir));
        ensure!(
            ir.types_of(inputs).all(|input| input.rank(ir) == result.rank(ir)),
            "rank of concatenated inputs must match result rank"
        );
        let element = result.element_or_self(ir);
        ensure!(
            ir.types_of(inputs).all(|input| input.element_or_self(ir) == element),
            "inputs and result element type must match"
        );
        let Ok(dimension) = usize::try_from(self.dim(ir)) else {
            bail!("concatenation dim must not be negative");
        };
        let joined =
            concatenated_shape(dimension, inputs.iter().map(|&input| shape_of(ir, input)))?;
        ensure!(
            shape::compatible(&joined, shape_of(ir, self.result(ir))),
            "result type '{}' does not match inferred shape '{}' static sizes",
            result.display(ir),
            RankedTensorType::new(ir, &joined, element).display(ir)
        );
        Ok(())
    }
}
