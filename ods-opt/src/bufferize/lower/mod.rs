//! Rewrites the bundled ops into ops on buffers, one file for each dialect.

mod arith;
mod bufferization;
mod cf;
mod func;
pub(super) mod linalg;
mod scf;
mod tensor;
#[cfg(feature = "vector")]
mod vector;

use ods_runtime::prelude::*;
use ods_runtime::{BaseMemRefType, MemRefType};

use super::{Layout, Rewriter};

/// The rewriting methods of [`Bufferizable`](super::Bufferizable), which the models forward to.
pub(super) trait Lower: TypedOp {
    fn buffer_type(self, value: Value, rewriter: &mut Rewriter) -> Result<Type> {
        rewriter.default_buffer_type(value)
    }

    /// By default, the op around this one rewrites it.
    fn bufferize(self, _: &mut Rewriter) -> Result {
        Ok(())
    }
}

/// The type of the buffer of a ranked builtin tensor.
fn ranked_buffer_type(tensor: Value, rewriter: &mut Rewriter) -> Result<MemRefType> {
    as_ranked(rewriter.buffer_type(tensor)?, rewriter)
}

fn as_ranked(buffer: Type, ctx: &Context) -> Result<MemRefType> {
    let refusal = || Error::new(format!("needs a ranked memref, not '{}'", buffer.display(ctx)));
    buffer.cast(ctx).ok_or_else(refusal)
}

/// Allocates the buffer of the only result of `op`.
fn allocate_result(op: Op, dynamic_sizes: &[Value], rewriter: &mut Rewriter) -> Result<Value> {
    let ty = rewriter.buffer_type(op.result(rewriter, 0))?;
    rewriter.create_alloc(ty, dynamic_sizes)
}

/// The type of the same memory when it is seen with the shape of the type `tensor`.
fn reshaped_like(ctx: &Context, buffer: BaseMemRefType, tensor: Type) -> Result<Type> {
    match (buffer.has_rank(ctx), tensor.shape(ctx)) {
        (true, Some(shape)) => Ok(buffer.with_shape(ctx, shape)),
        _ => Layout::FullyDynamic.memref_for(ctx, tensor, buffer.memory_space(ctx)),
    }
}
