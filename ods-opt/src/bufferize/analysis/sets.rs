//! Sets of tensors that may share memory, each with a summary of its reads and writes.
//!
//! Joining two sets joins their summaries. To compare two sets, only the lighter one is gone through.

use super::equivalence_classes::EquivalenceClasses;
use super::flow::OperandId;
use super::intervals::{Forest, Span, Tree};
use super::timeline::{TensorId, Timeline};
use super::use_def::PartId;

/// Why a tensor must keep its contents during a span.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum PendingRead {
    /// Something will read it.
    Whole(TensorId),
    /// This operand's op is running.
    Operand(OperandId),
    /// An insertion will replace this part of a tensor, and keep the rest.
    Around(PartId),
    /// The runs of a parallel region will each replace their parts of it, and keep the rest.
    AroundParallelInsertions(TensorId),
    /// This operand is being written to.
    Write(OperandId),
    /// This buffer of a tensor is in use.
    Buffer(TensorId),
}

/// What is true of some member of a set.
#[derive(Clone, Copy, Default)]
pub(super) struct Usage {
    pub is_read: bool,
    pub is_read_only: bool,
    /// Ops that stay on tensors count as writing.
    pub may_be_written: bool,
    /// Whether the runs of a parallel region write to what they share.
    pub is_written_in_parallel: bool,
    /// Whether its buffer is handed on, and so may be in use after the function has returned.
    pub escapes: bool,
    /// When the last write by an op with a model starts.
    pub last_write: Option<u32>,
}

impl Usage {
    pub fn or(self, other: Self) -> Self {
        Self {
            is_read: self.is_read || other.is_read,
            is_read_only: self.is_read_only || other.is_read_only,
            may_be_written: self.may_be_written || other.may_be_written,
            is_written_in_parallel: self.is_written_in_parallel || other.is_written_in_parallel,
            escapes: self.escapes || other.escapes,
            last_write: self.last_write.max(other.last_write),
        }
    }
}

#[derive(Clone, Copy)]
struct Set {
    usage: Usage,
    first_definition: u32,
    reads: Tree,
    writes: Tree,
}

/// A write that destroys something.
#[derive(Clone, Copy)]
pub(super) struct ReadAfterWrite {
    pub write: OperandId,
    pub span: Span,
    pub read: PendingRead,
}

#[derive(Default)]
pub(super) struct AliasSets {
    classes: EquivalenceClasses,
    /// Only those of roots are current.
    sets: Vec<Set>,
    reads: Forest<PendingRead>,
    writes: Forest<OperandId>,
}

impl AliasSets {
    /// Puts each tensor in a set of its own.
    pub fn new(timeline: &Timeline) -> Self {
        let sets = timeline.tensors.iter().map(|tensor| Set {
            usage: Usage::default(),
            first_definition: tensor.defined_at,
            reads: Tree::EMPTY,
            writes: Tree::EMPTY,
        });
        Self {
            classes: EquivalenceClasses::new(sets.len()),
            sets: sets.collect(),
            ..Self::default()
        }
    }

    pub fn root(&self, tensor: TensorId) -> TensorId {
        self.classes.root(tensor)
    }

    pub fn usage(&self, tensor: TensorId) -> Usage {
        self.sets[self.root(tensor)].usage
    }

    pub fn first_definition(&self, tensor: TensorId) -> u32 {
        self.sets[self.root(tensor)].first_definition
    }

    pub fn add_usage(&mut self, tensor: TensorId, usage: Usage) {
        let set = &mut self.sets[self.classes.root(tensor)];
        set.usage = set.usage.or(usage);
    }

    pub fn add_pending_read(&mut self, tensor: TensorId, span: Span, pending: PendingRead) {
        let root = self.root(tensor);
        self.classes.add_weight(root);
        self.sets[root].reads = self.reads.insert(self.sets[root].reads, span, pending);
    }

    pub fn add_write(&mut self, tensor: TensorId, span: Span, write: OperandId) {
        let root = self.root(tensor);
        self.classes.add_weight(root);
        self.sets[root].writes = self.writes.insert(self.sets[root].writes, span, write);
    }

    pub fn join(&mut self, a: TensorId, b: TensorId) {
        if let Some([light, heavy]) = self.classes.join(a, b) {
            let (a, b) = (self.sets[light], self.sets[heavy]);
            self.sets[heavy] = Set {
                usage: a.usage.or(b.usage),
                first_definition: a.first_definition.min(b.first_definition),
                reads: self.reads.join(a.reads, b.reads),
                writes: self.writes.join(a.writes, b.writes),
            };
        }
    }

    /// What a write during `span` would destroy in the set of `root`.
    pub fn conflict_with_write(
        &self,
        root: TensorId,
        span: Span,
        write: OperandId,
        clobbers: &impl Fn(OperandId, PendingRead) -> bool,
    ) -> Option<ReadAfterWrite> {
        let set = self.sets[root];
        let clobbered = self
            .reads
            .find(set.reads, span, &|_, pending| clobbers(write, pending).then_some(pending));
        // An op that writes has the buffer to itself while it runs.
        let interferes =
            |_, other| Some(PendingRead::Write(other)).filter(|&pending| clobbers(write, pending));
        let other_write = || self.writes.find(set.writes, span, &interferes);
        clobbered.or_else(other_write).map(|read| ReadAfterWrite { write, span, read })
    }

    /// What the writes of either of two roots' sets would destroy in the other.
    pub fn conflict_between(
        &self,
        a: TensorId,
        b: TensorId,
        clobbers: &impl Fn(OperandId, PendingRead) -> bool,
    ) -> Option<ReadAfterWrite> {
        let [light, heavy] = self.classes.by_weight(a, b);
        let (light, heavy_writes) = (self.sets[light], self.sets[heavy].writes);
        let by_light = |span, write| self.conflict_with_write(heavy, span, write, clobbers);
        let by_heavy = |needed, read| {
            let test =
                |span, write| clobbers(write, read).then_some(ReadAfterWrite { write, span, read });
            self.writes.find(heavy_writes, needed, &test)
        };
        let found = self.writes.find(light.writes, Span::ALL, &by_light);
        found.or_else(|| self.reads.find(light.reads, Span::ALL, &by_heavy))
    }
}
