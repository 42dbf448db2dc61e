//! Simplifies `scf.if` and `scf.index_switch`.

use crate::arith::{self, AndIOp, Arithmetic, SelectOp, XOrIOp};
use crate::scf::*;
use crate::shared::choice::{erase_empty_else, replace_with_region};
use crate::shared::rewrite::*;

pub(super) fn add_patterns(patterns: &mut Patterns<'_>) {
    patterns.add(take_known_case).add(take_known_branch).add(swap_negated);
    patterns.add(combine_adjacent).add(combine_nested).add(propagate_condition).add(select_results);
    add_for_each(patterns, &[IfOp::INFO], erase_empty_else);
}

fn take_known_case(op: IndexSwitchOp, ir: &mut Builder<'_>) -> Rewrite {
    let index = op.region_for(ir, constant_int(op.arg(ir), ir).ok_or(NoMatch)?);
    replace_with_region(ir, *op, index)
}

fn take_known_branch(op: IfOp, ir: &mut Builder<'_>) -> Rewrite {
    let condition = constant_int(op.condition(ir), ir).ok_or(NoMatch)?;
    replace_with_region(ir, *op, usize::from(condition == 0))
}

/// The bool of which `condition` is the opposite.
fn negated(condition: Value, ir: &Ir) -> Option<Value> {
    let xor = condition.defined_by::<XOrIOp>(ir)?;
    (xor.rhs(ir).constant(ir)? == Attr::TRUE).then(|| xor.lhs(ir))
}

fn swap_negated(op: IfOp, ir: &mut Builder<'_>) -> Rewrite {
    let condition = negated(op.condition(ir), ir).ok_or(NoMatch)?;
    let (then, otherwise) = (op.then_region(ir), op.else_region(ir));
    let first = otherwise.entry(ir).ok_or(NoMatch)?;
    ir.detach_block(first);
    ir.move_blocks(then, otherwise);
    ir.append_block(then, first);
    op.set_condition(ir, condition);
    Ok(())
}

/// The operands inside `region` that are `value`. The shorter of two searches decides the time.
fn uses_inside(value: Value, region: Region, ir: &Ir) -> Vec<Use> {
    match value.uses(ir).nth(16) {
        None => value.uses(ir).filter(|used| region.contains(ir, used.op)).collect(),
        Some(_) => {
            let operands = region.walk(ir).flat_map(|op| op.operand_uses(ir));
            operands.filter(|used| used.value(ir) == value).collect()
        }
    }
}

fn propagate_condition(op: IfOp, ir: &mut Builder<'_>) -> Rewrite {
    let (condition, mut has_changed) = (op.condition(ir), false);
    for (index, truth) in [Attr::TRUE, Attr::FALSE].into_iter().enumerate() {
        let uses = uses_inside(condition, op.region(ir, index), ir);
        if !uses.is_empty() {
            let truth = arith::constant(ir, truth)?;
            uses.into_iter().for_each(|used| ir.set_operand(used.op, used.index, truth));
            has_changed = true;
        }
    }
    require(has_changed)
}

/// What a region yields; nothing if it is empty.
fn yielded(region: Region, ir: &Ir) -> Values {
    body_and_end(region, ir).map(|(_, end)| end.operands(ir).into()).unwrap_or_default()
}

/// A result for which both sides yield a value from outside is a selection.
fn select_results(op: IfOp, ir: &mut Builder<'_>) -> Rewrite {
    let [then, otherwise] = [0, 1].map(|index| yielded(op.region(ir, index), ir));
    let mut has_changed = false;
    for (index, (yes, no)) in then.into_iter().zip(otherwise).enumerate() {
        let result = op.result(ir, index);
        if result.has_uses(ir) && is_from_outside(yes, op, ir) && is_from_outside(no, op, ir) {
            let selected = SelectOp::build(op.condition(ir), yes, no).value(ir)?;
            ir.replace_all_uses(result, selected);
            has_changed = true;
        }
    }
    require(has_changed)
}

/// Makes one op of a run of adjacent ones that test the same condition, or its opposite.
fn combine_adjacent(op: IfOp, ir: &mut Builder<'_>) -> Rewrite {
    let condition = op.condition(ir);
    let is_opposite = |other: &IfOp| {
        let other = other.condition(ir);
        negated(other, ir) == Some(condition) || negated(condition, ir) == Some(other)
    };
    let run = std::iter::successors(Some(op), |op| op.next_op(ir)?.cast(ir));
    let run = run.take_while(|other| other.condition(ir) == condition || is_opposite(other));
    let run: Vec<(IfOp, bool)> = run.map(|other| (other, is_opposite(&other))).collect();
    require(run.len() > 1)?;

    let mut sides = [Values::new(), Values::new()];
    let old: Values = run.iter().flat_map(|(op, _)| op.results(ir)).copied().collect();
    let types: Types = ir.types_of(&old).collect();
    let new = IfOp::build(&types, condition).insert(ir)?;
    for (side, values) in sides.iter_mut().enumerate() {
        let (region, mut mapping) = (new.region(ir, side), rustc_hash::FxHashMap::default());
        ir.build_block(region, &[], |inside, _| {
            for &(op, is_opposite) in &run {
                let region = op.region(inside, side ^ usize::from(is_opposite));
                let Some(block) = region.entry(inside) else { continue };
                for used in
                    region.walk(inside).flat_map(|op| op.operand_uses(inside)).collect::<Vec<_>>()
                {
                    if let Some(&value) = mapping.get(&used.value(inside)) {
                        inside.set_operand(used.op, used.index, value);
                    }
                }
                let results = inside.inline_body(block, &[]);
                mapping.extend(op.results(inside).iter().copied().zip(results.iter().copied()));
                values.extend(results);
            }
            YieldOp::build(values).insert(inside)
        })?;
    }
    for (index, &result) in old.iter().enumerate() {
        ir.replace_all_uses(result, new.result(ir, index));
    }
    run.into_iter().rev().for_each(|(op, _)| ir.erase(op));
    Ok(())
}

/// `if a { if b { .. } }` is `if a && b { .. }`.
fn combine_nested(op: IfOp, ir: &mut Builder<'_>) -> Rewrite {
    let (block, end) = body_and_end(op.then_region(ir), ir)?;
    let inner: IfOp = block.first_op(ir).and_then(|first| first.cast(ir)).ok_or(NoMatch)?;
    require(inner.next_op(ir) == Some(end))?;
    require([op, inner].iter().all(|op| does_nothing(op.else_region(ir), ir)))?;
    let (mut then, otherwise) = (Values::from(end.operands(ir)), yielded(op.else_region(ir), ir));
    let [inner_then, inner_otherwise] = [0, 1].map(|index| yielded(inner.region(ir, index), ir));
    let (outer_test, inner_test) = (op.condition(ir), inner.condition(ir));
    let is_inner = |value: Value, ir: &Ir| value.defining_op(ir) == Some(*inner);
    let agrees = |(&yes, &no): (&Value, &Value)| {
        !is_inner(yes, ir) || inner_otherwise[yes.position(ir)] == no
    };
    require(then.iter().zip(&otherwise).all(agrees))?;
    for (index, value) in then.iter_mut().enumerate() {
        if is_inner(*value, ir) {
            *value = inner_then[value.position(ir)];
        } else {
            let selected = ir.select(outer_test, *value, otherwise[index])?;
            ir.replace_all_uses(op.result(ir, index), selected);
        }
    }
    let both = AndIOp::build(outer_test, inner_test).value(ir)?;
    op.set_condition(ir, both);
    ir.set_operands(end, &then);
    let (inner_block, _) = body_and_end(inner.then_region(ir), ir)?;
    ir.nested(InsertPoint::Before(end)).inline_body(inner_block, &[]);
    ir.erase(inner);
    Ok(())
}
