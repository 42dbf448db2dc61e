//! The rules of ops that ask about buffers or make promises about them.

use ods_runtime::MemRefType;
use ods_runtime::prelude::*;

use super::{AssumeAlignmentOp, DistinctObjectsOp, ExtractStridedMetadataOp};

impl InferResultTypes for ExtractStridedMetadataOp {
    fn infer_result_types(self, ir: &Ir) -> Result<Types> {
        let Some(source) = self.source(ir).ty(ir).cast::<MemRefType>(ir) else {
            bail!("expects a ranked memref");
        };
        let base = MemRefType::with_layout(
            ir,
            &[],
            source.element_type(ir),
            None,
            source.memory_space(ir),
        );
        let mut types: Types = smallvec![Type::INDEX; 2 + 2 * source.rank(ir)];
        types[0] = *base;
        Ok(types)
    }
}

impl Verify for AssumeAlignmentOp {
    fn verify(self, ir: &Ir) -> Result {
        ensure!(self.alignment(ir).count_ones() == 1, "alignment must be power of 2");
        Ok(())
    }
}

impl InferResultTypes for DistinctObjectsOp {
    fn infer_result_types(self, ir: &Ir) -> Result<Types> {
        Ok(self.operand_types(ir).collect())
    }
}

impl Verify for DistinctObjectsOp {
    fn verify(self, ir: &Ir) -> Result {
        ensure!(
            self.operand_types(ir).eq(self.result_types(ir)),
            "operand types and result types must match"
        );
        ensure!(!self.operands(ir).is_empty(), "expected at least one operand");
        Ok(())
    }
}
