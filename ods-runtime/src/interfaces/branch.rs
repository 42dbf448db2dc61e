//! The rules for ops that branch to blocks.

use std::ops::Range;

use super::DynBranchOpInterface;
use crate::{Arity, Ir, Op, Result, Value, ensure};

impl DynBranchOpInterface {
    /// The values that become the arguments of the successor at `index`.
    pub fn successor_values(self, ir: &Ir, index: usize) -> &[Value] {
        &self.operands(ir)[self.successor_operands(ir, index)]
    }

    /// Passes `values` to the successor at `index` too. Fails, and may then have changed the op, if
    /// no variadic operand holds what goes there.
    pub fn append_successor_operands(self, ir: &mut Ir, index: usize, values: &[Value]) -> bool {
        let range = self.successor_operands(ir, index);
        // Several empty lists can lie at one place; they go to the successors in their order.
        let rank = (0..index)
            .filter(|&other| range.is_empty() && self.successor_operands(ir, other) == range);
        let found =
            variadic_lists(*self, ir).into_iter().filter(|list| list.2 == range).nth(rank.count());
        if let Some((group, list, _)) = found {
            let mut lists: Vec<Vec<Value>> =
                self.operand_subgroups(ir, group).into_iter().map(<[Value]>::to_vec).collect();
            lists[list].extend_from_slice(values);
            ir.set_operand_subgroups(
                *self,
                group,
                &lists.iter().map(Vec::as_slice).collect::<Vec<_>>(),
            );
        }
        self.successor_operands(ir, index).len() == range.len() + values.len()
    }
}

/// The declared operand, the index in it and the place of each list of operands that can grow.
fn variadic_lists(op: Op, ir: &Ir) -> Vec<(usize, usize, Range<usize>)> {
    let mut lists = Vec::new();
    for (group, declared) in op.info(ir).operands.iter().enumerate() {
        if matches!(declared.arity, Arity::Variadic | Arity::VariadicOfVariadic(_)) {
            let mut end = op.operand_range(ir, group).start;
            for (list, values) in op.operand_subgroups(ir, group).into_iter().enumerate() {
                end += values.len();
                lists.push((group, list, end - values.len()..end));
            }
        }
    }
    lists
}

/// Checks that each successor gets one value of the right type for each argument.
pub(super) fn verify(op: DynBranchOpInterface, ir: &Ir) -> Result {
    for (index, successor) in op.successors(ir).iter().enumerate() {
        let (passed, expected) = (op.successor_values(ir, index), successor.arguments(ir));
        ensure!(
            passed.len() == expected.len(),
            "branch has {} operands for successor #{index}, but target block has {}",
            passed.len(),
            expected.len()
        );
        for (position, (value, argument)) in passed.iter().zip(expected).enumerate() {
            ensure!(
                value.ty(ir) == argument.ty(ir),
                "type mismatch for bb argument #{position} of successor #{index}"
            );
        }
    }
    Ok(())
}

/// Checks that `branch_weights`, if given, weighs each successor, and not all with zero.
pub(super) fn verify_weights(op: Op, ir: &Ir) -> Result {
    let weights = op.attr(ir, "branch_weights").and_then(|attr| attr.as_i32s(ir));
    let Some(weights @ [_, ..]) = weights else {
        return Ok(());
    };
    ensure!(
        weights.len() == op.successors(ir).len(),
        "expects number of branch weights to match number of successors: {} vs {}",
        weights.len(),
        op.successors(ir).len()
    );
    ensure!(weights.iter().any(|&weight| weight != 0), "branch weights cannot all be zero");
    Ok(())
}
