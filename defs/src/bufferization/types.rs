//! Questions about tensor-like and buffer-like types, whether builtin or a dialect's.

use ods_runtime::prelude::*;
use ods_runtime::{BaseMemRefType, TensorType};

use super::{DynBufferLikeType, DynTensorLikeType};
use crate::memref;

/// Whether this is a builtin tensor type or implements [`TensorLikeType`](super::TensorLikeType).
pub fn is_tensor_like(ctx: &Context, ty: Type) -> bool {
    ty.is::<TensorType>(ctx) || ty.is::<DynTensorLikeType>(ctx)
}

/// Whether this is a builtin memref type or implements [`BufferLikeType`](super::BufferLikeType).
pub fn is_buffer_like(ctx: &Context, ty: Type) -> bool {
    ty.is::<BaseMemRefType>(ctx) || ty.is::<DynBufferLikeType>(ctx)
}

/// The tensor-like type of what a buffer holds, if the buffer's type settles that.
pub fn contents_type(ctx: &Context, buffer: Type) -> Option<Type> {
    match buffer.cast::<DynBufferLikeType>(ctx) {
        Some(buffer) => buffer.tensor_type(ctx),
        None => memref::tensor_type(ctx, buffer),
    }
}

/// Whether every buffer of type `from` can be seen as one of type `to`, without a copy.
pub fn cast_always_holds(ctx: &Context, from: Type, to: Type) -> bool {
    match from.cast::<DynBufferLikeType>(ctx) {
        Some(buffer) => from == to || buffer.cast_always_holds(ctx, to),
        None => memref::cast_always_holds(ctx, from, to),
    }
}

/// Checks that a buffer of type `buffer` can hold a value of type `tensor`.
///
/// # Errors
/// A dialect's tensor type refuses the buffer, or a builtin one differs in shape or elements.
pub fn verify_holds(ctx: &Context, buffer: Type, tensor: Type) -> Result {
    if let Some(tensor) = tensor.cast::<DynTensorLikeType>(ctx) {
        return tensor.verify_compatible_buffer_type(ctx, buffer);
    }
    let Some(shaped) =
        buffer.element_type(ctx).map(|_| buffer).or_else(|| contents_type(ctx, buffer))
    else {
        bail!("'{}' does not say what it holds", buffer.display(ctx));
    };
    ensure!(shaped.shape(ctx) == tensor.shape(ctx), "shapes do not match");
    ensure!(shaped.element_type(ctx) == tensor.element_type(ctx), "element types do not match");
    Ok(())
}
