//! The rules of ops that give the same elements another type.

use ods_runtime::prelude::*;
use ods_runtime::{TensorType, shape};

use super::{CollapseShapeOp, ExpandShapeOp, Reassociation, ReshapeOp};
use crate::shared::reassociation::{Misfit, verify_output_shape};
use crate::shared::sizes::{shape_of, verify_reshape};

/// Whether `tensor.cast` accepts the two types: equal elements, and shapes that can be equal.
pub fn can_cast(ctx: &Context, from: Type, to: Type) -> bool {
    are_alike(ctx, from, to) && from.element_type(ctx) == to.element_type(ctx)
}

/// Whether `tensor.bitcast` accepts the two types: elements of one width, and shapes that can be equal.
pub fn can_bitcast(ctx: &Context, from: Type, to: Type) -> bool {
    let width = |ty: Type| ty.element_or_self(ctx).bit_width(ctx);
    are_alike(ctx, from, to) && width(from).is_some() && width(from) == width(to)
}

fn are_alike(ctx: &Context, from: Type, to: Type) -> bool {
    from.is::<TensorType>(ctx) && to.is::<TensorType>(ctx) && shape::compatible_types(ctx, from, to)
}

impl Verify for ReshapeOp {
    fn verify(self, ir: &Ir) -> Result {
        let count = |value: Value| value.ty(ir).element_count(ir);
        if let (Some(from), Some(to)) = (count(self.source(ir)), count(self.result(ir))) {
            ensure!(
                from == to,
                "source and destination tensor should have the same number of elements"
            );
        }
        verify_reshape(*self, ir, "tensor")
    }
}

impl ExpandShapeOp {
    /// The dimensions of the result that each dimension of the source becomes.
    pub fn groups(self, ir: &Ir) -> Reassociation {
        Reassociation::from_attr(ir, self.reassociation_attr(ir))
    }
}

impl Verify for ExpandShapeOp {
    fn verify(self, ir: &Ir) -> Result {
        let rank = shape_of(ir, self.result(ir)).len();
        verify_output_shape("dims", rank, self.static_output_shape(ir), self.output_shape(ir))?;
        verify_regrouping(ir, self.reassociation_attr(ir), self.src(ir), self.result(ir))
    }
}

impl CollapseShapeOp {
    /// The dimensions of the source that make up each dimension of the result.
    pub fn groups(self, ir: &Ir) -> Reassociation {
        Reassociation::from_attr(ir, self.reassociation_attr(ir))
    }
}

impl Verify for CollapseShapeOp {
    fn verify(self, ir: &Ir) -> Result {
        verify_regrouping(ir, self.reassociation_attr(ir), self.result(ir), self.src(ir))
    }
}

fn verify_regrouping(ir: &Ir, groups: Attr, collapsed: Value, expanded: Value) -> Result {
    let (few, many) = (shape_of(ir, collapsed), shape_of(ir, expanded));
    let (collapsed, expanded) = (collapsed.ty(ir), expanded.ty(ir));
    ensure!(
        many.len() >= few.len(),
        "expected the expanded type, '{}' to have a higher (or same) rank than the collapsed type, '{}'.",
        expanded.display(ir),
        collapsed.display(ir)
    );
    if let Some(fault) = Reassociation::between(ir, groups, few, many)
        .err()
        .and_then(|misfit| describe(misfit, few.len(), many.len()))
    {
        bail!("{fault}");
    }
    let element = expanded.element_or_self(ir);
    ensure!(
        collapsed.element_or_self(ir) == element,
        "expected collapsed type to be '{}', but got '{}'",
        collapsed.with_element_type(ir, element).display(ir),
        collapsed.display(ir)
    );
    Ok(())
}

/// What is wrong with tensors that have this misfit, if anything is.
fn describe(misfit: Misfit, collapsed_rank: usize, expanded_rank: usize) -> Option<String> {
    Some(match misfit {
        Misfit::GroupCount(count) => {
            format!(
                "expected collapsed rank ({collapsed_rank}) to equal the number of reassociation maps ({count})."
            )
        }
        Misfit::Gap(group) => {
            format!("expected reassociation map #{group} to be valid and contiguous.")
        }
        Misfit::Coverage(count) => format!(
            "expected reassociation map #0 to have size equal to the expanded rank ({expanded_rank}), but it is {count}."
        ),
        // As in MLIR, the sizes beside rank 0 are only checked once they are those of a buffer.
        Misfit::NotAllOnes => return None,
        Misfit::Size { dimension, expected: DYNAMIC } => {
            format!(
                "expected dimension {dimension} of collapsed type to be dynamic since one or more of its parts is"
            )
        }
        Misfit::Size { dimension, expected } => {
            format!(
                "expected dimension {dimension} of collapsed type to be static value of {expected}"
            )
        }
    })
}
