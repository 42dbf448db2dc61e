//! Rewrites casts, reshapes and slices into views of the same memory, where the layout allows that.

use ods_defs::bufferization::AllocTensorOp;
use ods_defs::memref::{self, Slice, SubViewOp};
use ods_defs::tensor::{
    CastOp, CollapseShapeOp, ExpandShapeOp, ExtractSliceOp, InsertSliceOp, ParallelInsertSliceOp,
    ReshapeOp,
};
use ods_runtime::MemRefType;
use ods_runtime::prelude::*;

use crate::bufferize::Rewriter;
use crate::bufferize::lower::{Lower, as_ranked, ranked_buffer_type, reshaped_like};

impl Lower for CastOp {
    fn buffer_type(self, value: Value, rewriter: &mut Rewriter) -> Result<Type> {
        let source = rewriter.buffer_type(self.source(rewriter))?;
        match source.cast(rewriter) {
            Some(source) => reshaped_like(rewriter, source, value.ty(rewriter)),
            None => bail!("needs a memref, not '{}'", source.display(rewriter)),
        }
    }

    fn bufferize(self, rewriter: &mut Rewriter) -> Result {
        let source = rewriter.buffer(self.source(rewriter))?;
        let ty = rewriter.buffer_type(self.dest(rewriter))?;
        let buffer = rewriter.create_cast(source, ty)?;
        rewriter.replace_with_buffers(*self, &[buffer])
    }
}

impl Lower for ExpandShapeOp {
    fn buffer_type(self, value: Value, rewriter: &mut Rewriter) -> Result<Type> {
        let source = ranked_buffer_type(self.src(rewriter), rewriter)?;
        let shape = shape_of(value, rewriter);
        memref::expanded_type(rewriter, source, shape, &self.groups(rewriter)).map(Type::from)
    }

    fn bufferize(self, rewriter: &mut Rewriter) -> Result {
        let source = rewriter.buffer(self.src(rewriter))?;
        replace_with_view::<memref::ExpandShapeOp>(*self, source, rewriter)
    }
}

impl Lower for CollapseShapeOp {
    fn buffer_type(self, value: Value, rewriter: &mut Rewriter) -> Result<Type> {
        let source = ranked_buffer_type(self.src(rewriter), rewriter)?;
        let groups = self.groups(rewriter);
        if memref::is_surely_collapsible(rewriter, source, &groups) {
            memref::collapsed_type(rewriter, source, &groups).map(Type::from)
        } else {
            rewriter.allocated_type(value.ty(rewriter), source.memory_space(rewriter))
        }
    }

    fn bufferize(self, rewriter: &mut Rewriter) -> Result {
        let source = self.src(rewriter);
        let ty = ranked_buffer_type(source, rewriter)?;
        let source = if memref::is_surely_collapsible(rewriter, ty, &self.groups(rewriter)) {
            rewriter.buffer(source)?
        } else {
            contiguous_copy(source, rewriter)?
        };
        replace_with_view::<memref::CollapseShapeOp>(*self, source, rewriter)
    }
}

impl Lower for ReshapeOp {
    fn buffer_type(self, value: Value, rewriter: &mut Rewriter) -> Result<Type> {
        let space = rewriter.memory_space(self.source(rewriter))?;
        rewriter.allocated_type(value.ty(rewriter), space)
    }

    fn bufferize(self, rewriter: &mut Rewriter) -> Result {
        let source = self.source(rewriter);
        let ty = rewriter.buffer_type(source)?.cast::<MemRefType>(rewriter);
        let is_contiguous = match ty {
            Some(ty) => ty.has_identity_layout(rewriter),
            None => rewriter.existing_buffer(source).is_some_and(|it| is_contiguous(it, rewriter)),
        };
        let source = match is_contiguous {
            true => rewriter.buffer(source)?,
            false => contiguous_copy(source, rewriter)?,
        };
        let shape = rewriter.buffer(self.shape(rewriter))?;
        let ty = rewriter.buffer_type(self.result(rewriter))?;
        let view = memref::ReshapeOp::build(ty, source, shape).value(rewriter)?;
        rewriter.replace_with_buffers(*self, &[view])
    }
}

impl Lower for ExtractSliceOp {
    fn buffer_type(self, value: Value, rewriter: &mut Rewriter) -> Result<Type> {
        let source = ranked_buffer_type(self.source(rewriter), rewriter)?;
        let (slice, shape) = (slice_of(*self, rewriter), shape_of(value, rewriter));
        memref::rank_reduced_subview_type(rewriter, source, &slice, shape).map(Type::from)
    }

    fn bufferize(self, rewriter: &mut Rewriter) -> Result {
        let source = rewriter.buffer(self.source(rewriter))?;
        replace_with_view::<SubViewOp>(*self, source, rewriter)
    }
}

impl Lower for InsertSliceOp {
    fn bufferize(self, rewriter: &mut Rewriter) -> Result {
        let dest = rewriter.buffer(self.dest(rewriter))?;
        let source = rewriter.buffer(self.source(rewriter))?;
        copy_into_slice(source, dest, &slice_of(*self, rewriter), rewriter)?;
        rewriter.replace_with_buffers(*self, &[dest])
    }
}

impl Lower for ParallelInsertSliceOp {
    fn bufferize(self, rewriter: &mut Rewriter) -> Result {
        let source = rewriter.buffer(self.source(rewriter))?;
        let dest = rewriter.buffer(self.dest(rewriter))?;
        // The terminator around the op can hold nothing but such insertions.
        let terminator = self.parent_op(rewriter).expect("a verified insertion is in a terminator");
        rewriter.move_to(InsertPoint::Before(terminator));
        copy_into_slice(source, dest, &slice_of(*self, rewriter), rewriter)?;
        rewriter.replace_with_buffers(*self, &[])
    }
}

/// Copies all of the buffer `source` into a slice of the buffer `dest`.
pub(super) fn copy_into_slice(
    source: Value,
    dest: Value,
    slice: &Slice,
    rewriter: &mut Rewriter,
) -> Result {
    let whole = as_ranked(dest.ty(rewriter), rewriter)?;
    let shape = match source.ty(rewriter).rank(rewriter) {
        Some(rank) if rank < slice.sizes.len() => shape_of(source, rewriter),
        _ => &slice.static_lists()[1],
    };
    let ty = memref::rank_reduced_subview_type(rewriter, whole, slice, shape)?;
    let view = SubViewOp::build_slice(rewriter, *ty, dest, slice).value(rewriter)?;
    rewriter.create_copy(source, view)
}

/// Replaces `op` by a `T`, which has the same operands and attributes but views the buffer `source`.
fn replace_with_view<T: TypedOp>(op: Op, source: Value, rewriter: &mut Rewriter) -> Result {
    let mut view = OpState::new(T::INFO, rewriter.location());
    view.operands = op.operands(rewriter).into();
    view.operands[0] = source;
    view.result_types.push(rewriter.buffer_type(op.result(rewriter, 0))?);
    for (name, value) in op.inherent_attrs(rewriter) {
        view.set_attr(rewriter, name, value);
    }
    let view = rewriter.create(view)?.result(rewriter, 0);
    rewriter.replace_with_buffers(op, &[view])
}

/// Whether an unranked buffer is known to have the identity layout, which its type cannot tell.
fn is_contiguous(unranked: Value, ir: &Ir) -> bool {
    let ranked = unranked.defined_by::<memref::CastOp>(ir).map(|cast| cast.source(ir).ty(ir));
    let ranked = ranked.and_then(|ty| ty.cast::<MemRefType>(ir));
    ranked.is_some_and(|ty| ty.has_identity_layout(ir))
        || unranked.defined_by::<memref::ReshapeOp>(ir).is_some()
}

/// A buffer with the identity layout and the contents of `tensor`.
fn contiguous_copy(tensor: Value, rewriter: &mut Rewriter) -> Result<Value> {
    let copy = AllocTensorOp::build(tensor.ty(rewriter), &[]).copy(tensor).value(rewriter)?;
    rewriter.buffer(copy)
}

fn slice_of(op: Op, ir: &Ir) -> Slice {
    Slice::of(ir, op).expect("the op is defined with offsets, sizes and strides")
}

fn shape_of(value: Value, ir: &Ir) -> &[i64] {
    value.ty(ir).shape(ir).expect("the op is defined on ranked types")
}
