//! Decides whether an operand is used in place.
//!
//! It is, if afterwards no set has a write that clobbers a pending read, a write to read-only memory, or a write
//! to memory that parallel runs share and read.

use ods_runtime::UnrankedTensorType;
use ods_runtime::interfaces::{DynCallOpInterface, DynLoopLikeOpInterface};
use ods_runtime::prelude::*;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::Analysis;
use super::exposure::Exposure;
use super::flow::{Flow, OperandId};
use super::intervals::Span;
use super::sets::{PendingRead, ReadAfterWrite, Usage};
use super::timeline::{Passage, StepId, TensorId};
use crate::bufferize::DynBufferizable;
use crate::bufferize::alias::{Subset, has_one_element};

/// Why an operand cannot be used in place.
#[derive(Clone, Copy)]
pub(super) enum Conflict {
    ReadAfterWrite(ReadAfterWrite),
    ReadOnly,
    Race,
}

pub(super) struct Decisions {
    /// For each operand.
    pub is_in_place: Vec<bool>,
    is_decided: Vec<bool>,
    /// The operands that are out of place, in the order of the decisions.
    pub conflicts: Vec<(OperandId, Conflict)>,
    /// Roots whose sets cannot be joined. As sets only grow, that stays so.
    known_conflicts: FxHashMap<[TensorId; 2], ReadAfterWrite>,
}

impl Decisions {
    pub fn new(flow: &Flow) -> Self {
        Self {
            is_in_place: vec![false; flow.operands.len()],
            is_decided: vec![false; flow.operands.len()],
            conflicts: Vec::new(),
            known_conflicts: FxHashMap::default(),
        }
    }
}

impl Analysis<'_> {
    /// Enters each tensor's pending reads, and then what leaves no choice.
    pub(super) fn seed_sets(&mut self, ir: &Ir) -> Result {
        let mut reads = Vec::new();
        for id in 0..self.timeline.tensors.len() {
            let usage = Usage {
                is_read: self.facts.is_read[id],
                is_read_only: !self.is_writable(id, ir),
                escapes: matches!(self.timeline.exposures.get(&id), Some(Exposure::Escapes)),
                ..Usage::default()
            };
            self.facts.sets.add_usage(id, usage);
            if self.chains.provenances[id].is_defined || self.timeline.exposures.contains_key(&id) {
                self.add_pending_reads(id, &mut reads, ir);
            }
            // No set has a write yet, so nothing can stand in the way.
            self.flow
                .aliasing_results_of(id)
                .iter()
                .for_each(|&other| self.facts.sets.join(id, other));
        }
        let fixed = (0..self.flow.operands.len()).rev().filter(|&id| self.goes_first(id, ir));
        let (writes, others): (Vec<_>, Vec<_>) =
            fixed.partition(|&id| self.flow.operands[id].writes);
        for id in writes {
            if let Some(conflict) = self.conflict(id, ir) {
                return Err(refusal(self.flow.operands[id].at, conflict, ir));
            }
            self.put_in_place(id, ir);
        }
        others.into_iter().for_each(|id| self.decide(id, ir));
        Ok(())
    }

    fn goes_first(&self, id: OperandId, ir: &Ir) -> bool {
        let operand = &self.flow.operands[id];
        let is_unranked =
            |&id: &TensorId| self.timeline.tensors[id].value.ty(ir).is::<UnrankedTensorType>(ir);
        // An unranked copy takes a loop, so any copy had better fall to another op.
        let passes_unranked = !operand.writes
            && is_unranked(&operand.tensor)
            && operand.aliases.iter().all(is_unranked);
        let model = self.timeline.steps[operand.step].model;
        let must_be_in_place =
            model.is_some_and(|model| model.must_be_in_place(ir, operand.at.index));
        passes_unranked || (must_be_in_place && !self.is_always_copied(id, ir))
    }

    pub(super) fn is_writable(&self, id: TensorId, ir: &Ir) -> bool {
        let tensor = &self.timeline.tensors[id];
        let model = self.timeline.steps[tensor.owner].model;
        model.is_some_and(|model| model.is_writable(ir, tensor.value, &self.facts))
    }

    /// `reads` is scratch space.
    fn add_pending_reads(
        &mut self,
        tensor: TensorId,
        reads: &mut Vec<(PendingRead, Span)>,
        ir: &Ir,
    ) {
        let (flow, whole) = (&self.flow, PendingRead::Whole(tensor));
        for &reader in &flow.readers[tensor] {
            let copied_before = self.copied_before(reader, ir);
            let user = copied_before.unwrap_or(flow.operands[reader].step);
            let pending = match self.chains.insertion(reader) {
                Some(insertion) if insertion.is_whole => continue,
                Some(insertion) if insertion.is_parallel_insertion => {
                    PendingRead::AroundParallelInsertions(tensor)
                }
                insertion => insertion
                    .and_then(|insertion| insertion.part)
                    .map_or(whole, PendingRead::Around),
            };
            self.timeline.path_to(tensor, user, |span, passage| match passage {
                _ if span.is_empty() => {}
                Passage::Once => reads.push((pending, span)),
                // An earlier iteration may have touched another part.
                Passage::Repeatedly => reads.push((whole, span)),
            });
            let step = &self.timeline.steps[user];
            let may_overlap =
                flow.operands[reader].has_other_write || !step.op.regions(ir).is_empty();
            if may_overlap && copied_before.is_none() {
                reads.push((PendingRead::Operand(reader), step.span));
            }
        }
        self.timeline.exposed_spans(tensor, |span| {
            reads.extend((!span.is_empty()).then_some((PendingRead::Buffer(tensor), span)));
        });
        reads.sort_unstable();
        reads.dedup_by(|(next_pending, next), (pending, kept)| {
            let continues = next_pending == pending && next.start <= kept.end + 1;
            if continues {
                kept.end = kept.end.max(next.end);
            }
            continues
        });
        for (pending, span) in reads.drain(..) {
            self.facts.sets.add_pending_read(tensor, span, pending);
        }
    }

    /// The op before which an operand gets a copy, if a parallel insertion in that op changes its tensor
    /// before it is read. Parallel insertions must be in place, so nothing else can give way.
    fn copied_before(&self, id: OperandId, ir: &Ir) -> Option<StepId> {
        let operand = &self.flow.operands[id];
        let change = self.chains.first_change(operand.tensor)?;
        let holder = self.timeline.parent(change)?;
        let is_copied = !operand.writes
            && change <= operand.step
            && self.timeline.parent(operand.step) == Some(holder)
            && !self.timeline.steps[holder].model?.can_hold_copies(ir);
        is_copied.then_some(holder)
    }

    /// A parallel insertion to a copy would be lost, so that write is never given one.
    fn is_always_copied(&self, id: OperandId, ir: &Ir) -> bool {
        (self.is_skipped && self.flow.operands[id].writes && !self.chains.is_parallel_insertion(id))
            || self.copied_before(id, ir).is_some()
            || self.writes_to_overlap(id, ir)
            || self.exposes_for_good(id, ir)
    }

    /// A write to one element of a view whose elements overlap would change others too.
    fn writes_to_overlap(&self, id: OperandId, ir: &Ir) -> bool {
        let operand = &self.flow.operands[id];
        let may_yield = |model: DynBufferizable| !model.must_be_in_place(ir, operand.at.index);
        operand.writes
            && self.chains.provenances[operand.tensor].may_overlap
            && self.timeline.steps[operand.step].model.is_some_and(may_yield)
    }

    /// Whether the op gives a buffer that may be in use at times that no span can tell.
    fn exposes_for_good(&self, id: OperandId, ir: &Ir) -> bool {
        self.flow.operands[id].aliases.iter().any(|&alias| {
            match self.timeline.exposures.get(&alias) {
                Some(Exposure::Stored) => true,
                Some(Exposure::Escapes) => self.timeline.is_repeated(alias, ir),
                Some(Exposure::Until(_)) | None => false,
            }
        })
    }

    pub(super) fn decide(&mut self, id: OperandId, ir: &Ir) {
        let is_decided = std::mem::replace(&mut self.decisions.is_decided[id], true);
        if is_decided || self.is_always_copied(id, ir) {
            return;
        }
        match self.conflict(id, ir) {
            Some(conflict) => self.decisions.conflicts.push((id, conflict)),
            None => self.put_in_place(id, ir),
        }
    }

    fn put_in_place(&mut self, id: OperandId, ir: &Ir) {
        let (operand, usage) = (&self.flow.operands[id], self.own_usage(id, ir));
        let sets = &mut self.facts.sets;
        self.decisions.is_in_place[id] = true;
        self.decisions.is_decided[id] = true;
        if operand.writes {
            sets.add_usage(operand.tensor, usage);
            sets.add_write(operand.tensor, self.timeline.steps[operand.step].span, id);
        }
        for &alias in &operand.aliases {
            sets.join(operand.tensor, alias);
        }
    }

    /// What using an operand in place adds to its set.
    fn own_usage(&self, id: OperandId, ir: &Ir) -> Usage {
        let operand = &self.flow.operands[id];
        let step = &self.timeline.steps[operand.step];
        let is_shared = self.chains.provenances[operand.tensor].parallel_depth
            < self.timeline.step_depth(operand.step);
        let is_written_in_parallel = operand.writes && is_shared;
        Usage {
            // Loops and functions may read what they wrote, under names that are in other sets.
            is_read: is_written_in_parallel
                && (step.op.is::<DynLoopLikeOpInterface>(ir)
                    || step.op.is::<DynCallOpInterface>(ir)),
            may_be_written: operand.writes,
            is_written_in_parallel,
            last_write: (operand.writes && step.model.is_some()).then_some(step.span.start),
            ..Usage::default()
        }
    }

    fn conflict(&mut self, id: OperandId, ir: &Ir) -> Option<Conflict> {
        let (operand, sets) = (&self.flow.operands[id], &self.facts.sets);
        if !operand.writes && operand.aliases.is_empty() {
            return None;
        }
        let members = operand.aliases.iter().chain([&operand.tensor]);
        let mut roots: SmallVec<[TensorId; 4]> = members.map(|&member| sets.root(member)).collect();
        roots.sort_unstable();
        roots.dedup();

        let usage =
            roots.iter().fold(self.own_usage(id, ir), |usage, &root| usage.or(sets.usage(root)));
        if !usage.may_be_written {
            return None;
        } else if usage.is_read_only {
            return Some(Conflict::ReadOnly);
        } else if usage.is_written_in_parallel && usage.is_read {
            return Some(Conflict::Race);
        }

        let clobbers = |write, pending| self.clobbers(write, pending, ir);
        let span = self.timeline.steps[operand.step].span;
        let mut written = roots.iter().filter(|_| operand.writes);
        if let Some(conflict) =
            written.find_map(|&root| sets.conflict_with_write(root, span, id, &clobbers))
        {
            return Some(Conflict::ReadAfterWrite(conflict));
        }
        let mut pairs = (1..roots.len()).flat_map(|b| (0..b).map(move |a| [a, b]));
        let (pair, conflict) = pairs.find_map(|pair| {
            let pair = pair.map(|index| roots[index]);
            let known = self.decisions.known_conflicts.get(&pair).copied();
            Some((pair, known.or_else(|| sets.conflict_between(pair[0], pair[1], &clobbers))?))
        })?;
        self.decisions.known_conflicts.insert(pair, conflict);
        Some(Conflict::ReadAfterWrite(conflict))
    }

    /// Whether a write destroys what is needed of the same set at the same time.
    fn clobbers(&self, write: OperandId, pending: PendingRead, ir: &Ir) -> bool {
        let (chains, written) = (&self.chains, self.flow.operands[write].tensor);
        let restores = |tensor| chains.restores(write, written, tensor);
        let is_harmless = match pending {
            PendingRead::Whole(tensor) => restores(tensor),
            PendingRead::Operand(reader) => {
                let read = self.flow.operands[reader].tensor;
                reader == write
                    || restores(read)
                    || self.is_elementwise(reader, write, ir)
                    || self.moves_one_element(reader, write, ir)
            }
            PendingRead::Around(part) => {
                chains.lies_in(written, part) || restores(chains.whole(part))
            }
            PendingRead::AroundParallelInsertions(shared) => {
                (written == shared && chains.is_parallel_insertion(write))
                    || chains.lies_in_parallel_insertion(written, shared)
            }
            PendingRead::Buffer(_) => false,
            PendingRead::Write(other) => {
                self.flow.operands[other].step == self.flow.operands[write].step
                    && [write, other].into_iter().all(|id| self.is_scratch(id, ir))
            }
        };
        !is_harmless
    }

    /// Whether nothing depends on what a write finds or leaves.
    fn is_scratch(&self, write: OperandId, ir: &Ir) -> bool {
        let operand = &self.flow.operands[write];
        !self.chains.provenances[operand.tensor].is_defined
            && !operand.aliases.is_empty()
            && operand.aliases.iter().all(|&alias| !self.facts.is_read[alias])
            && self.is_elementwise(write, write, ir)
    }

    /// Whether one op inserts `read` into `write`, and it is too small to overlap its new place in part.
    fn moves_one_element(&self, read: OperandId, write: OperandId, ir: &Ir) -> bool {
        let (read, write) = (&self.flow.operands[read], &self.flow.operands[write]);
        let model = self.timeline.steps[read.step].model.filter(|_| read.step == write.step);
        matches!(model.and_then(|model| model.subset(ir)),
            Some(Subset::Insertion { source, slice: Some(slice), .. })
                if source == read.at.index && has_one_element(&slice, ir))
    }

    fn is_elementwise(&self, read: OperandId, write: OperandId, ir: &Ir) -> bool {
        let (read, write) = (&self.flow.operands[read], &self.flow.operands[write]);
        let model = self.timeline.steps[read.step].model;
        read.step == write.step
            && self.chains.are_aligned(read.tensor, write.tensor)
            && model.is_some_and(|model| model.is_elementwise(ir, read.at.index, write.at.index))
    }
}

fn refusal(at: Use, conflict: Conflict, ir: &Ir) -> Error {
    let cause = match conflict {
        Conflict::ReadAfterWrite(_) | Conflict::Race => "cannot avoid RaW conflict",
        Conflict::ReadOnly => "would write to read-only buffer",
    };
    at.op.error(ir, format!("not bufferizable under the given constraints: {cause}"))
}
