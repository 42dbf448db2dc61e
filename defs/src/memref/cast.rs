//! Which memref types can stand for one another.

use ods_runtime::prelude::*;
use ods_runtime::{
    BaseMemRefType, MemRefType, RankedTensorType, Strides, UnrankedTensorType, shape,
};

/// Whether `memref.cast` accepts the two types: nothing static in one contradicts the other.
pub fn can_cast(ctx: &Context, from: Type, to: Type) -> bool {
    let (Some(from), Some(to)) = (from.cast::<BaseMemRefType>(ctx), to.cast::<BaseMemRefType>(ctx))
    else {
        return false;
    };
    from.element_type(ctx) == to.element_type(ctx)
        && from.memory_space(ctx) == to.memory_space(ctx)
        && match (from.cast::<MemRefType>(ctx), to.cast::<MemRefType>(ctx)) {
            (Some(from), Some(to)) => {
                shape::compatible(from.shape(ctx), to.shape(ctx))
                    && layouts_can_agree(ctx, from, to)
            }
            (from, to) => from.is_some() || to.is_some(),
        }
}

fn layouts_can_agree(ctx: &Context, from: MemRefType, to: MemRefType) -> bool {
    from.layout(ctx) == to.layout(ctx)
        || (from.strides_and_offset(ctx).zip(to.strides_and_offset(ctx)))
            .is_some_and(|(from, to)| from.is_compatible_with(&to))
}

/// Whether every buffer of type `from` has the layout that `to` states, provided that it has the
/// sizes. If not, a cast may be wrong at run time even where [`can_cast`] holds.
pub fn cast_always_holds(ctx: &Context, from: Type, to: Type) -> bool {
    if from == to {
        return true;
    }
    can_cast(ctx, from, to)
        && match (from.cast::<MemRefType>(ctx), to.cast::<MemRefType>(ctx)) {
            (_, None) => true,
            (None, Some(to)) => to.strides_and_offset(ctx) == Some(Strides::dynamic(to.rank(ctx))),
            (Some(from), Some(to)) => layout_is_implied(ctx, from, to),
        }
}

fn layout_is_implied(ctx: &Context, from: MemRefType, to: MemRefType) -> bool {
    if from.layout(ctx) == to.layout(ctx) {
        return true;
    }
    let (Some(known), Some(stated)) = (from.strides_and_offset(ctx), to.strides_and_offset(ctx))
    else {
        return false;
    };
    // The identity layout says more than its strides do: the dynamic ones leave no gaps.
    (to.layout(ctx).is_some() || from.is_contiguous(ctx))
        && shape::refines(&[known.offset], &[stated.offset])
        && shape::refines(&known.strides, &stated.strides)
}

/// Whether `memref.memory_space_cast` accepts the two types: only their memory spaces differ.
pub fn can_cast_memory_space(ctx: &Context, from: Type, to: Type) -> bool {
    let in_default_space =
        |ty: Type| Some(*ty.cast::<BaseMemRefType>(ctx)?.with_memory_space(ctx, None));
    in_default_space(from).is_some_and(|from| in_default_space(to) == Some(from))
}

/// The tensor type with the shape and elements of a ranked or unranked memref type.
pub fn tensor_type(ctx: &Context, memref: Type) -> Option<Type> {
    let element = memref.cast::<BaseMemRefType>(ctx)?.element_type(ctx);
    Some(match memref.shape(ctx) {
        Some(shape) => RankedTensorType::new(ctx, shape, element).into(),
        None => UnrankedTensorType::new(ctx, element).into(),
    })
}
