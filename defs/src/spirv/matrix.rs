//! The verifiers of the ops on matrices and cooperative matrices.

use ods_runtime::VectorType;
use ods_runtime::prelude::*;

use super::types::lanes;
use super::{
    CooperativeMatrixType, CooperativeMatrixUseKHR, KHRCooperativeMatrixLoadOp,
    KHRCooperativeMatrixMulAddOp, KHRCooperativeMatrixStoreOp, MatrixTimesMatrixOp,
    MatrixTimesScalarOp, MatrixTimesVectorOp, MatrixType, MemoryAccess, TransposeOp,
    VectorTimesMatrixOp, component_type, is_scalar,
};

/// A matrix, or a vector as a matrix of one column.
struct Grid {
    rows: i64,
    columns: i64,
    component: Type,
}

impl Grid {
    fn of(value: Value, ir: &Ir) -> Self {
        let ty = value.ty(ir);
        let (rows, columns) = match ty.cast::<MatrixType>(ir) {
            Some(matrix) => (matrix.rows(ir), matrix.columns(ir).into()),
            None => (lanes(ty, ir), 1),
        };
        Self { rows, columns, component: component_type(ty, ir) }
    }
}

impl Verify for TransposeOp {
    fn verify(self, ir: &Ir) -> Result {
        let [input, output] = [self.matrix(ir), self.result(ir)].map(|value| Grid::of(value, ir));
        ensure!(
            input.rows == output.columns,
            "input matrix rows count must be equal to output matrix columns count"
        );
        ensure!(
            input.columns == output.rows,
            "input matrix columns count must be equal to output matrix rows count"
        );
        ensure!(
            input.component == output.component,
            "input and output matrices must have the same component type"
        );
        Ok(())
    }
}

impl Verify for MatrixTimesScalarOp {
    fn verify(self, ir: &Ir) -> Result {
        ensure!(
            component_type(self.matrix(ir).ty(ir), ir) == self.scalar(ir).ty(ir),
            "input matrix components' type and scaling value must have the same type"
        );
        Ok(())
    }
}

impl Verify for MatrixTimesVectorOp {
    fn verify(self, ir: &Ir) -> Result {
        let [matrix, vector, result] =
            [self.matrix(ir), self.vector(ir), self.result(ir)].map(|value| Grid::of(value, ir));
        ensure!(
            matrix.columns == vector.rows,
            "matrix columns ({}) must match vector operand size ({})",
            matrix.columns,
            vector.rows
        );
        ensure!(
            result.rows == matrix.rows,
            "result size ({}) must match the matrix rows ({})",
            result.rows,
            matrix.rows
        );
        ensure!(matrix.component == result.component, "matrix and result element types must match");
        Ok(())
    }
}

impl Verify for VectorTimesMatrixOp {
    fn verify(self, ir: &Ir) -> Result {
        let [matrix, vector, result] =
            [self.matrix(ir), self.vector(ir), self.result(ir)].map(|value| Grid::of(value, ir));
        ensure!(
            matrix.rows == vector.rows,
            "the vector must be as long as each column of the matrix"
        );
        ensure!(
            matrix.columns == result.rows,
            "the result must have one component for each column of the matrix"
        );
        ensure!(matrix.component == result.component, "matrix and result element types must match");
        Ok(())
    }
}

impl Verify for MatrixTimesMatrixOp {
    fn verify(self, ir: &Ir) -> Result {
        let [left, right, result] = [self.leftmatrix(ir), self.rightmatrix(ir), self.result(ir)]
            .map(|value| Grid::of(value, ir));
        ensure!(
            left.columns == right.rows,
            "left matrix columns' count must be equal to the right matrix rows' count"
        );
        ensure!(
            right.columns == result.columns,
            "right and result matrices must have equal columns' count"
        );
        ensure!(
            right.component == result.component,
            "right and result matrices' component type must be the same"
        );
        ensure!(
            left.component == result.component,
            "left and result matrices' component type must be the same"
        );
        ensure!(left.rows == result.rows, "left and result matrices must have equal rows' count");
        Ok(())
    }
}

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
    let pointee = super::memory::pointer_type(op.operand(ir, 0), ir)?.pointee(ir);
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
