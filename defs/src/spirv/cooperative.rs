//! The verifiers of the ops on cooperative matrices.

use ods_runtime::VectorType;
use ods_runtime::prelude::*;

use super::memory::pointer_type;
use super::{
    CooperativeMatrixType, CooperativeMatrixUseKHR, KHRCooperativeMatrixLoadOp,
    KHRCooperativeMatrixMulAddOp, KHRCooperativeMatrixStoreOp, MemoryAccess, is_scalar,
};

impl Verify for KHRCooperativeMatrixLoadOp {
    fn verify(self, ir: &Ir) -> Result {
        verify_access(*self, ir, self.memory_operand(ir), MemoryAccess::MAKE_POINTER_AVAILABLE)
    }
}

impl Verify for KHRCooperativeMatrixStoreOp {
    fn verify(self, ir: &Ir) -> Result {
        verify_access(*self, ir, self.memory_operand(ir), MemoryAccess::MAKE_POINTER_VISIBLE)
    }
}

fn verify_access(op: Op, ir: &Ir, access: Option<MemoryAccess>, forbidden: MemoryAccess) -> Result {
    let pointee = pointer_type(op.operand(ir, 0), ir)?.pointee(ir);
    ensure!(
        is_scalar(pointee, ir) || pointee.is::<VectorType>(ir),
        "Pointer must point to a scalar or vector type but provided '{}'",
        pointee.display(ir)
    );
    let has = |flag| access.is_some_and(|access| access.contains(flag));
    ensure!(!has(forbidden), "not compatible with memory operand '{forbidden}'");
    match (has(MemoryAccess::ALIGNED), op.attr(ir, "alignment")) {
        (true, None) => bail!("missing value for the 'Aligned' memory operand"),
        (false, Some(_)) => bail!("found alignment attribute for non-'Aligned' memory operand"),
        _ => Ok(()),
    }
}

impl Verify for KHRCooperativeMatrixMulAddOp {
    fn verify(self, ir: &Ir) -> Result {
        let operand = |index: usize, usage: CooperativeMatrixUseKHR| {
            let matrix = self.operands(ir)[index].ty(ir).cast::<CooperativeMatrixType>(ir);
            let matrix = matrix.filter(|matrix| matrix.usage(ir) == usage);
            matrix.ok_or_else(|| Error::new(format!("operand #{index} must be of use '{usage}'")))
        };
        let a = operand(0, CooperativeMatrixUseKHR::MatrixA)?;
        let b = operand(1, CooperativeMatrixUseKHR::MatrixB)?;
        let c = operand(2, CooperativeMatrixUseKHR::MatrixAcc)?;
        ensure!(a.scope(ir) == b.scope(ir) && a.scope(ir) == c.scope(ir), "matrix scope mismatch");
        let [[m, k], [b_rows, n], [c_rows, c_columns]] = [a, b, c].map(|matrix| *matrix.size(ir));
        ensure!(m == c_rows, "matrix size mismatch on dimension 'M'");
        ensure!(n == c_columns, "matrix size mismatch on dimension 'N'");
        ensure!(k == b_rows, "matrix size mismatch on dimension 'K'");
        ensure!(
            self.matrix_operands(ir).is_none()
                || [a, b, c].iter().all(|matrix| matrix.element(ir).is_integer(ir)),
            "Matrix Operands require all matrix element types to be Integer Types"
        );
        Ok(())
    }
}
