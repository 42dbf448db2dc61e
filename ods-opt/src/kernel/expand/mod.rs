//! Spells out the ops that stand for loops or for formulas, in `scf`, `arith` and plain loads and stores.

mod affine;
mod loops;
mod math;

use ods_runtime::prelude::*;

use super::rewrite_at;

/// The values that replace an op's results; `None` if the op stays.
type Expansion = Result<Option<Values>>;

/// Expands the ops of `affine` and `linalg`, copies, and the control flow that has no pattern.
pub(super) fn loop_nests(function: Op, ir: &mut Ir) -> Result {
    expand_all(function, ir, |op, builder| match op.dialect_name(builder) {
        "affine" => affine::expand(op, builder),
        _ => loops::expand(op, builder),
    })
}

/// Expands the functions of scalars for which a shader has no instruction.
pub(super) fn math_functions(function: Op, ir: &mut Ir) -> Result {
    expand_all(function, ir, math::expand)
}

/// Inner ops come first, so a body that is moved holds nothing more to expand.
fn expand_all(
    function: Op,
    ir: &mut Ir,
    expand: impl Fn(Op, &mut Builder<'_>) -> Expansion,
) -> Result {
    let ops: Vec<Op> = function.walk_post_order(ir).collect();
    for op in ops {
        if let Some(results) = rewrite_at(op, ir, |builder| expand(op, builder))? {
            ir.replace_op(op, &results);
        }
    }
    Ok(())
}
