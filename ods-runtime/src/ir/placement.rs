//! Where an op stands: its block, its neighbours and its ancestors.
//!
//! Order numbers increase along a block, so comparing two ops' places takes constant time.

use super::journal::Entry;
use crate::{Block, Ir, Op, OpView, Region};

/// The gap between the order numbers of ops that are appended to a block.
const STRIDE: u64 = 1 << 24;

/// A place between the ops of a block.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InsertPoint {
    /// Before all ops of the block.
    Start(Block),
    /// After all ops of the block.
    End(Block),
    /// Just before the op.
    Before(Op),
    /// Just after the op.
    After(Op),
}

impl InsertPoint {
    /// The block that the place is in.
    pub fn block(self, ir: &Ir) -> Block {
        match self {
            Self::Start(block) | Self::End(block) => block,
            Self::Before(op) | Self::After(op) => {
                op.parent_block(ir).expect("the op to insert beside is in a block")
            }
        }
    }

    /// The op that follows the place.
    pub fn next_op(self, ir: &Ir) -> Option<Op> {
        match self {
            Self::Start(block) => block.first_op(ir),
            Self::End(_) => None,
            Self::Before(op) => Some(op),
            Self::After(op) => op.next_op(ir),
        }
    }

    /// The same place, named by what follows it, so that ops inserted there keep their order.
    pub fn anchored(self, ir: &Ir) -> Self {
        self.next_op(ir).map_or_else(|| Self::End(self.block(ir)), Self::Before)
    }
}

impl Op {
    /// The block that holds the op.
    #[inline]
    pub fn parent_block(self, ir: &Ir) -> Option<Block> {
        ir.ops[self].parent
    }

    /// The region that holds the op.
    #[inline]
    pub fn parent_region(self, ir: &Ir) -> Option<Region> {
        self.parent_block(ir)?.parent_region(ir)
    }

    /// The op that directly holds this one.
    #[inline]
    pub fn parent_op(self, ir: &Ir) -> Option<Op> {
        self.parent_region(ir)?.parent_op(ir)
    }

    /// The op itself, then the ops around it, from the inside out.
    pub fn ancestors(self, ir: &Ir) -> impl Iterator<Item = Op> + Clone {
        std::iter::successors(Some(self), |op| op.parent_op(ir))
    }

    /// The nearest `T` around the op.
    pub fn enclosing<T: OpView>(self, ir: &Ir) -> Option<T> {
        self.ancestors(ir).skip(1).find_map(|op| op.cast(ir))
    }

    /// The op directly in `region` that is or holds this one.
    pub fn ancestor_in(self, ir: &Ir, region: Region) -> Option<Op> {
        self.ancestors(ir).find(|op| op.parent_region(ir) == Some(region))
    }

    /// Whether the op is or holds `other`.
    pub fn is_ancestor_of(self, ir: &Ir, other: Op) -> bool {
        other.ancestors(ir).any(|op| op == self)
    }

    /// The op after this one in its block.
    #[inline]
    pub fn next_op(self, ir: &Ir) -> Option<Op> {
        ir.ops[self].next
    }

    /// The op before this one in its block.
    #[inline]
    pub fn previous_op(self, ir: &Ir) -> Option<Op> {
        ir.ops[self].previous
    }

    /// Whether both ops are in one block, and this one comes first.
    #[inline]
    pub fn is_before(self, ir: &Ir, other: Op) -> bool {
        let (this, other) = (&ir.ops[self], &ir.ops[other]);
        this.parent.is_some() && this.parent == other.parent && this.order < other.order
    }

    /// How the places of two ops of one region compare in its text.
    pub fn cmp_place(self, ir: &Ir, other: Op) -> std::cmp::Ordering {
        let place =
            |op: Op| (op.parent_block(ir).map(|block| block.position(ir)), ir.ops[op].order);
        place(self).cmp(&place(other))
    }
}

impl Ir {
    /// Puts `op` at `point`, taking it out of the block that it is in.
    pub fn insert(&mut self, op: Op, point: InsertPoint) {
        let (block, next) = (point.block(self), point.next_op(self));
        if next == Some(op) {
            return;
        }
        self.detach(op);
        let previous = self.link_before(block, next).replace(op);
        *self.link_after(block, previous) = Some(op);
        let data = &mut self.ops[op];
        (data.parent, data.previous, data.next) = (Some(block), previous, next);
        self.number(op);
        self.journal.note(Entry::Placed(op, None));
    }

    /// Takes `op` out of its block, and keeps it alive.
    pub fn detach(&mut self, op: Op) {
        let data = &mut self.ops[op];
        let Some(block) = data.parent.take() else {
            return;
        };
        let (previous, next) = (data.previous.take(), data.next.take());
        *self.link_after(block, previous) = next;
        *self.link_before(block, next) = previous;
        let origin = next.map_or(InsertPoint::End(block), InsertPoint::Before);
        self.journal.note(Entry::Placed(op, Some(origin)));
    }

    /// The link to what follows `op`, or to the first op of `block`.
    fn link_after(&mut self, block: Block, op: Option<Op>) -> &mut Option<Op> {
        match op {
            Some(op) => &mut self.ops[op].next,
            None => &mut self.blocks[block].first,
        }
    }

    /// The link to what precedes `op`, or to the last op of `block`.
    fn link_before(&mut self, block: Block, op: Option<Op>) -> &mut Option<Op> {
        match op {
            Some(op) => &mut self.ops[op].previous,
            None => &mut self.blocks[block].last,
        }
    }

    /// Numbers a newly linked op. Where there is no gap, it spreads out the shortest run of `n`
    /// ops that has room for `n²` numbers, as in Dietz and Sleator's order maintenance.
    fn number(&mut self, op: Op) {
        let base = op.previous_op(self).map_or(0, |previous| self.ops[previous].order);
        let (mut run, mut end) = (1, op.next_op(self));
        let step = loop {
            let Some(bound) = end else { break STRIDE };
            let room = self.ops[bound].order - base;
            if room > (run + 1) * (run + 1) {
                break room / (run + 1);
            }
            (run, end) = (run + 1, bound.next_op(self));
        };
        let (mut order, mut current) = (base, Some(op));
        while let Some(op) = current.filter(|_| current != end) {
            order += step;
            self.ops[op].order = order;
            current = op.next_op(self);
        }
    }
}
