//! Rewrites the ops that read or write one element of a tensor, or ask for its shape.

use ods_defs::memref;
use ods_defs::tensor::{DimOp, ExtractOp, InsertOp, RankOp};
use ods_runtime::prelude::*;

use crate::bufferize::Rewriter;
use crate::bufferize::lower::Lower;

impl Lower for DimOp {
    fn bufferize(self, rewriter: &mut Rewriter) -> Result {
        let buffer = rewriter.buffer(self.source(rewriter))?;
        let size = memref::DimOp::build(buffer, self.index(rewriter)).value(rewriter)?;
        rewriter.replace_with_buffers(*self, &[size])
    }
}

impl Lower for RankOp {
    fn bufferize(self, rewriter: &mut Rewriter) -> Result {
        let buffer = rewriter.buffer(self.tensor(rewriter))?;
        let rank = memref::RankOp::build(buffer).value(rewriter)?;
        rewriter.replace_with_buffers(*self, &[rank])
    }
}

impl Lower for ExtractOp {
    fn bufferize(self, rewriter: &mut Rewriter) -> Result {
        let buffer = rewriter.buffer(self.tensor(rewriter))?;
        let element = memref::LoadOp::build(buffer, self.indices(rewriter)).value(rewriter)?;
        rewriter.replace_with_buffers(*self, &[element])
    }
}

impl Lower for InsertOp {
    fn bufferize(self, rewriter: &mut Rewriter) -> Result {
        let buffer = rewriter.buffer(self.dest(rewriter))?;
        memref::StoreOp::build(self.scalar(rewriter), buffer, self.indices(rewriter))
            .insert(rewriter)?;
        rewriter.replace_with_buffers(*self, &[buffer])
    }
}
