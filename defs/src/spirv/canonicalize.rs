//! The canonicalizations of SPIR-V that no rule can say.

use super::{AccessChainOp, SpirvDialect};
use crate::shared::integers::uniform;
use crate::shared::rewrite::*;

impl Canonicalize for SpirvDialect {
    fn canonicalizations(patterns: &mut Patterns<'_>) {
        patterns.add(join_access_chains);
    }
}

fn join_access_chains(op: AccessChainOp, ir: &mut Builder<'_>) -> Rewrite {
    let first: AccessChainOp = producer(op.operand(ir, 0), ir)?;
    let operands = [first.operands(ir), &op.operands(ir)[1..]].concat();
    require(first != op && operands.len() <= MAX_CHAIN)?;
    ir.set_operands(*op, &operands);
    Ok(())
}

/// Whether the unsigned constant `multiple` is a multiple of `divisor`.
pub(super) fn divides(divisor: Attr, multiple: Attr, ctx: &Context) -> bool {
    let numbers = uniform(Some(multiple), ctx).zip(uniform(Some(divisor), ctx));
    numbers
        .and_then(|(multiple, divisor)| multiple.rem_unsigned(divisor))
        .is_some_and(|rest| rest.is_zero())
}
