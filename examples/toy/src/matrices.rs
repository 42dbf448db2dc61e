//! What the ops on matrices compute, and the shapes that they give.

use ods_runtime::eval::map_floats;
use ods_runtime::prelude::*;

use crate::{FlipOp, Shaping, SquareOp};

impl Shaping for FlipOp {
    fn result_shape(self, _: &Ir, input: &[i64]) -> Vec<i64> {
        input.iter().rev().copied().collect()
    }
}

impl Evaluate for FlipOp {
    fn evaluate(self, ir: &Ir, operands: &[Datum]) -> Evaluated {
        let input = operands[0].as_elements()?;
        let shape = self.result_shape(ir, input.shape());
        let flipped = input.gather(&shape, |to, from| from.extend(to.iter().rev().copied()))?;
        Datum::from(flipped).into()
    }
}

impl Shaping for SquareOp {
    fn result_shape(self, _: &Ir, input: &[i64]) -> Vec<i64> {
        input.to_vec()
    }
}

impl Evaluate for SquareOp {
    fn evaluate(self, ir: &Ir, operands: &[Datum]) -> Evaluated {
        map_floats(*self, ir, operands, |[x]| x * x)
    }
}
