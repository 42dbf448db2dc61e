//! The rules for ops that branch to blocks.

use super::DynBranchOpInterface;
use crate::{Ir, Op, Result, Value, ensure};

impl DynBranchOpInterface {
    /// The values that become the arguments of the successor at `index`.
    pub fn successor_values(self, ir: &Ir, index: usize) -> &[Value] {
        &self.operands(ir)[self.successor_operands(ir, index)]
    }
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
