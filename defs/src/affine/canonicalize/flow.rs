//! Simplifies the loops and the conditional of `affine`.

use ods_runtime::affine::{AffineMap, Constraint, IntegerSet};

use super::Application;
use crate::affine::*;
use crate::shared::choice::{erase_empty_else, replace_with_region};
use crate::shared::rewrite::*;

pub(super) fn add_patterns(patterns: &mut Patterns<'_>) {
    patterns.add(compose_bounds).add(skip_idle_loop).add(compose_parallel_bounds);
    patterns.add(compose_condition).add(take_known_branch);
    add_for_each(patterns, &[IfOp::INFO], erase_empty_else);
}

fn compose_bounds(op: ForOp, ir: &mut Builder<'_>) -> Rewrite {
    let old = [op.lower_bound_map(ir), op.upper_bound_map(ir)];
    let new = [0, 1].map(|group| {
        let mut bound = Application::new(old[group], op.operand_group(ir, group), ir);
        bound.compose(Scope::of(*op, ir), ir);
        bound.simplify_in_loops(ir);
        bound.drop_redundant(group == 0, ir);
        bound
    });
    let maps = new.each_ref().map(|bound| bound.map(ir));
    require(maps != old)?;
    op.set_lower_bound_map(ir, maps[0]);
    op.set_upper_bound_map(ir, maps[1]);
    new.iter()
        .enumerate()
        .for_each(|(group, bound)| ir.set_operand_group(*op, group, &bound.operands()));
    Ok(())
}

/// Gives the results of a loop that never runs, or whose body only yields.
fn skip_idle_loop(op: ForOp, ir: &mut Builder<'_>) -> Rewrite {
    let (inits, (body, end)) = (Values::from(op.inits(ir)), body_and_end(op.region(ir), ir)?);
    let ends =
        op.lower_bound_map(ir).single_constant(ir).zip(op.upper_bound_map(ir).single_constant(ir));
    let trips =
        ends.map(|(lower, upper)| upper.max(lower).abs_diff(lower).div_ceil(op.step(ir) as u64));
    require(!inits.is_empty())?;
    if trips == Some(0) {
        return replace(ir, op, &inits);
    }
    require(does_nothing(op.region(ir), ir))?;
    let mut results = Vec::new();
    for (index, &value) in end.operands(ir).iter().enumerate() {
        let carried = body.arguments(ir).iter().position(|&argument| argument == value);
        results.push(match (carried, trips.zip(ends)) {
            (Some(position), _) if position == index + 1 => Mixed::Dynamic(inits[index]),
            (Some(0), Some((trips, (lower, _)))) => {
                Mixed::Static(lower.wrapping_add_unsigned((trips - 1) * op.step(ir) as u64))
            }
            (Some(position), Some((1, _))) => Mixed::Dynamic(inits[position - 1]),
            (None, Some(_)) => Mixed::Dynamic(value),
            _ => return Err(NoMatch),
        });
    }
    let results = crate::arith::Arithmetic::all_mixed(ir, &results)?;
    replace(ir, op, &results)
}

fn compose_parallel_bounds(op: ParallelOp, ir: &mut Builder<'_>) -> Rewrite {
    let maps = [op.lower_bounds_map(ir), op.upper_bounds_map(ir)];
    let (lower, upper) = op.map_operands(ir).split_at(maps[0].input_count(ir));
    let old = [Application::new(maps[0], lower, ir), Application::new(maps[1], upper, ir)];
    let mut new = old.clone();
    new.iter_mut().for_each(|bounds| bounds.compose(Scope::of(*op, ir), ir));
    require(new != old)?;
    let [lower, upper] = new.each_ref().map(|bounds| bounds.map(ir));
    op.set_lower_bounds_map(ir, lower);
    op.set_upper_bounds_map(ir, upper);
    op.set_map_operands(ir, &new.map(|bounds| bounds.operands()).concat());
    Ok(())
}

fn compose_condition(op: IfOp, ir: &mut Builder<'_>) -> Rewrite {
    let set = op.condition(ir).value(ir);
    let sides: Vec<_> = set.constraints(ir).iter().map(|constraint| constraint.expr).collect();
    let map = AffineMap::new(ir, set.dim_count(ir), set.symbol_count(ir), &sides);
    let old = Application::new(map, op.operands(ir), ir);
    let mut new = old.clone();
    match old.has_applied_operand(ir) {
        true => new.compose(Scope::of(*op, ir), ir),
        false => new.tidy_operands(Scope::of(*op, ir), ir),
    }
    require(new != old)?;
    let pairs = set.constraints(ir).iter().zip(&new.results);
    let constraints: Vec<_> = pairs.map(|(&old, &expr)| Constraint { expr, ..old }).collect();
    let map = new.map(ir);
    let set = IntegerSet::new(ir, map.dim_count(ir), map.symbol_count(ir), &constraints);
    ir.set_attr(*op, "condition", Attr::from(set));
    ir.set_operands(*op, &new.operands());
    Ok(())
}

/// Constraints without operands may settle the condition.
fn take_known_branch(op: IfOp, ir: &mut Builder<'_>) -> Rewrite {
    let holds = |constraint: &Constraint| {
        let number = constraint.expr.as_constant(ir)?;
        Some(if constraint.is_equality { number == 0 } else { number >= 0 })
    };
    let mut verdicts = op.condition(ir).value(ir).constraints(ir).iter().map(holds);
    let fails = verdicts.clone().any(|holds| holds == Some(false));
    require(fails || verdicts.all(|holds| holds.is_some()))?;
    require(op.region(ir, usize::from(fails)).blocks(ir).len() <= 1)?;
    replace_with_region(ir, *op, fails.into())
}
