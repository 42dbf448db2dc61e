//! The orders in which the operands of ops are decided.

use ods_runtime::interfaces::DynRegionBranchTerminatorOpInterface;
use ods_runtime::prelude::*;

use super::flow::Flow;
use super::timeline::{StepId, Timeline};
use crate::bufferize::Heuristic;

/// Every step, in the order in which its operands are decided.
pub(super) fn steps(
    heuristic: Heuristic,
    timeline: &Timeline,
    flow: &Flow,
    ir: &Ir,
) -> Vec<StepId> {
    let mut order = timeline.post_order.clone();
    match heuristic {
        Heuristic::TopDown => {}
        Heuristic::BottomUp => order.reverse(),
        Heuristic::BottomUpFromTerminators => order = from_terminators(timeline, flow, ir),
        Heuristic::Fuzzer(seed) => fastrand::Rng::with_seed(seed).shuffle(&mut order),
    }
    order
}

fn from_terminators(timeline: &Timeline, flow: &Flow, ir: &Ir) -> Vec<StepId> {
    let mut order = Vec::new();
    let mut is_listed = vec![false; timeline.steps.len()];
    let mut list = |step: StepId| {
        let is_new = !std::mem::replace(&mut is_listed[step], true);
        order.extend(is_new.then_some(step));
        is_new
    };
    for &step in &timeline.post_order {
        let op = timeline.steps[step].op;
        let yields = op.has_trait(ir, Traits::RETURN_LIKE)
            || op.is::<DynRegionBranchTerminatorOpInterface>(ir);
        let Some(region) = op.parent_region(ir).filter(|_| yields && list(step)) else {
            continue;
        };
        let mut pending: Vec<_> = flow.operands_of(step).collect();
        while let Some(operand) = pending.pop() {
            let id = flow.operands[operand].tensor;
            let tensor = &timeline.tensors[id];
            if tensor
                .value
                .defining_op(ir)
                .is_some_and(|op| list(tensor.owner) && region.contains(ir, op))
            {
                pending.extend(flow.sources[id].iter().map(|source| source.operand));
            }
        }
    }
    order.extend((0..is_listed.len()).rev().filter(|&step| !is_listed[step]));
    order
}
