//! The ops that wait for a turn of the greedy driver.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use crate::{Change, Checkpoint, Ir, Op};

/// A queue of ops, each in it at most once.
#[derive(Default)]
pub(super) struct Worklist {
    queue: VecDeque<Op>,
    waiting: OpSet,
    created: Vec<Op>,
}

/// A bit for each op, in words that exist only once they are used. Neighbours share a word, so it
/// stays in the cache; and a small function in a large module needs few.
#[derive(Default)]
struct OpSet(FxHashMap<usize, u64>);

impl OpSet {
    fn word_and_bit(&mut self, op: Op) -> (&mut u64, u64) {
        let width = u64::BITS as usize;
        (self.0.entry(op.index() / width).or_default(), 1 << (op.index() % width))
    }

    /// Tells whether `op` is new.
    fn insert(&mut self, op: Op) -> bool {
        let (word, bit) = self.word_and_bit(op);
        std::mem::replace(word, *word | bit) & bit == 0
    }

    fn remove(&mut self, op: Op) {
        let (word, bit) = self.word_and_bit(op);
        *word &= !bit;
    }
}

impl Worklist {
    pub(super) fn add_last(&mut self, ops: impl IntoIterator<Item = Op>) {
        let ops = ops.into_iter();
        self.queue.extend(ops.filter(|&op| self.waiting.insert(op)));
    }

    /// Adds the ops that a rewrite of `root` may have made rewritable. New ops come next; one with
    /// many neighbours waits until all of them have had their turn.
    pub(super) fn add_affected(&mut self, root: Op, start: Checkpoint, ir: &Ir) {
        ir.changes_since(start).for_each(|change| match change {
            Change::Created(op) => self.created.push(op),
            Change::Moved(op) | Change::Operands(op) if op != root && op.is_live(ir) => {
                self.add_last([op])
            }
            Change::Modified(op) if op != root && op.is_live(ir) => {
                self.add_last([op]);
                self.add_users(op, ir);
            }
            Change::LostUse(value) if value.is_live(ir) => self.add_last(value.defining_op(ir)),
            Change::Arguments(block) if block.is_live(ir) => self.add_last(block.parent_op(ir)),
            Change::Blocks(region) if region.is_live(ir) => self.add_last(region.parent_op(ir)),
            _ => {}
        });
        if root.is_live(ir) {
            self.add_users(root, ir);
            self.created.push(root);
        }
        while let Some(op) = self.created.pop() {
            if self.waiting.insert(op) {
                self.queue.push_front(op);
            }
        }
    }

    fn add_users(&mut self, op: Op, ir: &Ir) {
        self.add_last(op.results(ir).iter().flat_map(|result| result.users(ir)));
    }

    /// The next op that is still inside `root`.
    pub(super) fn pop(&mut self, ir: &Ir, root: Op) -> Option<Op> {
        loop {
            let op = self.queue.pop_front()?;
            self.waiting.remove(op);
            if op != root && op.is_live(ir) && root.is_ancestor_of(ir, op) {
                return Some(op);
            }
        }
    }
}
