//! What follows for a tensor from the operands that it may be an alias of.
//!
//! None of it depends on the decisions: a copy on the way only replaces memory by memory that is
//! disjoint from all else.

use ods_defs::shared::constant_entry;
use ods_defs::tensor::Slice;
use ods_runtime::interfaces::Mixed;
use ods_runtime::prelude::*;
use rustc_hash::FxHashMap;

use super::flow::{Flow, OperandId, Source};
use super::timeline::{Step, StepId, TensorId, Timeline};
use crate::bufferize::alias::may_repeat_elements;
use crate::bufferize::{Relation, Subset};

/// An index into [`UseDefChains::parts`].
pub(super) type PartId = usize;

/// Slices of slices are told apart to this depth, which bounds the pending reads that a write must pass.
const MAX_PART_DEPTH: usize = 32;

#[derive(Clone, Copy)]
pub(super) struct Provenance {
    /// Whether it has contents that a write could destroy.
    pub is_defined: bool,
    /// The fewest parallel regions around an op that made or last wrote its buffer.
    pub parallel_depth: u32,
    /// Whether several of its elements may lie at one address, as under a stride of 0.
    pub may_overlap: bool,
    /// The first tensor whose elements it is sure to have at the same indices.
    origin: TensorId,
    /// Whether it may be a part or a rearrangement of a buffer.
    may_be_view: bool,
    /// The innermost slice that it is sure to lie in.
    part: Option<PartId>,
    /// Whether it may be less than all of that slice, or else of the buffer, or in another order.
    is_rearranged: bool,
}

impl Provenance {
    /// Whether it has, in the same order, all elements of any buffer that it shares.
    pub fn is_entire(self) -> bool {
        self.part.is_none() && !self.is_rearranged
    }
}

/// A distinct slice of a tensor.
struct Part {
    whole: TensorId,
    /// The slice that `whole` lies in, which has a lower index.
    outer: Option<PartId>,
    is_inserted_in_parallel: bool,
}

/// An op that replaces a part of its destination.
#[derive(Clone, Copy)]
pub(super) struct Insertion {
    source: TensorId,
    /// `None` for the whole, and for a slice that is too deep.
    pub part: Option<PartId>,
    /// Whether it replaces each element by the one of the source at the same index.
    pub is_whole: bool,
    /// Whether it gives no new tensor, but adds to the result of an op around it.
    pub is_parallel_insertion: bool,
}

pub(super) struct UseDefChains {
    /// For each tensor.
    pub provenances: Vec<Provenance>,
    /// By the operand that is the destination.
    insertions: FxHashMap<OperandId, Insertion>,
    parts: Vec<Part>,
    /// The first parallel insertion that changes each shared tensor.
    first_changes: FxHashMap<TensorId, StepId>,
}

impl UseDefChains {
    pub fn of(timeline: &Timeline, flow: &Flow, ir: &Ir) -> Self {
        let chains = Self {
            provenances: Vec::with_capacity(timeline.tensors.len()),
            insertions: FxHashMap::default(),
            parts: Vec::new(),
            first_changes: FxHashMap::default(),
        };
        let has_overlaps =
            timeline.has_cycles && timeline.steps.iter().any(|step| makes_overlap(step, ir));
        let slices = FxHashMap::default();
        let mut tracer = Tracer { timeline, flow, ir, chains, slices, has_overlaps };
        for tensor in 0..timeline.tensors.len() {
            let mut provenance = tracer.provenance(tensor);
            provenance.may_be_view |= !flow.aliasing_results_of(tensor).is_empty();
            tracer.chains.provenances.push(provenance);
        }
        for operand in 0..flow.operands.len() {
            if let Some(insertion) = tracer.insertion(operand) {
                tracer.chains.insertions.insert(operand, insertion);
            }
        }
        tracer.chains
    }

    /// Whether two tensors of one shape have any shared element at the same index.
    pub fn are_aligned(&self, a: TensorId, b: TensorId) -> bool {
        let (a, b) = (self.provenances[a], self.provenances[b]);
        a.origin == b.origin || !(a.may_be_view || b.may_be_view)
    }

    /// The insertion whose destination this operand is.
    pub fn insertion(&self, dest: OperandId) -> Option<Insertion> {
        self.insertions.get(&dest).copied()
    }

    pub fn is_parallel_insertion(&self, dest: OperandId) -> bool {
        self.insertion(dest).is_some_and(|insertion| insertion.is_parallel_insertion)
    }

    pub fn first_change(&self, shared: TensorId) -> Option<StepId> {
        self.first_changes.get(&shared).copied()
    }

    pub fn whole(&self, part: PartId) -> TensorId {
        self.parts[part].whole
    }

    /// Whether `write`, a use of `dest`, puts `tensor` back where it came from.
    pub fn restores(&self, write: OperandId, dest: TensorId, tensor: TensorId) -> bool {
        let provenance = self.provenances[tensor];
        let insertion = self.insertion(write).filter(|insertion| insertion.source == tensor);
        insertion.is_some_and(|insertion| {
            let is_same_part = insertion.part.is_some() && insertion.part == provenance.part;
            (is_same_part && !provenance.is_rearranged)
                || (insertion.is_whole && provenance.origin == self.provenances[dest].origin)
        })
    }

    /// Whether `tensor` has no memory of the whole beyond `part`.
    pub fn lies_in(&self, tensor: TensorId, part: PartId) -> bool {
        self.parts_around(tensor).any(|around| around == part)
    }

    /// Whether `tensor` lies in a part of `shared` that a parallel insertion replaces.
    pub fn lies_in_parallel_insertion(&self, tensor: TensorId, shared: TensorId) -> bool {
        let mut parts = self.parts_around(tensor).map(|part| &self.parts[part]);
        parts.any(|part| part.whole == shared && part.is_inserted_in_parallel)
    }

    fn parts_around(&self, tensor: TensorId) -> impl Iterator<Item = PartId> {
        std::iter::successors(self.provenances[tensor].part, |&part| self.parts[part].outer)
    }

    fn common_part(&self, mut a: Option<PartId>, mut b: Option<PartId>) -> Option<PartId> {
        while a? != b? {
            let inner = if a > b { &mut a } else { &mut b };
            *inner = self.parts[(*inner)?].outer;
        }
        a
    }
}

struct Tracer<'a> {
    timeline: &'a Timeline,
    flow: &'a Flow,
    ir: &'a Ir,
    chains: UseDefChains,
    slices: FxHashMap<(TensorId, Slice), PartId>,
    /// Whether a backward branch may bring a view whose elements overlap.
    has_overlaps: bool,
}

impl Tracer<'_> {
    fn provenance(&mut self, id: TensorId) -> Provenance {
        let (ir, tensor) = (self.ir, &self.timeline.tensors[id]);
        let model = self.timeline.steps[tensor.owner].model;
        let is_opaque = model.is_none() && !self.flow.operands_of(tensor.owner).is_empty();
        let own = Provenance {
            is_defined: model.is_none_or(|model| !model.is_undefined(ir, tensor.value)),
            parallel_depth: self.timeline.tensor_depth(id),
            may_overlap: false,
            origin: id,
            may_be_view: is_opaque,
            part: None,
            is_rearranged: is_opaque,
        };
        let inherited = self.flow.sources[id].iter().map(|&source| self.inherit(source, id, own));
        let inherited = inherited.chain(self.inherit_from_aliasing_results(id, own));
        let Some(mut provenance) = inherited.reduce(|a, b| Provenance {
            is_defined: a.is_defined || b.is_defined,
            parallel_depth: a.parallel_depth.min(b.parallel_depth),
            may_overlap: a.may_overlap || b.may_overlap,
            origin: if a.origin == b.origin { a.origin } else { id },
            may_be_view: a.may_be_view || b.may_be_view,
            part: self.chains.common_part(a.part, b.part),
            is_rearranged: a.is_rearranged || b.is_rearranged || a.part != b.part,
        }) else {
            return own;
        };
        let Some(model) = model else { return provenance };
        provenance.is_defined |= model.allocates(ir, tensor.value);
        provenance.may_overlap |=
            provenance.may_be_view && makes_overlap(&self.timeline.steps[tensor.owner], ir);
        if provenance.may_be_view
            && provenance.origin == id
            && let Some(Subset::Extraction { source, slice }) = model.subset(ir)
            && let Some(whole) = self.flow.operand_at(tensor.owner, source)
            && let Some(part) = self.part(self.flow.operands[whole].tensor, slice)
        {
            provenance.part = Some(part);
            provenance.is_rearranged = false;
        }
        provenance
    }

    /// What `alias` gets from one source, where `own` is what it would be without any.
    fn inherit(&self, source: Source, alias: TensorId, own: Provenance) -> Provenance {
        let operand = &self.flow.operands[source.operand];
        let Some(&parent) = self.chains.provenances.get(operand.tensor) else {
            // It comes along a backward branch.
            let view = Provenance { may_be_view: true, is_rearranged: true, ..own };
            return Provenance { parallel_depth: 0, may_overlap: self.has_overlaps, ..view };
        };
        let rank = |tensor: TensorId| self.timeline.tensors[tensor].value.ty(self.ir).rank(self.ir);
        let keeps_indices = source.relation == Relation::Equivalent
            && rank(alias).zip(rank(operand.tensor)).is_none_or(|(a, b)| a == b);
        Provenance {
            is_defined: operand.writes || parent.is_defined,
            parallel_depth: if operand.writes { own.parallel_depth } else { parent.parallel_depth },
            may_overlap: parent.may_overlap && !operand.writes,
            origin: if keeps_indices { parent.origin } else { alias },
            may_be_view: parent.may_be_view || !keeps_indices,
            part: parent.part,
            is_rearranged: parent.is_rearranged || source.relation == Relation::Unknown,
        }
    }

    /// Unless it is sure of its buffer, `alias` may be a view of whatever an earlier aliasing result may be.
    fn inherit_from_aliasing_results(
        &self,
        alias: TensorId,
        own: Provenance,
    ) -> impl Iterator<Item = Provenance> {
        let is_sure = self.flow.sources[alias].iter().any(|source| source.is_definite);
        let aliasing_results = self
            .flow
            .aliasing_results_of(alias)
            .iter()
            .filter(move |&&other| other < alias && !is_sure);
        aliasing_results.map(move |&other| {
            let Provenance { parallel_depth, part, may_overlap, .. } =
                self.chains.provenances[other];
            let view = Provenance { may_be_view: true, is_rearranged: true, ..own };
            Provenance { parallel_depth, part, may_overlap, ..view }
        })
    }

    fn insertion(&mut self, id: OperandId) -> Option<Insertion> {
        let operand = Some(&self.flow.operands[id]).filter(|operand| operand.writes)?;
        let subset = self.timeline.steps[operand.step].model?.subset(self.ir)?;
        let Subset::Insertion { source, dest, slice } = subset else {
            return None;
        };
        let source =
            self.flow.operand_at(operand.step, source).filter(|_| dest == operand.at.index)?;
        let is_parallel_insertion = operand.at.op.results(self.ir).is_empty();
        let source = self.flow.operands[source].tensor;
        // A source with the indices of the destination fits into it in only one way.
        let [source_origin, origin] =
            [source, operand.tensor].map(|it| self.chains.provenances[it].origin);
        let is_whole = slice.as_ref().is_none_or(|slice| {
            let is_unit = |&stride: &Mixed| constant_entry(stride, self.ir) == Some(1);
            source_origin == origin && slice.strides.iter().all(is_unit)
        });
        let is_idle = is_whole && source == operand.tensor;
        let part = slice.and_then(|slice| self.part(operand.tensor, slice));
        if let Some(part) = part {
            self.chains.parts[part].is_inserted_in_parallel |= is_parallel_insertion;
        }
        if is_parallel_insertion && !is_idle {
            let first = self.chains.first_changes.entry(operand.tensor).or_insert(operand.step);
            *first = operand.step.min(*first);
        }
        Some(Insertion { source, part, is_whole, is_parallel_insertion })
    }

    fn part(&mut self, whole: TensorId, mut slice: Slice) -> Option<PartId> {
        let outer = self.chains.provenances.get(whole)?.part;
        if self.chains.parts_around(whole).count() == MAX_PART_DEPTH {
            return None;
        }
        for entry in
            [&mut slice.offsets, &mut slice.sizes, &mut slice.strides].into_iter().flatten()
        {
            if let Some(number) = constant_entry(*entry, self.ir) {
                *entry = Mixed::Static(number);
            }
        }
        let parts = &mut self.chains.parts;
        Some(*self.slices.entry((whole, slice)).or_insert_with(|| {
            parts.push(Part { whole, outer, is_inserted_in_parallel: false });
            parts.len() - 1
        }))
    }
}

/// Whether the op extracts a slice that may name one element several times.
fn makes_overlap(step: &Step, ir: &Ir) -> bool {
    let subset = step.model.and_then(|model| model.subset(ir));
    matches!(subset, Some(Subset::Extraction { slice, .. }) if may_repeat_elements(&slice, ir))
}
