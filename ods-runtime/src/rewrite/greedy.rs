//! Applies patterns, folds and removes dead code until nothing changes.
//!
//! Each sweep starts with all ops in the order of the text, and revisits those that a change affects.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::pattern::PatternTable;
use super::{Failure, Rewrite, Rewriter};
use crate::hooks::Folded;
use crate::{
    Attr, Block, Dominance, InsertPoint, Ir, Op, OpInfo, Region, Result, Traits, Type, TypedOp,
};

/// Patterns that make more changes than this for each op undo each other.
const MAX_CHANGES_PER_OP: usize = 1000;

type Pattern<'a> = dyn Fn(Op, &mut Rewriter<'_>) -> Rewrite + 'a;

/// Patterns for the greedy driver. One that gives [`NoMatch`](super::NoMatch) must not have
/// changed any existing op.
#[derive(Default)]
pub struct Patterns<'a>(PatternTable<Pattern<'a>>);

impl<'a> Patterns<'a> {
    /// No patterns: applying them only folds and removes dead code.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a pattern for ops of type `T`. Earlier patterns are tried first.
    pub fn add<T: TypedOp>(
        &mut self,
        pattern: impl Fn(T, &mut Rewriter<'_>) -> Rewrite + 'a,
    ) -> &mut Self {
        self.0.add(Some(T::INFO), Box::new(move |op, rewriter| pattern(T::wrap(op), rewriter)));
        self
    }

    /// Adds a pattern that is tried on every op, after those for its type.
    pub fn add_for_any(
        &mut self,
        pattern: impl Fn(Op, &mut Rewriter<'_>) -> Rewrite + 'a,
    ) -> &mut Self {
        self.0.add(None, Box::new(pattern));
        self
    }

    /// Rewrites the ops inside `root` until nothing changes, and tells whether a pattern or a
    /// folder applied or dead ops went. Constants are merged and move to the start of their function.
    ///
    /// # Errors
    /// A pattern gives an error, or the patterns never come to rest.
    pub fn apply_greedily(&self, ir: &mut Ir, root: Op) -> Result<bool> {
        let limit = MAX_CHANGES_PER_OP * root.walk(ir).count();
        let mut changes = 0;
        loop {
            let before = changes;
            erase_unreachable_blocks(ir, root);
            merge_constants(ir, root);
            let mut worklist = Worklist::default();
            worklist.add_last(root.walk(ir).skip(1));
            while let Some(op) = worklist.pop(ir, root) {
                let (op_count, mut affected) = (ir.op_count(), Vec::new());
                if self.simplify(op, &mut Rewriter::before(op, ir, &mut affected))? {
                    worklist.add_first(ir.ops_created_since(op_count).chain([op]));
                    // An op with many neighbours waits until all of them have had their turn.
                    worklist.add_last(affected);
                    changes += 1;
                }
                if changes > limit {
                    return Err(root.error(ir, format!("still changes after {limit} rewrites")));
                }
            }
            if changes == before {
                return Ok(changes > 0);
            }
        }
    }

    fn simplify(&self, op: Op, rewriter: &mut Rewriter<'_>) -> Result<bool> {
        if op.is_trivially_dead(rewriter) {
            rewriter.erase(op);
            return Ok(true);
        }
        match rewriter.fold(op) {
            Folded::Unchanged => {}
            Folded::InPlace => {
                rewriter.note_neighbours(op);
                return Ok(true);
            }
            Folded::Results(results) => {
                if let Some(values) = rewriter.materialize(op, &results) {
                    rewriter.replace_op(op, &values);
                    return Ok(true);
                }
            }
        }
        let (op_count, location) = (rewriter.op_count(), op.location(rewriter));
        for pattern in self.0.candidates(op.info(rewriter)) {
            match pattern(op, rewriter) {
                Ok(()) => return Ok(true),
                Err(Failure::NoMatch) => rewriter.erase_ops_created_since(op_count),
                Err(Failure::Error(error)) => return Err(error.at(location)),
            }
            rewriter.move_to(InsertPoint::Before(op));
        }
        Ok(false)
    }
}

/// A queue of ops, each in it at most once.
#[derive(Default)]
struct Worklist {
    queue: VecDeque<Op>,
    waiting: OpSet,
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
    fn add_first(&mut self, ops: impl DoubleEndedIterator<Item = Op>) {
        for op in ops.rev().filter(|&op| self.waiting.insert(op)) {
            self.queue.push_front(op);
        }
    }

    fn add_last(&mut self, ops: impl IntoIterator<Item = Op>) {
        let ops = ops.into_iter();
        self.queue.extend(ops.filter(|&op| self.waiting.insert(op)));
    }

    /// The next op that is still inside `root`.
    fn pop(&mut self, ir: &Ir, root: Op) -> Option<Op> {
        loop {
            let op = self.queue.pop_front()?;
            self.waiting.remove(op);
            if op != root && op.is_live(ir) && root.is_ancestor_of(ir, op) {
                return Some(op);
            }
        }
    }
}

/// Unreachable code need not respect dominance, so folders could go round in circles there.
fn erase_unreachable_blocks(ir: &mut Ir, root: Op) {
    let registered = root.walk(ir).filter(|op| op.is_registered(ir));
    let regions = registered.flat_map(|op| op.regions(ir)).copied();
    let regions: Vec<Region> = regions.filter(|region| region.blocks(ir).len() > 1).collect();
    for region in regions.into_iter().rev() {
        let mut dominance = Dominance::new();
        let (kept, unreachable): (Vec<Block>, Vec<Block>) =
            region.blocks(ir).iter().partition(|&&block| dominance.is_reachable(ir, block));
        // Taking blocks from the end keeps this linear.
        while let Some(&last) = region.blocks(ir).last() {
            ir.detach_block(last);
        }
        kept.into_iter().for_each(|block| ir.append_block(region, block));
        unreachable.into_iter().for_each(|block| ir.erase_block(block));
    }
}

/// Keeps one op for each constant, at the start of the nearest op that is isolated from above.
fn merge_constants(ir: &mut Ir, root: Op) {
    let constants = root.walk(ir).skip(1).filter(|op| op.has_trait(ir, Traits::CONSTANT_LIKE));
    let mut known = FxHashMap::<(Block, &OpInfo, Attr, Type), Op>::default();
    let mut last_in_block = FxHashMap::<Block, Op>::default();
    for op in constants.collect::<Vec<_>>() {
        let result = op.result(ir, 0);
        let (Some(value), Some(home)) =
            (ir.folded_constant(result), home_of_constant(op, root, ir))
        else {
            continue;
        };
        let first = *known.entry((home, op.info(ir), value, result.ty(ir))).or_insert(op);
        if first == op {
            let previous = last_in_block.insert(home, op);
            ir.insert(op, previous.map_or(InsertPoint::Start(home), InsertPoint::After));
        } else {
            ir.replace_op(op, &[first.result(ir, 0)]);
        }
    }
}

fn home_of_constant(op: Op, root: Op, ir: &Ir) -> Option<Block> {
    let is_border =
        |parent: Op| parent == root || parent.might_have_trait(ir, Traits::ISOLATED_FROM_ABOVE);
    let outermost = op.ancestors(ir).find(|inner| inner.parent_op(ir).is_some_and(is_border))?;
    outermost.parent_region(ir)?.entry(ir)
}
