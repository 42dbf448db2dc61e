//! What follows for a tensor from the operands that it may be an alias of.
//!
//! None of it depends on the decisions: a copy on the way only replaces memory by memory that is
//! disjoint from all else.

use ods_defs::shared::constant_int;
use ods_defs::tensor::Slice;
use ods_runtime::interfaces::Mixed;
use ods_runtime::prelude::*;
use rustc_hash::FxHashMap;

use super::flow::{Flow, OperandId, Source};
use super::timeline::{TensorId, Timeline};
use crate::bufferize::{Relation, Subset};

/// An index into [`Lineage::parts`].
type PartId = usize;

#[derive(Clone, Copy)]
pub(super) struct Descent {
    /// Whether it has contents that a write could destroy.
    pub is_defined: bool,
    /// The fewest parallel regions around an op that made or last wrote its buffer.
    pub parallel_depth: u32,
    /// The first tensor whose elements it is sure to have at the same indices.
    origin: TensorId,
    /// Whether it may be a part or a rearrangement of a buffer.
    may_be_view: bool,
    /// The innermost slice that it is sure to lie in.
    part: Option<PartId>,
}

/// An op that replaces a part of its destination.
#[derive(Clone, Copy)]
pub(super) struct Insertion {
    pub source: TensorId,
    /// `None` for the whole.
    part: Option<PartId>,
}

pub(super) struct Lineage {
    /// For each tensor.
    pub descents: Vec<Descent>,
    /// By the operand that is the destination.
    pub insertions: FxHashMap<OperandId, Insertion>,
    /// For each distinct slice of a tensor, the slice around it, which has a lower index.
    parts: Vec<Option<PartId>>,
}

impl Lineage {
    pub fn of(timeline: &Timeline, flow: &Flow, ir: &Ir) -> Self {
        let lineage = Self {
            descents: Vec::with_capacity(timeline.tensors.len()),
            insertions: FxHashMap::default(),
            parts: Vec::new(),
        };
        let mut tracer = Tracer {
            timeline,
            flow,
            ir,
            lineage,
            slices: FxHashMap::default(),
        };
        let mut is_twin = vec![false; timeline.tensors.len()];
        flow.twins
            .iter()
            .flatten()
            .for_each(|&twin| is_twin[twin] = true);
        for (tensor, is_twin) in is_twin.into_iter().enumerate() {
            let mut descent = tracer.descent(tensor);
            descent.may_be_view |= is_twin;
            tracer.lineage.descents.push(descent);
        }
        for operand in 0..flow.operands.len() {
            if let Some(insertion) = tracer.insertion(operand) {
                tracer.lineage.insertions.insert(operand, insertion);
            }
        }
        tracer.lineage
    }

    /// Whether two tensors of one shape have any shared element at the same index.
    pub fn are_aligned(&self, a: TensorId, b: TensorId) -> bool {
        let (a, b) = (self.descents[a], self.descents[b]);
        a.origin == b.origin || !(a.may_be_view || b.may_be_view)
    }

    /// Whether `tensor` has no memory of `dest` beyond the part that `insertion` replaces.
    pub fn lies_in(&self, tensor: TensorId, insertion: Insertion, dest: TensorId) -> bool {
        match insertion.part {
            Some(_) => {
                self.common_part(self.descents[tensor].part, insertion.part) == insertion.part
            }
            None => self.descents[tensor].origin == self.descents[dest].origin,
        }
    }

    fn common_part(&self, mut a: Option<PartId>, mut b: Option<PartId>) -> Option<PartId> {
        while a? != b? {
            let inner = if a > b { &mut a } else { &mut b };
            *inner = self.parts[(*inner)?];
        }
        a
    }
}

struct Tracer<'a> {
    timeline: &'a Timeline,
    flow: &'a Flow,
    ir: &'a Ir,
    lineage: Lineage,
    slices: FxHashMap<(TensorId, Slice), PartId>,
}

impl Tracer<'_> {
    fn descent(&mut self, id: TensorId) -> Descent {
        let (ir, tensor) = (self.ir, &self.timeline.tensors[id]);
        let model = self.timeline.steps[tensor.owner].model;
        let own = Descent {
            is_defined: model.is_none_or(|model| !model.is_undefined(ir, tensor.value)),
            parallel_depth: self.timeline.tensor_depth(id),
            origin: id,
            may_be_view: false,
            part: None,
        };
        let inherited = self.flow.sources[id]
            .iter()
            .map(|&source| self.inherit(source, id, own));
        let Some(mut descent) = inherited.reduce(|a, b| Descent {
            is_defined: a.is_defined || b.is_defined,
            parallel_depth: a.parallel_depth.min(b.parallel_depth),
            origin: if a.origin == b.origin { a.origin } else { id },
            may_be_view: a.may_be_view || b.may_be_view,
            part: self.lineage.common_part(a.part, b.part),
        }) else {
            return own;
        };
        let Some(model) = model else { return descent };
        descent.is_defined |= model.allocates(ir, tensor.value);
        if descent.may_be_view
            && descent.origin == id
            && let Some(Subset::Extraction { source, slice }) = model.subset(ir)
            && let Some(whole) = self.flow.operand_at(tensor.owner, source)
        {
            descent.part = self.part(self.flow.operands[whole].tensor, slice);
        }
        descent
    }

    /// What `heir` gets from one source, where `own` is what it would be without any.
    fn inherit(&self, source: Source, heir: TensorId, own: Descent) -> Descent {
        let operand = &self.flow.operands[source.operand];
        let Some(&parent) = self.lineage.descents.get(operand.tensor) else {
            // It comes along a backward branch.
            return Descent {
                may_be_view: true,
                parallel_depth: 0,
                ..own
            };
        };
        let rank = |tensor: TensorId| {
            self.timeline.tensors[tensor]
                .value
                .ty(self.ir)
                .rank(self.ir)
        };
        let keeps_indices = source.relation == Relation::Equivalent
            && rank(heir)
                .zip(rank(operand.tensor))
                .is_none_or(|(a, b)| a == b);
        Descent {
            is_defined: operand.writes || parent.is_defined,
            parallel_depth: if operand.writes {
                own.parallel_depth
            } else {
                parent.parallel_depth
            },
            origin: if keeps_indices { parent.origin } else { heir },
            may_be_view: parent.may_be_view || !keeps_indices,
            part: parent.part,
        }
    }

    fn insertion(&mut self, id: OperandId) -> Option<Insertion> {
        let operand = Some(&self.flow.operands[id]).filter(|operand| operand.writes)?;
        let subset = self.timeline.steps[operand.step].model?.subset(self.ir)?;
        let Subset::Insertion {
            source,
            dest,
            slice,
        } = subset
        else {
            return None;
        };
        let source = self
            .flow
            .operand_at(operand.step, source)
            .filter(|_| dest == operand.at.index)?;
        let part = match slice {
            Some(slice) => Some(self.part(operand.tensor, slice)?),
            None => None,
        };
        Some(Insertion {
            source: self.flow.operands[source].tensor,
            part,
        })
    }

    fn part(&mut self, whole: TensorId, mut slice: Slice) -> Option<PartId> {
        let outer = self.lineage.descents.get(whole)?.part;
        for entry in [&mut slice.offsets, &mut slice.sizes, &mut slice.strides]
            .into_iter()
            .flatten()
        {
            if let Some(number) = entry
                .as_dynamic()
                .and_then(|value| constant_int(value, self.ir))
            {
                *entry = Mixed::Static(number);
            }
        }
        let parts = &mut self.lineage.parts;
        Some(*self.slices.entry((whole, slice)).or_insert_with(|| {
            parts.push(outer);
            parts.len() - 1
        }))
    }
}
