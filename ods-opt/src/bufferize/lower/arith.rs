//! Rewrites the ops of `arith`.

use ods_defs::arith::{ConstantOp, IndexCastOp, SelectOp};
use ods_runtime::prelude::*;

use super::{Lower, ranked_buffer_type};
use crate::bufferize::Rewriter;

impl Lower for ConstantOp {
    fn buffer_type(self, value: Value, rewriter: &mut Rewriter) -> Result<Type> {
        let tensor = value.ty(rewriter);
        rewriter.allocated_type(tensor, rewriter.default_memory_space(tensor)?)
    }

    fn bufferize(self, rewriter: &mut Rewriter) -> Result {
        let ty = ranked_buffer_type(self.result(rewriter), rewriter)?;
        let buffer = rewriter.constant_buffer(*self, self.value_attr(rewriter), ty)?;
        rewriter.replace_with_buffers(*self, &[buffer])
    }
}

impl Lower for IndexCastOp {
    fn buffer_type(self, value: Value, rewriter: &mut Rewriter) -> Result<Type> {
        let source = rewriter.buffer_type(self.operand(rewriter, 0))?;
        Ok(source.with_element_type(rewriter, value.ty(rewriter).element_or_self(rewriter)))
    }

    fn bufferize(self, rewriter: &mut Rewriter) -> Result {
        rewriter.use_buffers(*self)?;
        rewriter.retype_results(*self)
    }
}

impl Lower for SelectOp {
    fn buffer_type(self, value: Value, rewriter: &mut Rewriter) -> Result<Type> {
        rewriter.merged_buffer_type(value, [self.true_value(rewriter), self.false_value(rewriter)])
    }

    fn bufferize(self, rewriter: &mut Rewriter) -> Result {
        ensure!(
            self.condition(rewriter).ty(rewriter) == Type::I1,
            "cannot be bufferized: only i1 condition values are supported"
        );
        let result = self.result(rewriter);
        rewriter.forward_buffers(*self, 1, &[result, result])?;
        rewriter.retype(result)
    }
}
