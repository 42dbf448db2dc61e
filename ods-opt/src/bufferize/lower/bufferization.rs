//! Rewrites the ops of `bufferization`.

use ods_defs::bufferization::{
    AllocTensorOp, DeallocTensorOp, MaterializeInDestinationOp, ToBufferOp, ToTensorOp,
};
use ods_defs::memref;
use ods_runtime::prelude::*;

use super::{Lower, allocate_result};
use crate::bufferize::Rewriter;
use crate::bufferize::analysis::SHAPE_ONLY;

impl Lower for AllocTensorOp {
    fn buffer_type(self, value: Value, rewriter: &mut Rewriter) -> Result<Type> {
        let tensor = value.ty(rewriter);
        let space = match (self.memory_space(rewriter), self.copy(rewriter)) {
            (Some(space), _) => Some(space),
            (None, Some(original)) => rewriter.memory_space(original)?,
            (None, None) => rewriter.default_memory_space(tensor)?,
        };
        rewriter.allocated_type(tensor, space)
    }

    fn bufferize(self, rewriter: &mut Rewriter) -> Result {
        if !self.has_uses(rewriter) {
            rewriter.erase(*self);
            return Ok(());
        }
        let buffer = match self.copy(rewriter) {
            Some(original) => {
                let original = rewriter.buffer(original)?;
                let ty = rewriter.buffer_type(self.result(rewriter))?;
                match self.attr(rewriter, SHAPE_ONLY) {
                    Some(_) => rewriter.create_alloc_like(original, ty)?,
                    None => rewriter.create_clone(original, ty)?,
                }
            }
            None => {
                allocate_result(*self, &Values::from_slice(self.dynamic_sizes(rewriter)), rewriter)?
            }
        };
        rewriter.replace_with_buffers(*self, &[buffer])
    }
}

impl Lower for DeallocTensorOp {
    fn bufferize(self, rewriter: &mut Rewriter) -> Result {
        let buffer = rewriter.buffer(self.tensor(rewriter))?;
        memref::DeallocOp::build(buffer).insert(rewriter)?;
        rewriter.replace_with_buffers(*self, &[])
    }
}

impl Lower for MaterializeInDestinationOp {
    fn bufferize(self, rewriter: &mut Rewriter) -> Result {
        let mut dest = self.dest(rewriter);
        if rewriter.is_tensor(dest) {
            dest = rewriter.buffer(dest)?;
        }
        let source = rewriter.buffer(self.source(rewriter))?;
        rewriter.create_copy(source, dest)?;
        rewriter.replace_with_buffers(*self, self.result(rewriter).map(|_| dest).as_slice())
    }
}

impl Lower for ToBufferOp {
    fn bufferize(self, rewriter: &mut Rewriter) -> Result {
        rewriter.resolve_to_buffer(self)
    }
}

impl Lower for ToTensorOp {
    fn buffer_type(self, _: Value, rewriter: &mut Rewriter) -> Result<Type> {
        Ok(self.buffer(rewriter).ty(rewriter))
    }
}
