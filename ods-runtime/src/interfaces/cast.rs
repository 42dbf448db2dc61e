//! The rule of `CastOpInterface`.

use super::DynCastOpInterface;
use crate::{Ir, Result, Types, ensure, quoted_types};

/// Checks that the op can turn the types of its operands into those of its results.
pub(super) fn verify(op: DynCastOpInterface, ir: &Ir) -> Result {
    let (from, to): (Types, Types) =
        (op.operand_types(ir).collect(), op.result_types(ir).collect());
    ensure!(!to.is_empty(), "expected at least one result for cast operation");
    let describe = |types: &Types| match types.len() {
        0 => "types []".to_owned(),
        1 => format!("type {}", quoted_types(ir, types.clone())),
        _ => format!("types {}", quoted_types(ir, types.clone())),
    };
    ensure!(
        op.are_cast_compatible(ir, &from, &to),
        "operand {} and result {} are cast incompatible",
        describe(&from),
        describe(&to)
    );
    Ok(())
}
