//! The checks behind the standard [`Traits`].

mod placement;
mod types;

use crate::constraints::unless_shape_is_hidden;
use crate::{Check, Ir, Op, Result, Traits};

/// The check of each trait that has one, in the order in which they run.
const CHECKS: &[(Traits, Check)] = &[
    (Traits::TERMINATOR, placement::is_terminator),
    (Traits::SINGLE_BLOCK, placement::has_single_blocks),
    (Traits::NO_REGION_ARGUMENTS, placement::has_no_region_arguments),
    (Traits::SYMBOL, placement::is_symbol),
    (Traits::SYMBOL_TABLE, placement::is_symbol_table),
    (Traits::SAME_TYPE_OPERANDS, types::same_type_operands),
    (Traits::SAME_OPERANDS_SHAPE, types::same_operands_shape),
    (Traits::SAME_OPERANDS_ELEMENT_TYPE, types::same_operands_element_type),
    (Traits::SAME_OPERANDS_AND_RESULT_TYPE, types::same_operands_and_result_type),
    (Traits::SAME_OPERANDS_AND_RESULT_SHAPE, types::same_operands_and_result_shape),
    (Traits::SAME_OPERANDS_AND_RESULT_ELEMENT_TYPE, types::same_operands_and_result_element_type),
    (Traits::SAME_OPERANDS_AND_RESULT_RANK, types::same_operands_and_result_rank),
    (Traits::ELEMENTWISE, types::elementwise),
    (Traits::RESULTS_BROADCASTABLE_SHAPE, types::results_broadcastable_shape),
    (Traits::RESULTS_ARE_BOOL_LIKE, types::results_are_bool_like),
    (Traits::RESULTS_ARE_FLOAT_LIKE, types::results_are_float_like),
    (Traits::RESULTS_ARE_SIGNLESS_INTEGER_LIKE, types::results_are_integer_like),
    (Traits::OPERANDS_ARE_FLOAT_LIKE, types::operands_are_float_like),
    (Traits::OPERANDS_ARE_SIGNLESS_INTEGER_LIKE, types::operands_are_integer_like),
];

/// The traits that look inside shaped types.
const OF_SHAPES: Traits = Traits::SAME_OPERANDS_SHAPE
    .union(Traits::SAME_OPERANDS_ELEMENT_TYPE)
    .union(Traits::SAME_OPERANDS_AND_RESULT_SHAPE)
    .union(Traits::SAME_OPERANDS_AND_RESULT_ELEMENT_TYPE)
    .union(Traits::SAME_OPERANDS_AND_RESULT_RANK)
    .union(Traits::RESULTS_BROADCASTABLE_SHAPE);

/// Runs the checks of all standard traits that `op` has.
pub(crate) fn check(op: Op, ir: &Ir) -> Result {
    placement::has_declared_parent(op, ir)?;
    let traits = op.info(ir).traits;
    for &(checked, check) in CHECKS {
        if traits.contains(checked)
            && let Err(error) = check(op, ir)
            && !(OF_SHAPES.contains(checked) && hides_a_shape(op, ir))
        {
            return Err(error);
        }
    }
    Ok(())
}

fn hides_a_shape(op: Op, ir: &Ir) -> bool {
    let mut values = op.operands(ir).iter().chain(op.results(ir));
    values.any(|value| unless_shape_is_hidden(value.ty(ir), ir).is_none())
}
