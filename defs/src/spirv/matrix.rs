//! The verifiers of the ops on matrices.

use ods_runtime::prelude::*;

use super::types::lanes;
use super::{
    MatrixTimesMatrixOp, MatrixTimesScalarOp, MatrixTimesVectorOp, MatrixType, TransposeOp,
    VectorTimesMatrixOp, component_type,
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

    fn sides(&self) -> [Side; 2] {
        [Side { noun: "rows", size: self.rows }, Side { noun: "columns", size: self.columns }]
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

/// The size of a matrix in one direction, and what messages call the things that it counts.
struct Side {
    noun: &'static str,
    size: i64,
}

/// Checks the product of a matrix and a vector that is as long as its `summed` side.
fn verify_vector_product(
    ir: &Ir,
    component: Type,
    [summed, kept]: [Side; 2],
    vector: Value,
    result: Value,
) -> Result {
    let [vector, result] = [vector, result].map(|value| Grid::of(value, ir));
    ensure!(
        summed.size == vector.rows,
        "matrix {} ({}) must match vector operand size ({})",
        summed.noun,
        summed.size,
        vector.rows
    );
    ensure!(
        result.rows == kept.size,
        "result size ({}) must match the matrix {} ({})",
        result.rows,
        kept.noun,
        kept.size
    );
    ensure!(component == result.component, "matrix and result element types must match");
    Ok(())
}

impl Verify for MatrixTimesVectorOp {
    fn verify(self, ir: &Ir) -> Result {
        let matrix = Grid::of(self.matrix(ir), ir);
        let [rows, columns] = matrix.sides();
        verify_vector_product(
            ir,
            matrix.component,
            [columns, rows],
            self.vector(ir),
            self.result(ir),
        )
    }
}

impl Verify for VectorTimesMatrixOp {
    fn verify(self, ir: &Ir) -> Result {
        let matrix = Grid::of(self.matrix(ir), ir);
        verify_vector_product(
            ir,
            matrix.component,
            matrix.sides(),
            self.vector(ir),
            self.result(ir),
        )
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
