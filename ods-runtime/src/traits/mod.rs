//! The checks behind the standard [`Traits`], also for verifiers to call.

mod placement;

use crate::{Check, Ir, Op, Result, Traits};

/// The check of each trait that has one, in the order in which they run.
const CHECKS: &[(Traits, Check)] = &[
    (Traits::TERMINATOR, placement::is_terminator),
    (Traits::SINGLE_BLOCK, placement::has_single_blocks),
    (
        Traits::NO_REGION_ARGUMENTS,
        placement::has_no_region_arguments,
    ),
    (Traits::SYMBOL, placement::is_symbol),
    (Traits::SYMBOL_TABLE, placement::is_symbol_table),
];

/// Runs the checks of all standard traits that `op` has.
pub(crate) fn check(op: Op, ir: &Ir) -> Result {
    placement::has_declared_parent(op, ir)?;
    let traits = op.info(ir).traits;
    for (checked, check) in CHECKS {
        if traits.contains(*checked) {
            check(op, ir)?;
        }
    }
    Ok(())
}
