//! Lowers the ops on matrices to the bundled dialects.

use ods_defs::arith::{Arithmetic, MulFOp};
use ods_defs::tensor::{ExtractOp, GenerateOp};
use ods_runtime::driver::Driver;
use ods_runtime::pass::PassInfo;
use ods_runtime::prelude::*;
use ods_runtime::rewrite::{Patterns, Rewrite};

use crate::{FlipOp, SquareOp};

fn lower_flip(op: FlipOp, b: &mut Builder<'_>) -> Rewrite {
    let flipped = GenerateOp::create(b, op.output(b).ty(b), &[], |b, indices| {
        let from: Values = indices.iter().rev().copied().collect();
        ExtractOp::build(op.input(b), &from).value(b)
    })?;
    b.replace_op(*op, &[flipped.result(b)]);
    Ok(())
}

fn lower_square(op: SquareOp, b: &mut Builder<'_>) -> Rewrite {
    let squared = GenerateOp::create(b, op.output(b).ty(b), &[], |b, indices| {
        let x = ExtractOp::build(op.input(b), indices).value(b)?;
        b.apply::<MulFOp>(&[x, x])
    })?;
    b.replace_op(*op, &[squared.result(b)]);
    Ok(())
}

/// Lowers all that is in `root`.
pub fn lower(root: Op, ir: &mut Ir) -> Result {
    Patterns::new().add(lower_flip).add(lower_square).apply_greedily(ir, root).map(drop)
}

const LOWER: PassInfo = PassInfo::new("toy-lower", "Lowers matrices", |_| Ok(Box::new(lower)));

/// A driver with the bundled dialects and passes, and those of the toy.
pub fn driver() -> Driver {
    ods_opt::driver().dialects(crate::register).passes(crate::PASSES).passes(&[LOWER])
}
