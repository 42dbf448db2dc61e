//! Simplifies `scf.while`.

use rustc_hash::FxHashMap;

use crate::arith::{self, CmpIOp};
use crate::scf::*;
use crate::shared::rewrite::*;

pub(super) fn add_patterns(patterns: &mut Patterns<'_>) {
    patterns
        .add(propagate_condition)
        .add(reuse_comparison)
        .add(align_arguments)
        .add(sink_conditional);
}

/// The end of the first region, and the block of the second.
fn parts(op: WhileOp, ir: &Ir) -> Rewrite<(ConditionOp, Block)> {
    let end = body_and_end(op.before(ir), ir)?.1.cast(ir);
    end.zip(op.after(ir).entry(ir)).ok_or(NoMatch)
}

/// The used arguments of `after` that receive `value`.
fn receivers(value: Value, end: ConditionOp, after: Block, ir: &Ir) -> Values {
    let pairs = end.args(ir).iter().zip(after.arguments(ir));
    pairs.filter(|(passed, to)| **passed == value && to.has_uses(ir)).map(|(_, &to)| to).collect()
}

/// The second region runs only if the condition holds.
fn propagate_condition(op: WhileOp, ir: &mut Builder<'_>) -> Rewrite {
    let (end, after) = parts(op, ir)?;
    let arguments = receivers(end.condition(ir), end, after, ir);
    require(!arguments.is_empty())?;
    let truth = arith::constant(ir, Attr::TRUE)?;
    arguments.into_iter().for_each(|argument| ir.replace_all_uses(argument, truth));
    Ok(())
}

/// The second region need not repeat the comparison that let it run.
fn reuse_comparison(op: WhileOp, ir: &mut Builder<'_>) -> Rewrite {
    let (end, after) = parts(op, ir)?;
    let test: CmpIOp = producer(end.condition(ir), ir)?;
    let mut known = Vec::new();
    for side in 0..2 {
        for argument in receivers(test.operand(ir, side), end, after, ir) {
            let repeats = argument
                .uses(ir)
                .filter(|used| used.index == side)
                .filter_map(|used| used.op.cast::<CmpIOp>(ir));
            for again in
                repeats.filter(|again| again.operand(ir, 1 - side) == test.operand(ir, 1 - side))
            {
                let is_same = again.predicate(ir) == test.predicate(ir);
                if is_same || again.predicate(ir) == test.predicate(ir).opposite() {
                    known.push((again, is_same));
                }
            }
        }
    }
    require(!known.is_empty())?;
    known
        .into_iter()
        .try_for_each(|(again, truth)| replace_with_splat(ir, again, Attr::bool(truth)))
}

/// If the first region passes on just its arguments, it does so in their order.
fn align_arguments(op: WhileOp, ir: &mut Builder<'_>) -> Rewrite {
    let (end, after) = parts(op, ir)?;
    let (arguments, passed) = (Values::from(op.before(ir).arguments(ir)), end.args(ir));
    require(arguments.len() == passed.len() && arguments[..] != *passed)?;
    let places: FxHashMap<Value, usize> = passed.iter().copied().zip(0..).collect();
    let order: Option<Vec<usize>> =
        arguments.iter().map(|argument| places.get(argument).copied()).collect();
    let order = order.ok_or(NoMatch)?;
    end.set_args(ir, &arguments);
    for &old in &order {
        let old = after.argument(ir, old);
        let (ty, location) = (old.ty(ir), old.location(ir));
        let new = ir.add_argument(after, ty, location);
        ir.replace_all_uses(old, new);
    }
    (0..order.len()).rev().for_each(|index| ir.erase_argument(after, index));
    let result_types = ir.types_of(&arguments).collect();
    let new = rebuild(ir, *op, OpState { result_types, ..OpState::like(*op, ir) })?;
    for (index, old) in order.into_iter().enumerate() {
        ir.replace_all_uses(op.result(ir, old), new.result(ir, index));
    }
    ir.erase(op);
    Ok(())
}

/// What the first region does last, and only if the loop goes on, belongs in the second.
fn sink_conditional(op: WhileOp, ir: &mut Builder<'_>) -> Rewrite {
    let (end, after) = parts(op, ir)?;
    let choice: IfOp = end.previous_op(ir).and_then(|last| last.cast(ir)).ok_or(NoMatch)?;
    require(choice.condition(ir) == end.condition(ir) && does_nothing(choice.else_region(ir), ir))?;
    let (then, then_end) = body_and_end(choice.then_region(ir), ir)?;
    let before = end.parent_block(ir);
    for (index, passed) in Values::from(end.args(ir)).into_iter().enumerate() {
        if passed.defining_op(ir) == Some(*choice) {
            let (position, (_, else_end)) =
                (passed.position(ir), body_and_end(choice.else_region(ir), ir)?);
            ir.replace_all_uses(after.argument(ir, index), then_end.operand(ir, position));
            ir.set_operand(*end, index + 1, else_end.operand(ir, position));
        }
    }
    ir.nested(InsertPoint::Start(after).anchored(ir)).inline_body(then, &[]);
    ir.erase(choice);

    // The values of the first region that the second now uses must be passed to it.
    let operands = op.after(ir).walk(ir).flat_map(|op| op.operand_uses(ir));
    let strays: Vec<Use> =
        operands.filter(|used| used.value(ir).parent_block(ir) == before).collect();
    let (mut passed, mut arguments) = (Values::from(end.args(ir)), FxHashMap::default());
    for used in strays {
        let value = used.value(ir);
        let (ty, location) = (value.ty(ir), value.location(ir));
        let argument = *arguments.entry(value).or_insert_with(|| {
            passed.push(value);
            ir.add_argument(after, ty, location)
        });
        ir.set_operand(used.op, used.index, argument);
    }
    end.set_args(ir, &passed);
    let result_types = ir.types_of(&passed).collect();
    let new = rebuild(ir, *op, OpState { result_types, ..OpState::like(*op, ir) })?;
    let results = Values::from(&new.results(ir)[..op.results(ir).len()]);
    replace(ir, op, &results)
}
