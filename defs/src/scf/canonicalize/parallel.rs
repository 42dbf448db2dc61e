//! Simplifies `scf.parallel` and `scf.forall`.

use ods_runtime::interfaces::LoopLikeOpInterface;

use crate::arith::Arithmetic;
use crate::scf::*;
use crate::shared::rewrite::*;
use crate::shared::shaped::{Shaped, Tensors};
use crate::tensor::{DimOp, InsertSliceOp, ParallelInsertSliceOp, Slice};

pub(super) fn add_patterns(patterns: &mut Patterns<'_>) {
    patterns.add(drop_trivial_loops).add(merge_nested).add(dim_of_forall);
    patterns
        .add(absorb_bounds)
        .add(share_uncast)
        .add(drop_unwritten_outputs)
        .add(drop_trivial_threads);
}

/// For each loop of a nest, whether it runs just once. None if one of them never runs.
fn single_trips([lower, upper, steps]: &[Vec<Mixed>; 3], ir: &Ir) -> Option<Vec<bool>> {
    let is_single = |((&lower, &upper), &step): ((&Mixed, &Mixed), &Mixed)| {
        let numbers = constant_entry(upper, ir).zip(constant_entry(lower, ir));
        let distance = numbers.map(|(upper, lower)| i128::from(upper) - i128::from(lower));
        let fits =
            distance.zip(constant_entry(step, ir)).is_some_and(|(all, step)| all <= step.into());
        (lower != upper && distance.is_none_or(|distance| distance > 0)).then_some(fits)
    };
    lower.iter().zip(upper).zip(steps).map(is_single).collect()
}

/// Lets their lower bounds replace the counters of the loops that run once. Tells whether any was used.
fn fix_counters(
    ir: &mut Builder<'_>,
    body: Block,
    lower: &[Mixed],
    single: &[bool],
) -> Result<bool> {
    let mut was_used = false;
    for index in (0..single.len()).filter(|&index| single[index]) {
        let counter = body.argument(ir, index);
        if counter.has_uses(ir) {
            let start = ir.mixed(lower[index])?;
            ir.replace_all_uses(counter, start);
            was_used = true;
        }
    }
    Ok(was_used)
}

fn erase_counters(ir: &mut Ir, body: Block, single: &[bool]) {
    (0..single.len())
        .rev()
        .filter(|&index| single[index])
        .for_each(|index| ir.erase_argument(body, index));
}

fn drop_trivial_loops(op: ParallelOp, ir: &mut Builder<'_>) -> Rewrite {
    let bounds = [0, 1, 2]
        .map(|group| op.operand_group(ir, group).iter().copied().map(Mixed::Dynamic).collect());
    let inits = Values::from(op.init_vals(ir));
    let Some(single) = single_trips(&bounds, ir) else { return replace(ir, op, &inits) };
    require(single.contains(&true))?;
    let (body, end) = body_and_end(op.region(ir), ir)?;
    fix_counters(ir, body, &bounds[0], &single)?;
    if single.contains(&false) {
        erase_counters(ir, body, &single);
        erase_operands(ir, *op, |index| index < 3 * single.len() && single[index % single.len()]);
        return Ok(());
    }
    let (terms, mut results) = (ir.inline_body(body, &[]), Values::new());
    for (index, (init, term)) in inits.into_iter().zip(terms).enumerate() {
        let (reduction, _) = body_and_end(end.region(ir, index), ir)?;
        results.extend(ir.inline_body(reduction, &[init, term]));
    }
    replace(ir, op, &results)
}

fn merge_nested(op: ParallelOp, ir: &mut Builder<'_>) -> Rewrite {
    let (body, end) = body_and_end(op.region(ir), ir)?;
    let inner: ParallelOp = body.first_op(ir).and_then(|first| first.cast(ir)).ok_or(NoMatch)?;
    require(
        inner.next_op(ir) == Some(end) && op.results(ir).is_empty() && inner.results(ir).is_empty(),
    )?;
    require(inner.operands(ir).iter().all(|&bound| is_from_outside(bound, op, ir)))?;
    for group in 0..3 {
        let both = [op.operand_group(ir, group), inner.operand_group(ir, group)].concat();
        ir.set_operand_group(*op, group, &both);
    }
    let ((inner_body, _), location) = (body_and_end(inner.region(ir), ir)?, inner.location(ir));
    let count = inner_body.arguments(ir).len();
    let counters: Values =
        (0..count).map(|_| ir.add_argument(body, Type::INDEX, location)).collect();
    ir.nested(InsertPoint::Before(end)).inline_body(inner_body, &counters);
    ir.erase(inner);
    Ok(())
}

fn dim_of_forall(op: DimOp, ir: &mut Builder<'_>) -> Rewrite {
    let source = op.source(ir);
    let output = producer::<ForallOp>(source, ir)?.outputs(ir)[source.position(ir)];
    op.set_source(ir, output);
    Ok(())
}

fn set_bounds(ir: &mut Ir, op: ForallOp, bounds: &[Vec<Mixed>; 3]) {
    for (group, name) in
        ["staticLowerBound", "staticUpperBound", "staticStep"].into_iter().enumerate()
    {
        set_mixed(ir, op, group, name, &bounds[group]);
    }
}

fn absorb_bounds(op: ForallOp, ir: &mut Builder<'_>) -> Rewrite {
    let mut bounds = op.mixed_bounds(ir);
    require(bounds.each_mut().map(|list| absorb_constants(list, ir, |_| true)).contains(&true))?;
    set_bounds(ir, op, &bounds);
    Ok(())
}

/// Whether `used` is the destination of an op that fills a slice of a shared tensor.
fn is_filled(used: Use, ir: &Ir) -> bool {
    used.op.is::<ParallelInsertSliceOp>(ir) && used.index == 1
}

fn share_uncast(op: ForallOp, ir: &mut Builder<'_>) -> Rewrite {
    let mut outputs = op.outputs(ir).iter().enumerate();
    let (index, source) = outputs
        .find_map(|(index, &output)| Some((index, Tensors::uncast(output, ir)?)))
        .ok_or(NoMatch)?;
    let (shared, precise) = (op.iter_args(ir)[index], source.ty(ir));
    let fills: Vec<Use> = shared.uses(ir).filter(|&used| is_filled(used, ir)).collect();
    require(
        fills
            .iter()
            .all(|used| Slice::of(ir, used.op).is_some_and(|slice| slice.fits(precise, ir))),
    )?;
    ir.set_operand(*op, op.operand_range(ir, 3).start + index, source);
    for value in [shared, op.result(ir, index)] {
        retype(ir, value, precise, Tensors::cast)?;
    }
    fills.into_iter().for_each(|used| ir.set_operand(used.op, used.index, shared));
    Ok(())
}

/// A tensor need not be shared if no thread writes to it, or if nothing reads what they write.
fn drop_unwritten_outputs(op: ForallOp, ir: &mut Builder<'_>) -> Rewrite {
    let is_needless = |(result, shared): (&Value, &Value)| {
        !result.has_uses(ir) || !shared.uses(ir).any(|used| is_filled(used, ir))
    };
    let goes: Vec<bool> = op.results(ir).iter().zip(op.iter_args(ir)).map(is_needless).collect();
    require(goes.contains(&true))?;
    let ((body, _), rank) = (body_and_end(op.region(ir), ir)?, op.rank(ir));
    for index in (0..goes.len()).rev().filter(|&index| goes[index]) {
        let (shared, output) = (body.argument(ir, rank + index), op.outputs(ir)[index]);
        let fills: Vec<Use> = shared.uses(ir).filter(|&used| is_filled(used, ir)).collect();
        fills.into_iter().for_each(|used| ir.erase(used.op));
        ir.replace_all_uses(shared, output);
        ir.replace_all_uses(op.result(ir, index), output);
        ir.erase_argument(body, rank + index);
    }
    let (first, kept) = (op.operand_range(ir, 3).start, without(op.results(ir), &goes));
    erase_operands(ir, *op, |index| index >= first && goes[index - first]);
    erase_results(ir, *op, |result| !kept.contains(&result))
}

/// A loop that is mapped to processors stays, even if it runs once.
fn drop_trivial_threads(op: ForallOp, ir: &mut Builder<'_>) -> Rewrite {
    let (bounds, mut results) = (op.mixed_bounds(ir), Values::from(op.outputs(ir)));
    let is_mapped = op.mapping(ir).is_some_and(|mapping| !mapping.value(ir).is_empty());
    let Some(single) = single_trips(&bounds, ir) else { return replace(ir, op, &results) };
    let (body, end) = body_and_end(op.region(ir), ir)?;
    let was_used = fix_counters(ir, body, &bounds[0], &single)?;
    if is_mapped || !single.contains(&true) && !single.is_empty() {
        return require(was_used);
    }
    erase_counters(ir, body, &single);
    if single.contains(&false) {
        set_bounds(ir, op, &bounds.map(|list| without(&list, &single)));
        return Ok(());
    }
    let fill = |op: Op| Some((op, op.cast::<ParallelInsertSliceOp>(ir)?.dest(ir).position(ir)));
    let fills: Vec<(Op, usize)> =
        end.region(ir, 0).ops(ir).map(fill).collect::<Option<_>>().ok_or(NoMatch)?;
    ir.inline_body(body, &results);
    for (fill, index) in fills {
        let slice = Slice::of(ir, fill).ok_or(NoMatch)?;
        results[index] =
            InsertSliceOp::build_slice(ir, fill.operand(ir, 0), results[index], &slice)
                .value(ir)?;
    }
    replace(ir, op, &results)
}
