//! Asks each op once how it uses its tensor operands.
//!
//! Ops are asked from the last to the first, and inner before outer, so an op can ask in turn
//! whether its results and block arguments are read. An op without a model may do anything.

use std::ops::Range;

use ods_runtime::interfaces::DynBranchOpInterface;
use ods_runtime::prelude::*;
use smallvec::SmallVec;

use super::facts::Facts;
use super::timeline::{Step, StepId, TensorId, Timeline};
use crate::bufferize::{Alias, Aliases, Relation};

/// An index into [`Flow::operands`].
pub(super) type OperandId = usize;

/// A use of a tensor.
pub(super) struct Operand {
    pub at: Use,
    pub step: StepId,
    pub tensor: TensorId,
    pub writes: bool,
    /// Whether the op writes to another operand.
    pub has_rival: bool,
    /// Whether the op reads it, or passes it on to a value that is read.
    pub needs_contents: bool,
    pub aliases: SmallVec<[TensorId; 2]>,
}

/// An operand that a tensor may share memory with.
#[derive(Clone, Copy)]
pub(super) struct Source {
    pub operand: OperandId,
    pub relation: Relation,
}

pub(super) struct Flow {
    pub operands: Vec<Operand>,
    /// For each tensor, the operands whose alias it is.
    pub sources: Vec<SmallVec<[Source; 1]>>,
    /// For each tensor, its uses that need its contents.
    pub readers: Vec<SmallVec<[OperandId; 2]>>,
    /// Results that may share memory whatever is decided.
    pub twins: Vec<[TensorId; 2]>,
    /// For each step, its operands.
    ranges: Vec<Range<OperandId>>,
}

impl Flow {
    pub fn of(timeline: &Timeline, ir: &Ir, facts: &mut Facts) -> Self {
        let mut flow = Self {
            operands: Vec::with_capacity(timeline.steps.len()),
            sources: vec![SmallVec::new(); timeline.tensors.len()],
            readers: vec![SmallVec::new(); timeline.tensors.len()],
            twins: Vec::new(),
            ranges: vec![0..0; timeline.steps.len()],
        };
        for (id, step) in timeline.steps.iter().enumerate().rev() {
            let first = flow.operands.len();
            let receivers = receivers(step.op, ir);
            for at in step.op.operand_uses(ir) {
                if facts.id(at.value(ir)).is_some() {
                    let mut aliases = aliases_of(step, at.index, ir, facts);
                    let receiver = receivers.get(at.index).copied().flatten();
                    aliases.extend(receiver.map(|argument| Alias::equivalent(argument).perhaps()));
                    flow.add_operand(at, id, &aliases, timeline, ir, facts);
                }
            }
            flow.ranges[id] = first..flow.operands.len();
            let operands = &mut flow.operands[first..];
            let writes = operands.iter().filter(|operand| operand.writes).count();
            for operand in operands {
                operand.has_rival = writes > usize::from(operand.writes);
            }
            let twins = step.model.map(|model| model.shared_results(ir, facts));
            let ids = |[a, b]: [Value; 2]| Some([facts.id(a)?, facts.id(b)?]);
            flow.twins.extend(twins.into_iter().flatten().filter_map(ids));
        }
        flow
    }

    /// Graphs and unreachable blocks may use a tensor before it exists, even to define itself.
    pub fn check_order(&self, timeline: &Timeline, ir: &Ir) -> Result {
        let is_early = |operand: &&Operand| {
            let step = &timeline.steps[operand.step];
            step.model.is_some() && timeline.tensors[operand.tensor].birth > step.span.start
        };
        match self.operands.iter().rfind(is_early) {
            Some(Operand { at, .. }) => Err(at.op.error(
                ir,
                format!("cannot be bufferized, as operand #{} is defined after it", at.index),
            )),
            None => Ok(()),
        }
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
        for &Alias { value, relation, .. } in declared {
            if let Some(alias) = facts.id(value) {
                aliases.push(alias);
                self.sources[alias].push(Source { operand, relation });
            }
        }
        // The uses of the target of a backward branch are yet to be seen.
        let is_read = |&alias: &TensorId| {
            facts.is_read[alias] || timeline.tensors[alias].birth < step.span.start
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
            has_rival: false,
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

/// The aliases of an operand, given what is known by now.
pub(super) fn aliases_of(step: &Step, operand: usize, ir: &Ir, facts: &Facts) -> Aliases {
    if let Some(model) = step.model {
        return model.aliases(ir, operand, facts);
    }
    let arguments = step.op.regions(ir).iter().flat_map(|region| region.arguments(ir));
    let values = step.op.results(ir).iter().chain(arguments);
    values.map(|&value| Alias::view(value).perhaps()).collect()
}
