//! How the ops of `cf` use buffers: a block argument has that of one of the operands sent to it.

use ods_defs::cf::{BranchOp, CondBranchOp, SwitchOp};
use ods_runtime::interfaces::BranchOpInterface;
use ods_runtime::prelude::*;

use super::Bundled;
use crate::bufferize::{Alias, Aliases, Bufferizable, Facts};

pub(super) fn attach(context: &mut Context) {
    attach!(context, BranchOp, CondBranchOp, SwitchOp);
}

macro_rules! branches {
    ($($op:ty),+) => {$(
        impl Bufferizable<Bundled> for $op {
            lowering!();
            never_reads!();

            fn aliases(self, ir: &Ir, operand: usize, _: &Facts) -> Aliases {
                receiver(self, ir, operand).map(|argument| Alias::equivalent(argument).perhaps()).into_iter().collect()
            }
        }
    )+};
}

branches!(BranchOp, CondBranchOp, SwitchOp);

fn receiver(branch: impl BranchOpInterface, ir: &Ir, operand: usize) -> Option<Value> {
    branch
        .successors(ir)
        .iter()
        .enumerate()
        .find_map(|(index, block)| {
            let sent = branch.successor_operands(ir, index);
            sent.contains(&operand)
                .then(|| block.argument(ir, operand - sent.start))
        })
}
