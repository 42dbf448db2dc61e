//! Simplifies the values that flow through any op with `RegionBranchOpInterface`.
//!
//! An input is a block argument or a result that receives forwarded operands.

use ods_runtime::interfaces::{DynRegionBranchOpInterface, RegionEdge};
use rustc_hash::{FxHashMap, FxHashSet};

use super::rewrite::*;

/// An operand, and an input that it goes to.
#[derive(Clone, Copy)]
struct Flow {
    from: Use,
    to: Value,
}

/// Replaces the inputs whose value is known, and removes those that nothing needs.
pub(crate) fn simplify_inputs(op: Op, ir: &mut Builder<'_>) -> Rewrite {
    require(
        !op.results(ir).is_empty() || op.regions(ir).iter().any(|r| !r.arguments(ir).is_empty()),
    )?;
    let edges = op.cast::<DynRegionBranchOpInterface>(ir).ok_or(NoMatch)?.edges(ir);
    let flows_of = |edge: &RegionEdge| {
        let operands = edge.from.operand_uses(ir).skip(edge.operands.start);
        operands.zip(edge.to.inputs.clone()).map(|(from, to)| Flow { from, to })
    };
    let flows: Vec<Flow> = edges.iter().flat_map(flows_of).collect();
    forward_invariants(op, &flows, ir)
        .or_else(|_| merge_duplicates(&flows, ir))
        .or_else(|_| erase_unused(op, &flows, ir))
}

/// An input that only ever gets one value from outside the op is that value.
fn forward_invariants(op: Op, flows: &[Flow], ir: &mut Builder<'_>) -> Rewrite {
    let mut next: FxHashMap<Value, Values> =
        flows.iter().map(|flow| (flow.to, Values::new())).collect();
    // An input, and its only source if it has just one.
    let mut pending: Vec<(Value, Option<Value>)> = Vec::new();
    for flow in flows {
        let passed = flow.from.value(ir);
        match next.get_mut(&passed) {
            Some(receivers) => receivers.push(flow.to),
            None => pending.push((flow.to, Some(passed))),
        }
    }
    let mut sources: FxHashMap<Value, Option<Value>> = FxHashMap::default();
    while let Some((input, source)) = pending.pop() {
        let known = sources.get(&input).copied();
        let joined = source.filter(|_| known.is_none_or(|known| known == source));
        if sources.insert(input, joined) != Some(joined) {
            pending.extend(next[&input].iter().map(|&receiver| (receiver, joined)));
        }
    }
    let mut has_changed = false;
    for flow in flows {
        if let Some(Some(source)) = sources.remove(&flow.to)
            && flow.to.has_uses(ir)
            && is_from_outside(source, op, ir)
        {
            ir.replace_all_uses(flow.to, source);
            has_changed = true;
        }
    }
    require(has_changed)
}

/// Two arguments of a block, or two results, are equal if each edge gives them the same value.
fn merge_duplicates(flows: &[Flow], ir: &mut Builder<'_>) -> Rewrite {
    let mut received: FxHashMap<Value, Values> = FxHashMap::default();
    flows.iter().for_each(|flow| received.entry(flow.to).or_default().push(flow.from.value(ir)));
    let (mut firsts, mut has_changed) = (FxHashMap::default(), false);
    for flow in flows {
        let Some(values) = received.remove(&flow.to) else { continue };
        let first = *firsts.entry((flow.to.parent_block(ir), values)).or_insert(flow.to);
        if first != flow.to && flow.to.has_uses(ir) {
            ir.replace_all_uses(flow.to, first);
            has_changed = true;
        }
    }
    require(has_changed)
}

/// An operand goes together with all inputs that receive it, once none of them is used.
fn erase_unused(op: Op, flows: &[Flow], ir: &mut Builder<'_>) -> Rewrite {
    let mut dead: FxHashSet<Value> =
        flows.iter().map(|flow| flow.to).filter(|input| !input.has_uses(ir)).collect();
    let mut needed = FxHashSet::default();
    loop {
        require(!dead.is_empty())?;
        let count = dead.len();
        needed.extend(flows.iter().filter(|flow| !dead.contains(&flow.to)).map(|flow| flow.from));
        flows
            .iter()
            .filter(|flow| needed.contains(&flow.from))
            .for_each(|flow| _ = dead.remove(&flow.to));
        if dead.len() == count {
            break;
        }
    }
    let goes: FxHashSet<Use> =
        flows.iter().map(|flow| flow.from).filter(|from| !needed.contains(from)).collect();
    let mut senders = FxHashSet::default();
    for sender in flows.iter().map(|flow| flow.from.op).filter(|&sender| senders.insert(sender)) {
        erase_operands(ir, sender, |index| goes.contains(&Use { op: sender, index }));
    }
    for block in op.regions(ir).iter().filter_map(|region| region.entry(ir)).collect::<Vec<_>>() {
        for index in (0..block.arguments(ir).len()).rev() {
            if dead.contains(&block.argument(ir, index)) {
                ir.erase_argument(block, index);
            }
        }
    }
    erase_results(ir, op, |result| dead.contains(&result))
}
