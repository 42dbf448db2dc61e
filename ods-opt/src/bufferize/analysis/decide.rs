//! Decides whether an operand is used in place.
//!
//! It is, if afterwards no set has a write that harms a need, a write to read-only memory, or a write
//! to memory that parallel runs share and read.

use ods_runtime::prelude::*;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::Analysis;
use super::flow::{Flow, OperandId};
use super::intervals::Span;
use super::sets::{Clash, Need, Usage};
use super::timeline::{Passage, TensorId};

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
    /// The operands that lost, in the order of the decisions.
    pub conflicts: Vec<(OperandId, Conflict)>,
    /// Roots whose sets cannot be joined. As sets only grow, that stays so.
    rivals: FxHashMap<[TensorId; 2], Clash>,
}

impl Decisions {
    pub fn new(flow: &Flow) -> Self {
        Self {
            is_in_place: vec![false; flow.operands.len()],
            conflicts: Vec::new(),
            rivals: FxHashMap::default(),
        }
    }
}

impl Analysis<'_> {
    /// Enters each tensor's needs, and then what leaves no choice.
    pub(super) fn seed_sets(&mut self, ir: &Ir) -> Result {
        let mut spans = Vec::new();
        for id in 0..self.timeline.tensors.len() {
            let usage = Usage {
                is_read: self.facts.is_read[id],
                is_read_only: !self.is_writable(id, ir),
                ..Usage::default()
            };
            self.facts.sets.add_usage(id, usage);
            if self.lineage.descents[id].is_defined && !self.is_skipped {
                self.add_needs(id, &mut spans, ir);
            }
        }
        // No set has a write yet, so nothing can stand in the way.
        for &[a, b] in &self.flow.twins {
            self.facts.sets.join(a, b);
        }
        for id in (0..self.flow.operands.len()).rev() {
            let operand = &self.flow.operands[id];
            let (at, model) = (operand.at, self.timeline.steps[operand.step].model);
            if model.is_some_and(|model| model.must_be_in_place(ir, at.index)) {
                if let Some(conflict) = self.conflict(id, ir).filter(|_| !self.is_skipped) {
                    return Err(refusal(at, conflict, ir));
                }
                self.put_in_place(id);
            }
        }
        Ok(())
    }

    pub(super) fn is_writable(&self, id: TensorId, ir: &Ir) -> bool {
        let tensor = &self.timeline.tensors[id];
        let model = self.timeline.steps[tensor.owner].model;
        model.is_some_and(|model| model.is_writable(ir, tensor.value, &self.facts))
    }

    /// `spans` is scratch space.
    fn add_needs(&mut self, tensor: TensorId, spans: &mut Vec<Span>, ir: &Ir) {
        let (flow, sets) = (&self.flow, &mut self.facts.sets);
        for &reader in &flow.readers[tensor] {
            let user = flow.operands[reader].step;
            let is_insertion =
                flow.operands[reader].writes && self.lineage.insertions.contains_key(&reader);
            self.timeline
                .path_to(tensor, user, |span, passage| match passage {
                    _ if span.is_empty() => {}
                    // An earlier round may have touched another part.
                    Passage::Once if is_insertion => {
                        sets.add_need(tensor, span, Need::Remainder(reader))
                    }
                    _ => spans.push(span),
                });
            let step = &self.timeline.steps[user];
            let other_writes = |other: OperandId| other != reader && flow.operands[other].writes;
            if !step.op.regions(ir).is_empty() || flow.operands_of(user).any(other_writes) {
                sets.add_need(tensor, step.span, Need::Operand(reader));
            }
        }
        spans.sort_unstable();
        spans.dedup_by(|next, kept| {
            let touches = next.start <= kept.end + 1;
            if touches {
                kept.end = kept.end.max(next.end);
            }
            touches
        });
        for span in spans.drain(..) {
            sets.add_need(tensor, span, Need::Whole(tensor));
        }
    }

    pub(super) fn decide(&mut self, id: OperandId, ir: &Ir) {
        if self.decisions.is_in_place[id] || (self.is_skipped && self.flow.operands[id].writes) {
            return;
        }
        match self.conflict(id, ir).filter(|_| !self.is_skipped) {
            Some(conflict) => self.decisions.conflicts.push((id, conflict)),
            None => self.put_in_place(id),
        }
    }

    fn put_in_place(&mut self, id: OperandId) {
        let (operand, usage) = (&self.flow.operands[id], self.own_usage(id));
        let sets = &mut self.facts.sets;
        self.decisions.is_in_place[id] = true;
        if operand.writes {
            sets.add_usage(operand.tensor, usage);
            sets.add_write(operand.tensor, self.timeline.steps[operand.step].span, id);
        }
        for &alias in &operand.aliases {
            sets.join(operand.tensor, alias);
        }
    }

    /// What using an operand in place adds to its set.
    fn own_usage(&self, id: OperandId) -> Usage {
        let operand = &self.flow.operands[id];
        let step = &self.timeline.steps[operand.step];
        let is_shared = self.lineage.descents[operand.tensor].parallel_depth
            < self.timeline.step_depth(operand.step);
        Usage {
            may_be_written: operand.writes,
            is_written_in_parallel: operand.writes && is_shared,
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

        let usage = roots.iter().fold(self.own_usage(id), |usage, &root| {
            usage.or(sets.usage(root))
        });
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
            Some((
                pair,
                known.or_else(|| sets.clash_between(pair[0], pair[1], &harms))?,
            ))
        })?;
        self.decisions.rivals.insert(pair, clash);
        Some(Conflict::Clash(clash))
    }

    /// Whether a write destroys what is needed of the same set at the same time.
    fn harms(&self, write: OperandId, need: Need, ir: &Ir) -> bool {
        let is_harmless = match need {
            Need::Whole(tensor) => self.leaves_intact(write, tensor, ir),
            Need::Operand(reader) => {
                reader == write
                    || self.leaves_intact(write, self.flow.operands[reader].tensor, ir)
                    || self.is_elementwise(reader, write, ir)
            }
            Need::Remainder(dest) => {
                self.leaves_intact(write, self.flow.operands[dest].tensor, ir)
                    || self.is_replaced(write, dest, ir)
            }
        };
        !is_harmless
    }

    /// Whether `write` puts `tensor` back where it came from, or is a contribution to it.
    fn leaves_intact(&self, write: OperandId, tensor: TensorId, ir: &Ir) -> bool {
        let dest = self.flow.operands[write].tensor;
        self.lineage
            .insertions
            .get(&write)
            .is_some_and(|&insertion| {
                let restores =
                    insertion.source == tensor && self.lineage.lies_in(tensor, insertion, dest);
                restores || (dest == tensor && self.is_contribution(write, ir))
            })
    }

    /// Whether an insertion gives no new tensor, but adds to the result of an op around it.
    fn is_contribution(&self, dest: OperandId, ir: &Ir) -> bool {
        self.flow.operands[dest].at.op.results(ir).is_empty()
    }

    /// Whether `write` touches only what the insertion into `dest`, or one that goes with it, replaces.
    fn is_replaced(&self, write: OperandId, dest: OperandId, ir: &Ir) -> bool {
        let (written, whole) = (
            self.flow.operands[write].tensor,
            self.flow.operands[dest].tensor,
        );
        let replaces = |dest: OperandId| {
            let insertion = self.lineage.insertions.get(&dest);
            insertion.is_some_and(|&insertion| self.lineage.lies_in(written, insertion, whole))
        };
        let mut others = self.flow.readers[whole].iter();
        replaces(dest)
            || (self.is_contribution(dest, ir)
                && others.any(|&other| self.is_contribution(other, ir) && replaces(other)))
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
    at.op.error(
        ir,
        format!("not bufferizable under the given constraints: {cause}"),
    )
}
