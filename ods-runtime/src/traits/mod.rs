//! The checks behind the standard [`Traits`], also for verifiers to call.

mod placement;
mod types;

pub use types::{
    elementwise, results_broadcastable_shape, same_operands_and_result_element_type,
    same_operands_and_result_rank, same_operands_and_result_shape, same_operands_and_result_type,
    same_operands_element_type, same_operands_shape, same_type_operands,
};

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
    (Traits::SAME_TYPE_OPERANDS, same_type_operands),
    (Traits::SAME_OPERANDS_SHAPE, same_operands_shape),
    (
        Traits::SAME_OPERANDS_ELEMENT_TYPE,
        same_operands_element_type,
    ),
    (
        Traits::SAME_OPERANDS_AND_RESULT_TYPE,
        same_operands_and_result_type,
    ),
    (
        Traits::SAME_OPERANDS_AND_RESULT_SHAPE,
        same_operands_and_result_shape,
    ),
    (
        Traits::SAME_OPERANDS_AND_RESULT_ELEMENT_TYPE,
        same_operands_and_result_element_type,
    ),
    (
        Traits::SAME_OPERANDS_AND_RESULT_RANK,
        same_operands_and_result_rank,
    ),
    (Traits::ELEMENTWISE, elementwise),
    (
        Traits::RESULTS_BROADCASTABLE_SHAPE,
        results_broadcastable_shape,
    ),
    (Traits::RESULTS_ARE_BOOL_LIKE, types::results_are_bool_like),
    (
        Traits::RESULTS_ARE_FLOAT_LIKE,
        types::results_are_float_like,
    ),
    (
        Traits::RESULTS_ARE_SIGNLESS_INTEGER_LIKE,
        types::results_are_integer_like,
    ),
    (
        Traits::OPERANDS_ARE_FLOAT_LIKE,
        types::operands_are_float_like,
    ),
    (
        Traits::OPERANDS_ARE_SIGNLESS_INTEGER_LIKE,
        types::operands_are_integer_like,
    ),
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
