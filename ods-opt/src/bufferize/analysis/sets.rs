//! Sets of tensors that may share memory, each with a summary of its reads and writes.
//!
//! Joining two sets joins their summaries. To compare two sets, only the lighter one is gone through.

use super::flow::OperandId;
use super::intervals::{Forest, Span, Tree};
use super::lineage::PartId;
use super::partition::Partition;
use super::timeline::{TensorId, Timeline};

/// Why a tensor must keep its contents during a span.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Need {
    /// Something will read it.
    Whole(TensorId),
    /// This operand's op is running.
    Operand(OperandId),
    /// An insertion will replace this part of a tensor, and keep the rest.
    Around(PartId),
    /// The runs of a parallel region will each replace their parts of it, and keep the rest.
    Uncontributed(TensorId),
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
    first_birth: u32,
    needs: Tree,
    writes: Tree,
}

/// A write that destroys something.
#[derive(Clone, Copy)]
pub(super) struct Clash {
    pub write: OperandId,
    pub span: Span,
    pub victim: Need,
}

#[derive(Default)]
pub(super) struct AliasSets {
    partition: Partition,
    /// Only those of roots are current.
    sets: Vec<Set>,
    needs: Forest<Need>,
    writes: Forest<OperandId>,
}

impl AliasSets {
    /// Puts each tensor in a set of its own.
    pub fn new(timeline: &Timeline) -> Self {
        let sets = timeline.tensors.iter().map(|tensor| Set {
            usage: Usage::default(),
            first_birth: tensor.birth,
            needs: Tree::EMPTY,
            writes: Tree::EMPTY,
        });
        Self { partition: Partition::new(sets.len()), sets: sets.collect(), ..Self::default() }
    }

    pub fn root(&self, tensor: TensorId) -> TensorId {
        self.partition.root(tensor)
    }

    pub fn usage(&self, tensor: TensorId) -> Usage {
        self.sets[self.root(tensor)].usage
    }

    pub fn first_birth(&self, tensor: TensorId) -> u32 {
        self.sets[self.root(tensor)].first_birth
    }

    pub fn add_usage(&mut self, tensor: TensorId, usage: Usage) {
        let set = &mut self.sets[self.partition.root(tensor)];
        set.usage = set.usage.or(usage);
    }

    pub fn add_need(&mut self, tensor: TensorId, span: Span, need: Need) {
        let root = self.root(tensor);
        self.partition.add_weight(root);
        self.sets[root].needs = self.needs.insert(self.sets[root].needs, span, need);
    }

    pub fn add_write(&mut self, tensor: TensorId, span: Span, write: OperandId) {
        let root = self.root(tensor);
        self.partition.add_weight(root);
        self.sets[root].writes = self.writes.insert(self.sets[root].writes, span, write);
    }

    pub fn join(&mut self, a: TensorId, b: TensorId) {
        if let Some([light, heavy]) = self.partition.join(a, b) {
            let (a, b) = (self.sets[light], self.sets[heavy]);
            self.sets[heavy] = Set {
                usage: a.usage.or(b.usage),
                first_birth: a.first_birth.min(b.first_birth),
                needs: self.needs.join(a.needs, b.needs),
                writes: self.writes.join(a.writes, b.writes),
            };
        }
    }

    /// What a write during `span` would destroy in the set of `root`.
    pub fn clash_with_write(
        &self,
        root: TensorId,
        span: Span,
        write: OperandId,
        harms: &impl Fn(OperandId, Need) -> bool,
    ) -> Option<Clash> {
        let set = self.sets[root];
        let harmed =
            self.needs.find(set.needs, span, &|_, need| harms(write, need).then_some(need));
        // An op that writes has the buffer to itself while it runs.
        let is_rival = |_, other| Some(Need::Write(other)).filter(|&need| harms(write, need));
        let rival = || self.writes.find(set.writes, span, &is_rival);
        harmed.or_else(rival).map(|victim| Clash { write, span, victim })
    }

    /// What the writes of either of two roots' sets would destroy in the other.
    pub fn clash_between(
        &self,
        a: TensorId,
        b: TensorId,
        harms: &impl Fn(OperandId, Need) -> bool,
    ) -> Option<Clash> {
        let [light, heavy] = self.partition.by_weight(a, b);
        let (light, heavy_writes) = (self.sets[light], self.sets[heavy].writes);
        let by_light = |span, write| self.clash_with_write(heavy, span, write, harms);
        let by_heavy = |needed, victim| {
            let test = |span, write| harms(write, victim).then_some(Clash { write, span, victim });
            self.writes.find(heavy_writes, needed, &test)
        };
        let found = self.writes.find(light.writes, Span::ALL, &by_light);
        found.or_else(|| self.needs.find(light.needs, Span::ALL, &by_heavy))
    }
}
