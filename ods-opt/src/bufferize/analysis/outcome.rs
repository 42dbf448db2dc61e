//! After the decisions: finds the tensors with the same buffer, and lets each op have its last word.

use ods_runtime::prelude::*;

use super::Analysis;
use super::facts::{AliasSet, Facts};
use super::intervals::Span;
use super::sets::Usage;
use super::timeline::{StepId, TensorId};
use super::use_def::UseDefChains;
use crate::bufferize::{DynBufferizable, Options, Relation};

/// The decisions of the analysis, as one op sees them. Ops inside and before it have had their turn.
pub struct Outcome<'a> {
    facts: &'a mut Facts,
    chains: &'a UseDefChains,
    options: &'a Options,
    copies: &'a mut Vec<Use>,
    materializations: &'a mut Vec<(Use, Value)>,
    span: Span,
    has_cycles: bool,
    allows_new_loop_buffers: bool,
}

impl Outcome<'_> {
    /// What else is known.
    pub fn facts(&self) -> &Facts {
        self.facts
    }

    /// The settings of this run.
    pub fn options(&self) -> &Options {
        self.options
    }

    /// Whether a tensor is sure to have, in the same order, all elements of any buffer that it shares.
    pub fn is_entire(&self, value: Value) -> bool {
        self.facts.id(value).is_some_and(|id| self.chains.provenances[id].is_entire())
    }

    /// Whether several elements of a tensor may lie at one address, so that it must not be written to.
    pub fn may_overlap(&self, value: Value) -> bool {
        self.facts.id(value).is_some_and(|id| self.chains.provenances[id].may_overlap)
    }

    /// Whether a loop should hand another buffer to its next iteration, and not copy into the one it got.
    pub fn allows_new_loop_buffers(&self) -> bool {
        self.allows_new_loop_buffers
    }

    /// The alias set of a value; `None` unless it is a tensor.
    pub fn alias_set(&self, value: Value) -> Option<AliasSet> {
        self.facts.id(value).map(|id| AliasSet(self.facts.sets.root(id)))
    }

    /// Whether a set has a member that is defined outside the op.
    pub fn reaches_outside(&self, set: AliasSet) -> bool {
        self.facts.sets.first_definition(set.0) < self.span.start
    }

    /// Whether a set may be written to once the op has started, other than by the op itself.
    pub fn is_written(&self, set: AliasSet) -> bool {
        let last_write = self.facts.sets.usage(set.0).last_write;
        last_write.is_some_and(|start| start > self.span.start || self.has_cycles)
    }

    /// Whether a set may have memory that must not be written to.
    pub fn is_read_only(&self, set: AliasSet) -> bool {
        self.facts.sets.usage(set.0).is_read_only
    }

    /// Notes that a set that [is not written](Self::is_written) gets such memory from the op.
    pub fn mark_read_only(&mut self, set: AliasSet) {
        self.facts.sets.add_usage(set.0, Usage { is_read_only: true, ..Usage::default() });
    }

    /// Has an operand replaced by a copy.
    pub fn copy(&mut self, operand: Use) {
        self.copies.push(operand);
    }

    /// Has an operand copied into the buffer of `dest`, a builtin tensor of the same shape whose
    /// contents nothing needs by then. That comes after any [`Self::copy`] for the same op.
    pub fn copy_into(&mut self, operand: Use, dest: Value) {
        self.materializations.push((operand, dest));
    }
}

/// What the sources of a result say about the tensor whose buffer it has.
#[derive(Clone, Copy, Default)]
struct Candidate {
    tensor: TensorId,
    is_definite: bool,
    /// How many sources are equivalent to `tensor`.
    votes: usize,
}

impl Analysis<'_> {
    pub(super) fn conclude(&mut self, ir: &Ir) -> Result {
        // Where every write has its own copy, it does not matter what a buffer is shared with.
        let is_written =
            |id: usize| self.decisions.is_in_place[id] && self.flow.operands[id].writes;
        if self.options.copy_before_write && !(0..self.flow.operands.len()).any(is_written) {
            return Ok(());
        }
        let mut candidates = vec![Candidate::default(); self.timeline.tensors.len()];
        for position in 0..self.timeline.post_order.len() {
            let id = self.timeline.post_order[position];
            let step = &self.timeline.steps[id];
            let Some(model) = step.model else { continue };
            let mut outcome = Outcome {
                facts: &mut self.facts,
                chains: &self.chains,
                options: self.options,
                copies: &mut self.requested_copies,
                materializations: &mut self.materializations,
                span: step.span,
                has_cycles: self.timeline.has_cycles,
                allows_new_loop_buffers: self.options.allow_return_allocs_from_loops
                    || self.is_skipped,
            };
            model.resolve_conflicts(ir, &mut outcome)?;
            self.collect_candidates(id, model, &mut candidates, ir);
            self.find_equivalents(model, &candidates, ir);
        }
        Ok(())
    }

    /// Asks an op for its aliases again, now that more is known.
    fn collect_candidates(
        &self,
        step: StepId,
        model: DynBufferizable,
        candidates: &mut [Candidate],
        ir: &Ir,
    ) {
        let class = |tensor| self.facts.equivalents.root(tensor);
        for id in self.flow.operands_of(step) {
            let operand = &self.flow.operands[id];
            if operand.aliases.is_empty() || !self.decisions.is_in_place[id] {
                continue;
            }
            let aliases = model.aliases(ir, operand.at.index, &self.facts);
            for alias in aliases.iter().filter(|alias| alias.relation == Relation::Equivalent) {
                let Some(candidate) = self.facts.id(alias.value).map(|id| &mut candidates[id])
                else {
                    continue;
                };
                if alias.is_definite || candidate.votes == 0 {
                    candidate.tensor = operand.tensor;
                }
                candidate.is_definite |= alias.is_definite;
                candidate.votes += usize::from(class(candidate.tensor) == class(operand.tensor));
            }
        }
    }

    /// A result has the buffer of a definite alias, or else the one that all of its sources have.
    fn find_equivalents(&mut self, model: DynBufferizable, candidates: &[Candidate], ir: &Ir) {
        for &value in model.results(ir) {
            let Some(result) = self.facts.id(value) else {
                continue;
            };
            let Candidate { tensor, is_definite, votes } = candidates[result];
            let is_unanimous = votes > 0
                && votes == self.flow.sources[result].len()
                && self.flow.aliasing_results_of(result).is_empty();
            if is_definite || (is_unanimous && !model.allocates(ir, value)) {
                self.facts.equivalents.join(result, tensor);
            }
        }
    }
}
