//! The canonicalizations of SPIR-V that no rule can say.

use ods_runtime::VectorType;

use super::*;
use crate::shared::integers::uniform;
use crate::shared::rewrite::*;

impl Canonicalize for SpirvDialect {
    fn canonicalizations(patterns: &mut Patterns<'_>) {
        patterns.add(join_access_chains).add(select_stored);
    }
}

fn join_access_chains(op: AccessChainOp, ir: &mut Builder<'_>) -> Rewrite {
    let first: AccessChainOp = producer(op.operand(ir, 0), ir)?;
    let operands = [first.operands(ir), &op.operands(ir)[1..]].concat();
    require(first != op && operands.len() <= MAX_CHAIN)?;
    ir.set_operands(*op, &operands);
    Ok(())
}

/// A selection whose two arms only store to one pointer stores a selected value.
fn select_stored(op: SelectionOp, ir: &mut Builder<'_>) -> Rewrite {
    let &[header, _, _, merge] = op.body(ir).blocks(ir) else { return Err(NoMatch) };
    let branch: BranchConditionalOp =
        header.first_op(ir).and_then(|op| op.cast(ir)).ok_or(NoMatch)?;
    let store_in = |&arm: &Block| {
        let store: StoreOp = arm.first_op(ir)?.cast(ir)?;
        let leaves = store.next_op(ir)?.is::<BranchOp>(ir) && arm.successors(ir) == [merge];
        (leaves && arm.arguments(ir).is_empty()).then_some(store)
    };
    let stores: Vec<StoreOp> = branch.successors(ir).iter().filter_map(store_in).collect();
    let &[first, second] = &stores[..] else { return Err(NoMatch) };
    require(first.ptr(ir) == second.ptr(ir) && first.properties(ir) == second.properties(ir))?;
    require(first.discardable_attrs(ir) == second.discardable_attrs(ir))?;
    require(op.results(ir).is_empty())?;
    require(!op.selection_control(ir).contains(SelectionControl::DONT_FLATTEN))?;
    // A target may be able to store narrow numbers, and not to select them.
    let ty = first.value(ir).ty(ir);
    require(matches!(ty.element_or_self(ir).bit_width(ir), Some(1 | 32 | 64)))?;
    let (mut condition, lanes) = (branch.condition(ir), ty.cast::<VectorType>(ir));
    if let Some(lanes) = lanes.filter(|_| TargetEnv::of(*op, ir).version() < Version::V1_4) {
        let copies = vec![condition; lanes.shape(ir)[0] as usize];
        let ty = ty.with_element_type(ir, Type::I1);
        condition = CompositeConstructOp::build(ty, &copies).value(ir)?;
    }
    let selected = ir.select(condition, first.value(ir), second.value(ir))?;
    first.set_value(ir, selected);
    ir.insert(*first, InsertPoint::Before(*op));
    replace(ir, op, &[])
}

/// Whether the unsigned constant `multiple` is a multiple of `divisor`.
pub(super) fn divides(divisor: Attr, multiple: Attr, ctx: &Context) -> bool {
    let numbers = uniform(Some(multiple), ctx).zip(uniform(Some(divisor), ctx));
    numbers
        .and_then(|(multiple, divisor)| multiple.rem_unsigned(divisor))
        .is_some_and(|rest| rest.is_zero())
}
