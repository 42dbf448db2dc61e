//! Asks each op once how it uses its tensor operands.
//!
//! Ops are asked from the last to the first, and inner before outer, so an op can ask in turn
//! whether its results and block arguments are read. An op without a model may do anything.

use std::ops::Range;

use ods_runtime::interfaces::DynBranchOpInterface;
use ods_runtime::prelude::*;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::facts::Facts;
use super::timeline::{StepId, TensorId, Timeline};
use crate::bufferize::{Alias, Relation};

/// An index into [`Flow::operands`].
pub(super) type OperandId = usize;

/// A use of a tensor.
pub(super) struct Operand {
    pub at: Use,
    pub step: StepId,
    pub tensor: TensorId,
    pub writes: bool,
    /// Whether the op writes to another operand.
    pub has_other_write: bool,
    /// Whether the op reads it, or passes it on to a value that is read.
    pub needs_contents: bool,
    pub aliases: SmallVec<[TensorId; 2]>,
}

/// An operand that a tensor may share memory with.
#[derive(Clone, Copy)]
pub(super) struct Source {
    pub operand: OperandId,
    pub relation: Relation,
    pub is_definite: bool,
}

pub(super) struct Flow {
    pub operands: Vec<Operand>,
    /// For each tensor, the operands whose alias it is.
    pub sources: Vec<SmallVec<[Source; 1]>>,
    /// For each tensor, its uses that need its contents.
    pub readers: Vec<SmallVec<[OperandId; 2]>>,
    /// For some results, those of the same op that may share their memory whatever is decided.
    aliasing_results: FxHashMap<TensorId, SmallVec<[TensorId; 1]>>,
    /// For each step, its operands.
    ranges: Vec<Range<OperandId>>,
}

impl Flow {
    pub fn of(timeline: &Timeline, ir: &Ir, facts: &mut Facts) -> Self {
        let mut flow = Self {
            operands: Vec::with_capacity(timeline.steps.len()),
            sources: vec![SmallVec::new(); timeline.tensors.len()],
            readers: vec![SmallVec::new(); timeline.tensors.len()],
            aliasing_results: FxHashMap::default(),
            ranges: vec![0..0; timeline.steps.len()],
        };
        timeline.exposures.keys().for_each(|&buffer| facts.is_read[buffer] = true);
        for step in (0..timeline.steps.len()).rev() {
            flow.add_step(step, timeline, ir, facts);
        }
        flow
    }

    /// Graphs and unreachable blocks may use a tensor before it exists, even to define itself.
    pub fn check_order(&self, timeline: &Timeline, ir: &Ir) -> Result {
        let is_early = |operand: &&Operand| {
            let step = &timeline.steps[operand.step];
            step.model.is_some() && timeline.tensors[operand.tensor].defined_at > step.span.start
        };
        match self.operands.iter().rfind(is_early) {
            Some(Operand { at, .. }) => Err(at.op.error(
                ir,
                format!("cannot be bufferized, as operand #{} is defined after it", at.index),
            )),
            None => Ok(()),
        }
    }

    pub fn aliasing_results_of(&self, tensor: TensorId) -> &[TensorId] {
        self.aliasing_results.get(&tensor).map_or(&[], |aliasing_results| aliasing_results)
    }

    pub fn operands_of(&self, step: StepId) -> Range<OperandId> {
        self.ranges[step].clone()
    }

    /// The operand of `step` with this index among all of the op's, if it is a tensor.
    pub fn operand_at(&self, step: StepId, index: usize) -> Option<OperandId> {
        let range = self.operands_of(step);
        let found =
            self.operands[range.clone()].binary_search_by_key(&index, |operand| operand.at.index);
        Some(range.start + found.ok()?)
    }

    fn add_step(&mut self, id: StepId, timeline: &Timeline, ir: &Ir, facts: &mut Facts) {
        let (step, first) = (&timeline.steps[id], self.operands.len());
        if let Some(model) = step.model {
            self.add_aliasing_results(&model.shared_results(ir, facts), facts);
        }
        let unknown = step.model.is_none().then(|| unknown_alias(step.op, ir, facts)).flatten();
        let receivers = receivers(step.op, ir);
        for at in step.op.operand_uses(ir) {
            if facts.id(at.value(ir)).is_some() {
                let mut aliases = match step.model {
                    Some(model) => model.aliases(ir, at.index, facts),
                    None => unknown.into_iter().collect(),
                };
                let receiver = receivers.get(at.index).copied().flatten();
                aliases.extend(receiver.map(|argument| Alias::equivalent(argument).perhaps()));
                self.add_operand(at, id, &aliases, timeline, ir, facts);
            }
        }
        self.ranges[id] = first..self.operands.len();
        let operands = &mut self.operands[first..];
        let writes = operands.iter().filter(|operand| operand.writes).count();
        for operand in operands {
            operand.has_other_write = writes > usize::from(operand.writes);
        }
    }

    /// The earlier of two aliasing results stands for the later one too, so it counts as read if that is.
    fn add_aliasing_results(&mut self, pairs: &[[Value; 2]], facts: &mut Facts) {
        let ids = pairs.iter().filter_map(|&[a, b]| facts.id(a).zip(facts.id(b)));
        let mut pairs: Vec<_> = ids.map(|(a, b)| (a.max(b), a.min(b))).collect();
        pairs.sort_unstable();
        for (later, earlier) in pairs.into_iter().rev() {
            facts.is_read[earlier] |= facts.is_read[later];
            self.aliasing_results.entry(earlier).or_default().push(later);
            self.aliasing_results.entry(later).or_default().push(earlier);
        }
    }

    fn add_operand(
        &mut self,
        at: Use,
        id: StepId,
        declared: &[Alias],
        timeline: &Timeline,
        ir: &Ir,
        facts: &mut Facts,
    ) {
        let (step, operand) = (&timeline.steps[id], self.operands.len());
        let tensor = facts.id(at.value(ir)).expect("the operand is a tensor");
        let reads = step.model.is_none_or(|model| model.reads(ir, at.index, facts));
        let writes = step.model.is_none_or(|model| model.writes(ir, at.index, facts));
        let mut aliases = SmallVec::new();
        for &Alias { value, relation, is_definite } in declared {
            if let Some(alias) = facts.alias_id(value) {
                aliases.push(alias);
                self.sources[alias].push(Source { operand, relation, is_definite });
            }
        }
        // The uses of the target of a backward branch are yet to be seen.
        let is_read = |&alias: &TensorId| {
            facts.is_read[alias] || timeline.tensors[alias].defined_at < step.span.start
        };
        let needs_contents = reads || (!writes && aliases.iter().any(is_read));
        if needs_contents {
            facts.is_read[tensor] = true;
            self.readers[tensor].push(operand);
        }
        self.operands.push(Operand {
            at,
            step: id,
            tensor,
            writes,
            has_other_write: false,
            needs_contents,
            aliases,
        });
    }
}

/// For each operand of a branch, the block argument that it becomes.
fn receivers(op: Op, ir: &Ir) -> Vec<Option<Value>> {
    let branch = (!op.successors(ir).is_empty()).then(|| op.cast::<DynBranchOpInterface>(ir));
    let Some(branch) = branch.flatten() else {
        return Vec::new();
    };
    let mut receivers = vec![None; op.operands(ir).len()];
    for (index, block) in op.successors(ir).iter().enumerate() {
        for (operand, &argument) in branch.successor_operands(ir, index).zip(block.arguments(ir)) {
            receivers[operand] = Some(argument);
        }
    }
    receivers
}

/// An op without a model may give any operand as any tensor that it defines. Those are all
/// read-only, so one of them is enough to keep the operands out of place.
fn unknown_alias(op: Op, ir: &Ir, facts: &Facts) -> Option<Alias> {
    let arguments = op.regions(ir).iter().flat_map(|region| region.arguments(ir));
    let mut values = op.results(ir).iter().chain(arguments);
    values.find(|&&value| facts.id(value).is_some()).map(|&value| Alias::view(value).perhaps())
}
