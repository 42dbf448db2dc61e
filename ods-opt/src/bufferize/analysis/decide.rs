//! Decides whether an operand is used in place.
//!
//! It is, if afterwards no set has a write that harms a need, a write to read-only memory, or a write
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
use super::sets::{Clash, Need, Usage};
use super::timeline::{Passage, StepId, TensorId};
use crate::bufferize::DynBufferizable;

/// Why an operand cannot be used in place.
#[derive(Clone, Copy)]
pub(super) enum Conflict {
    Clash(Clash),
    ReadOnly,
    Race,
}

pub(super) struct Decisions {
    /// For each operand.
    pub is_in_place: Vec<bool>,
    is_decided: Vec<bool>,
    /// The operands that lost, in the order of the decisions.
    pub conflicts: Vec<(OperandId, Conflict)>,
    /// Roots whose sets cannot be joined. As sets only grow, that stays so.
    rivals: FxHashMap<[TensorId; 2], Clash>,
}

impl Decisions {
    pub fn new(flow: &Flow) -> Self {
        Self {
            is_in_place: vec![false; flow.operands.len()],
            is_decided: vec![false; flow.operands.len()],
            conflicts: Vec::new(),
            rivals: FxHashMap::default(),
        }
    }
}

impl Analysis<'_> {
    /// Enters each tensor's needs, and then what leaves no choice.
    pub(super) fn seed_sets(&mut self, ir: &Ir) -> Result {
        let mut needs = Vec::new();
        for id in 0..self.timeline.tensors.len() {
            let usage = Usage {
                is_read: self.facts.is_read[id],
                is_read_only: !self.is_writable(id, ir),
                escapes: matches!(self.timeline.exposures.get(&id), Some(Exposure::Escapes)),
                ..Usage::default()
            };
            self.facts.sets.add_usage(id, usage);
            if self.lineage.descents[id].is_defined || self.timeline.exposures.contains_key(&id) {
                self.add_needs(id, &mut needs, ir);
            }
            // No set has a write yet, so nothing can stand in the way.
            self.flow.twins_of(id).iter().for_each(|&twin| self.facts.sets.join(id, twin));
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
        let insists = model.is_some_and(|model| model.must_be_in_place(ir, operand.at.index));
        passes_unranked || (insists && !self.is_always_copied(id, ir))
    }

    pub(super) fn is_writable(&self, id: TensorId, ir: &Ir) -> bool {
        let tensor = &self.timeline.tensors[id];
        let model = self.timeline.steps[tensor.owner].model;
        model.is_some_and(|model| model.is_writable(ir, tensor.value, &self.facts))
    }

    /// `needs` is scratch space.
    fn add_needs(&mut self, tensor: TensorId, needs: &mut Vec<(Need, Span)>, ir: &Ir) {
        let (flow, whole) = (&self.flow, Need::Whole(tensor));
        for &reader in &flow.readers[tensor] {
            let copied_before = self.copied_before(reader, ir);
            let user = copied_before.unwrap_or(flow.operands[reader].step);
            let need = match self.lineage.insertion(reader) {
                Some(insertion) if insertion.is_whole => continue,
                Some(insertion) if insertion.is_contribution => Need::Uncontributed(tensor),
                insertion => {
                    insertion.and_then(|insertion| insertion.part).map_or(whole, Need::Around)
                }
            };
            self.timeline.path_to(tensor, user, |span, passage| match passage {
                _ if span.is_empty() => {}
                Passage::Once => needs.push((need, span)),
                // An earlier round may have touched another part.
                Passage::Repeatedly => needs.push((whole, span)),
            });
            let step = &self.timeline.steps[user];
            let may_overlap = flow.operands[reader].has_rival || !step.op.regions(ir).is_empty();
            if may_overlap && copied_before.is_none() {
                needs.push((Need::Operand(reader), step.span));
            }
        }
        self.timeline.exposed_spans(tensor, |span| {
            needs.extend((!span.is_empty()).then_some((Need::Buffer(tensor), span)));
        });
        needs.sort_unstable();
        needs.dedup_by(|(next_need, next), (need, kept)| {
            let continues = next_need == need && next.start <= kept.end + 1;
            if continues {
                kept.end = kept.end.max(next.end);
            }
            continues
        });
        for (need, span) in needs.drain(..) {
            self.facts.sets.add_need(tensor, span, need);
        }
    }

    /// The op before which an operand gets a copy, if a contribution in that op changes its tensor
    /// before it is read. Contributions must be in place, so nothing else can give way.
    fn copied_before(&self, id: OperandId, ir: &Ir) -> Option<StepId> {
        let operand = &self.flow.operands[id];
        let change = self.lineage.first_change(operand.tensor)?;
        let holder = self.timeline.parent(change)?;
        let is_copied = !operand.writes
            && change <= operand.step
            && self.timeline.parent(operand.step) == Some(holder)
            && !self.timeline.steps[holder].model?.can_hold_copies(ir);
        is_copied.then_some(holder)
    }

    /// A contribution to a copy would be lost, so that write is never given one.
    fn is_always_copied(&self, id: OperandId, ir: &Ir) -> bool {
        (self.is_skipped && self.flow.operands[id].writes && !self.lineage.is_contribution(id))
            || self.copied_before(id, ir).is_some()
            || self.writes_to_overlap(id, ir)
            || self.exposes_for_good(id, ir)
    }

    /// A write to one element of a view whose elements overlap would change others too.
    fn writes_to_overlap(&self, id: OperandId, ir: &Ir) -> bool {
        let operand = &self.flow.operands[id];
        let may_yield = |model: DynBufferizable| !model.must_be_in_place(ir, operand.at.index);
        operand.writes
            && self.lineage.descents[operand.tensor].may_overlap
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
        let is_shared = self.lineage.descents[operand.tensor].parallel_depth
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

        let harms = |write, need| self.harms(write, need, ir);
        let span = self.timeline.steps[operand.step].span;
        let mut written = roots.iter().filter(|_| operand.writes);
        if let Some(clash) = written.find_map(|&root| sets.clash_with_write(root, span, id, &harms))
        {
            return Some(Conflict::Clash(clash));
        }
        let mut pairs = (1..roots.len()).flat_map(|b| (0..b).map(move |a| [a, b]));
        let (pair, clash) = pairs.find_map(|pair| {
            let pair = pair.map(|index| roots[index]);
            let known = self.decisions.rivals.get(&pair).copied();
            Some((pair, known.or_else(|| sets.clash_between(pair[0], pair[1], &harms))?))
        })?;
        self.decisions.rivals.insert(pair, clash);
        Some(Conflict::Clash(clash))
    }

    /// Whether a write destroys what is needed of the same set at the same time.
    fn harms(&self, write: OperandId, need: Need, ir: &Ir) -> bool {
        let (lineage, written) = (&self.lineage, self.flow.operands[write].tensor);
        let restores = |tensor| lineage.restores(write, written, tensor);
        let is_harmless = match need {
            Need::Whole(tensor) => restores(tensor),
            Need::Operand(reader) => {
                let read = self.flow.operands[reader].tensor;
                reader == write || restores(read) || self.is_elementwise(reader, write, ir)
            }
            Need::Around(part) => lineage.lies_in(written, part) || restores(lineage.whole(part)),
            Need::Uncontributed(shared) => {
                (written == shared && lineage.is_contribution(write))
                    || lineage.lies_in_contribution(written, shared)
            }
            Need::Buffer(_) => false,
            Need::Write(other) => {
                self.flow.operands[other].step == self.flow.operands[write].step
                    && [write, other].into_iter().all(|id| self.is_scratch(id, ir))
            }
        };
        !is_harmless
    }

    /// Whether nothing depends on what a write finds or leaves.
    fn is_scratch(&self, write: OperandId, ir: &Ir) -> bool {
        let operand = &self.flow.operands[write];
        !self.lineage.descents[operand.tensor].is_defined
            && !operand.aliases.is_empty()
            && operand.aliases.iter().all(|&alias| !self.facts.is_read[alias])
            && self.is_elementwise(write, write, ir)
    }

    fn is_elementwise(&self, read: OperandId, write: OperandId, ir: &Ir) -> bool {
        let (read, write) = (&self.flow.operands[read], &self.flow.operands[write]);
        let model = self.timeline.steps[read.step].model;
        read.step == write.step
            && self.lineage.are_aligned(read.tensor, write.tensor)
            && model.is_some_and(|model| model.is_elementwise(ir, read.at.index, write.at.index))
    }
}

fn refusal(at: Use, conflict: Conflict, ir: &Ir) -> Error {
    let cause = match conflict {
        Conflict::Clash(_) | Conflict::Race => "cannot avoid RaW conflict",
        Conflict::ReadOnly => "would write to read-only buffer",
    };
    at.op.error(ir, format!("not bufferizable under the given constraints: {cause}"))
}
