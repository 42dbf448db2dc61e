//! What an op may ask while it answers the analysis.

use std::borrow::Cow;

use ods_runtime::prelude::*;
use rustc_hash::FxHashMap;

use super::calls::Calls;
use super::equivalence_classes::EquivalenceClasses;
use super::sets::AliasSets;
use super::summary::Summary;
use super::timeline::{TensorId, Timeline};

/// What the analysis has found so far. The default knows nothing, and assumes the worst.
#[derive(Default)]
pub struct Facts {
    ids: FxHashMap<Value, TensorId>,
    /// The same for the buffers that ops may give for tensors.
    buffer_ids: FxHashMap<Value, TensorId>,
    /// For each tensor.
    pub(super) is_read: Vec<bool>,
    pub(super) sets: AliasSets,
    pub(super) equivalents: EquivalenceClasses,
    pub(super) calls: Calls,
}

/// Equal for any two tensors that may share memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct AliasSet(pub(super) TensorId);

impl Facts {
    pub(super) fn new(timeline: &Timeline, calls: Calls) -> Self {
        let tensors = &timeline.tensors;
        let mut ids: FxHashMap<_, _> = tensors.iter().map(|tensor| tensor.value).zip(0..).collect();
        let buffers = timeline.exposures.keys().map(|&id| tensors[id].value);
        Self {
            buffer_ids: buffers.filter_map(|buffer| ids.remove_entry(&buffer)).collect(),
            ids,
            is_read: vec![false; tensors.len()],
            sets: AliasSets::new(timeline),
            equivalents: EquivalenceClasses::new(tensors.len()),
            calls,
        }
    }

    pub(super) fn id(&self, value: Value) -> Option<TensorId> {
        self.ids.get(&value).copied()
    }

    /// The id of a value that an op names as an alias, which may be a buffer.
    pub(super) fn alias_id(&self, value: Value) -> Option<TensorId> {
        self.id(value).or_else(|| self.buffer_ids.get(&value).copied())
    }

    /// Whether anything needs the contents of a result or block argument of the op that asks.
    pub fn is_read(&self, value: Value) -> bool {
        self.id(value).is_none_or(|id| self.is_read[id])
    }

    /// Whether two tensors are known to get the same buffer. That is found out after the decisions,
    /// inner ops first, and each op is then asked for its aliases again.
    pub fn are_equivalent(&self, a: Value, b: Value) -> bool {
        let class = |value| self.id(value).map(|id| self.equivalents.root(id));
        a == b || class(a).is_some_and(|class_of_a| class(b) == Some(class_of_a))
    }

    /// What the function that `call` calls does with its tensors. If that is not known, it is the worst.
    pub fn callee(&self, call: Op, ir: &Ir) -> Cow<'_, Summary> {
        let worst = || {
            let outputs: Types = call.result_types(ir).collect();
            Cow::Owned(Summary::worst(call.operands(ir).len(), &outputs, ir))
        };
        self.calls.summary_for(call).map_or_else(worst, Cow::Borrowed)
    }
}
