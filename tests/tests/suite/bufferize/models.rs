//! Joins the ops and types of `depot` to bufferization.

use ods_defs::bufferization::{
    BufferLikeType, DynBufferLikeType, DynTensorLikeType, TensorLikeType,
};
use ods_opt::bufferize::{Alias, Aliases, Bufferizable, DynBufferizable, Facts, Rewriter};
use ods_runtime::MemRefType;
use ods_runtime::prelude::*;
use ods_tests::depot::{BufferType, ReceiveOp, SortOp, TensorType};

struct Depot;

pub fn attach(context: &mut Context) {
    context.attach(DynTensorLikeType::model::<TensorType, Depot>());
    context.attach(DynBufferLikeType::model::<BufferType, Depot>());
    context.attach(DynBufferizable::model::<ReceiveOp, Depot>());
    context.attach(DynBufferizable::model::<SortOp, Depot>());
}

impl TensorLikeType<Depot> for TensorType {
    fn buffer_type(self, ctx: &Context) -> Result<Type> {
        Ok(*BufferType::new(ctx, self.size(ctx), None))
    }

    fn verify_compatible_buffer_type(self, ctx: &Context, buffer: Type) -> Result {
        let size = buffer.cast::<BufferType>(ctx).map(|buffer| buffer.size(ctx));
        ensure!(size == Some(self.size(ctx)), "expected a depot buffer of the same size");
        Ok(())
    }
}

impl BufferLikeType<Depot> for BufferType {
    /// A buffer may forget its shelf, but it gets to another one only as a copy.
    fn cast_always_holds(self, ctx: &Context, to: Type) -> bool {
        to == *BufferType::new(ctx, self.size(ctx), None)
    }
}

impl Bufferizable<Depot> for ReceiveOp {
    fn buffer_type(self, goods: Value, rewriter: &mut Rewriter) -> Result<Type> {
        let (ctx, layout) = (rewriter.ctx(), Some(self.layout_attr(rewriter)));
        let plain = rewriter.allocated_type(goods.ty(rewriter), None)?;
        Ok(match plain.cast::<BufferType>(ctx) {
            Some(buffer) => *BufferType::new(ctx, buffer.size(ctx), layout),
            None => *plain.cast::<MemRefType>(ctx).unwrap().replace_layout(ctx, layout),
        })
    }

    fn bufferize(self, rewriter: &mut Rewriter) -> Result {
        rewriter.retype_results(*self)
    }
}

impl Bufferizable<Depot> for SortOp {
    fn writes(self, _: &Ir, _: usize, _: &Facts) -> bool {
        true
    }

    fn aliases(self, ir: &Ir, _: usize, _: &Facts) -> Aliases {
        self.sorted(ir).map(Alias::equivalent).into_iter().collect()
    }

    fn bufferize(self, rewriter: &mut Rewriter) -> Result {
        rewriter.rewrite_in_place(*self)
    }
}
