//! Tells how far each buffer gets: into which blocks, and whether out of sight.
//!
//! The blocks are numbered along the tree of dominators, in which a region hangs below the block of
//! its op. So the blocks that define the aliases of a buffer come down to one range of numbers.

use std::ops::RangeInclusive;

use ods_defs::bufferization::is_buffer_like;
use ods_defs::memref::{AllocOp, AllocaOp, DeallocOp};
use ods_runtime::analysis::graph::{post_order, strongly_connected_components};
use ods_runtime::analysis::{BufferFlow, CallGraph, ControlFlowGraph, Dominance};
use ods_runtime::interfaces::{
    DynBranchOpInterface, DynCallOpInterface, DynCallableOpInterface, DynRegionBranchOpInterface,
    DynSelectLikeOpInterface, forwarded_operands,
};
use ods_runtime::prelude::*;
use ods_runtime::{Definition, EffectKind};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::bufferize::Capture;

#[derive(Default)]
pub(super) struct Reach {
    parents: FxHashMap<Block, Block>,
    /// The numbers of the blocks that each reachable block dominates, its own last.
    subtrees: FxHashMap<Block, RangeInclusive<usize>>,
    cyclic: FxHashSet<Block>,
    /// For each allocation, the numbers of the blocks in which it has an alias.
    ranges: FxHashMap<Value, RangeInclusive<usize>>,
    /// The buffers that may be captured, or freed other than by their own entry in `frees`.
    pinned: FxHashSet<Value>,
    /// The buffers that a function may return.
    returned: FxHashSet<Value>,
    /// For an allocation, a `memref.dealloc` of it in the same block.
    frees: FxHashMap<Op, Op>,
}

impl Reach {
    pub fn of(root: Op, ir: &Ir) -> Self {
        let mut reach = Self::default();
        let flow = BufferFlow::of(root, ir, |ty| is_buffer_like(ir, ty));
        reach.number_blocks(root, ir);
        reach.find_ranges(root, &flow, ir);
        reach.find_escapes(root, &flow, ir);
        reach
    }

    /// Whether the allocation can run, and all that happens to its buffer is known.
    pub fn is_movable(&self, allocation: Op, ir: &Ir) -> bool {
        allocation.parent_block(ir).is_some_and(|block| self.subtrees.contains_key(&block))
            && !self.pinned.contains(&allocation.result(ir, 0))
    }

    pub fn free_of(&self, allocation: Op) -> Option<Op> {
        self.frees.get(&allocation).copied()
    }

    /// Whether `block` dominates all values that may be the buffer, and no caller gets it from there.
    pub fn is_confined_to(&self, allocation: Op, block: Block, ir: &Ir) -> bool {
        let buffer = allocation.result(ir, 0);
        let is_body = || {
            block.is_entry(ir)
                && block.parent_op(ir).is_some_and(|op| op.is::<DynCallableOpInterface>(ir))
        };
        let ranges = self.subtrees.get(&block).zip(self.ranges.get(&buffer));
        ranges.is_some_and(|(all, own)| all.contains(own.start()) && all.contains(own.end()))
            && !(self.returned.contains(&buffer) && is_body())
    }

    pub fn is_in_cycle(&self, block: Block) -> bool {
        self.cyclic.contains(&block)
    }

    /// The immediate dominator of a block that is no entry.
    pub fn dominator(&self, block: Block) -> Option<Block> {
        self.parents.get(&block).copied()
    }

    fn number_blocks(&mut self, root: Op, ir: &Ir) {
        let (mut children, mut tops) = (FxHashMap::<Block, Vec<Block>>::default(), Vec::new());
        for op in root.walk(ir) {
            for &region in op.regions(ir) {
                let mut path = Vec::new();
                for (block, depth) in Dominance::new().preorder(ir, region) {
                    path.truncate(depth);
                    match path.last().copied().or(op.parent_block(ir).filter(|_| op != root)) {
                        Some(parent) => {
                            self.parents.insert(block, parent);
                            children.entry(parent).or_default().push(block);
                        }
                        None => tops.push(block),
                    }
                    path.push(block);
                }
                if region.blocks(ir).len() > 1 {
                    let components = ControlFlowGraph::of(region, ir).components(ir).into_iter();
                    let is_cycle =
                        |it: &Vec<Block>| it.len() > 1 || it[0].successors(ir).contains(&it[0]);
                    self.cyclic.extend(components.filter(is_cycle).flatten());
                }
            }
        }
        let below = |block: Block| children.get(&block).into_iter().flatten().copied();
        for (number, block) in post_order(&tops, below).into_iter().enumerate() {
            let first = below(block).next().map_or(number, |child| *self.subtrees[&child].start());
            self.subtrees.insert(block, first..=number);
        }
    }

    fn find_ranges(&mut self, root: Op, flow: &BufferFlow, ir: &Ir) {
        let allocates = |op: &Op| op.is::<AllocOp>(ir) || op.is::<AllocaOp>(ir);
        let buffers = Vec::from_iter(root.walk(ir).filter(allocates).map(|op| op.result(ir, 0)));
        let dependents = |value| flow.dependents(value).iter().copied();
        for component in strongly_connected_components(&buffers, dependents) {
            // What an op passes into its region may come from an earlier run of that.
            let home = |value: Value| match value.definition(ir) {
                Definition::Argument(block, _) if block.is_entry(ir) => {
                    self.parents.get(&block).copied()
                }
                _ => value.parent_block(ir),
            };
            let own = component.iter().filter_map(|&value| self.subtrees.get(&home(value)?));
            let later = component.iter().flat_map(|&value| dependents(value));
            let later = later.filter_map(|value| self.ranges.get(&value).cloned());
            let ranges = own.map(|subtree| *subtree.end()..=*subtree.end()).chain(later);
            let all = ranges.reduce(|a, b| *a.start().min(b.start())..=*a.end().max(b.end()));
            if let Some(all) = all {
                self.ranges.extend(component.into_iter().map(|value| (value, all.clone())));
            }
        }
    }

    fn find_escapes(&mut self, root: Op, flow: &BufferFlow, ir: &Ir) {
        let (mut lost, mut returned) = (Vec::new(), Vec::new());
        let mut returns = FxHashMap::<Op, Vec<Op>>::default();
        for op in root.walk(ir) {
            if let Some(function) = op.parent_op(ir).filter(|_| is_return(op, ir)) {
                returns.entry(function).or_default().push(op);
            }
            for &buffer in op.operands(ir).iter().filter(|it| is_buffer_like(ir, it.ty(ir))) {
                let allocation = (buffer.defined_by::<AllocOp>(ir)).filter(|it| {
                    op.is::<DeallocOp>(ir) && it.parent_block(ir) == op.parent_block(ir)
                });
                if let Some(allocation) = allocation {
                    self.frees.insert(*allocation, op);
                } else if is_return(op, ir) {
                    returned.push(buffer);
                } else if !only_passes_on(op, ir)
                    && (op.has_trait(ir, Traits::TERMINATOR)
                        || op.has_effect(ir, EffectKind::Free, buffer)
                        || Capture::of(op, buffer, ir).is_some())
                {
                    lost.push(buffer);
                }
            }
        }
        // What happens to a parameter happens to the arguments, and to a result to what is returned.
        let calls = CallGraph::of(root, ir);
        let sources = |value: Value| {
            let is_parameter =
                |block: &Block| value.defining_op(ir).is_none() && block.is_entry(ir);
            let function =
                value.parent_block(ir).filter(is_parameter).and_then(|it| it.parent_op(ir));
            let sites = function.map_or(&[][..], |function| calls.call_sites(function)).iter();
            let passed = sites.filter_map(move |call| {
                call.operands(ir)[call.call_arguments(ir)].get(value.position(ir))
            });
            let callee = value.defining_op(ir).and_then(|call| calls.callee(call));
            let returns = callee.and_then(|callee| returns.get(&callee)).into_iter().flatten();
            let given = returns.filter_map(move |op| op.operands(ir).get(value.position(ir)));
            flow.sources(value).iter().chain(passed).chain(given).copied()
        };
        self.pinned.extend(post_order(&lost, sources));
        self.returned.extend(flow.reaching(&returned));
    }
}

fn is_return(op: Op, ir: &Ir) -> bool {
    op.has_trait(ir, Traits::TERMINATOR)
        && op.successors(ir).is_empty()
        && op.parent_op(ir).is_some_and(|parent| parent.is::<DynCallableOpInterface>(ir))
}

/// Whether the flow of buffers, or the call graph, tells all that `op` does with its operands.
fn only_passes_on(op: Op, ir: &Ir) -> bool {
    let is_yield = || {
        forwarded_operands(op, ir).is_some()
            && op.parent_op(ir).is_some_and(|parent| parent.is::<DynRegionBranchOpInterface>(ir))
    };
    op.is::<DynCallOpInterface>(ir)
        || op.is::<DynSelectLikeOpInterface>(ir)
        || op.is::<DynBranchOpInterface>(ir)
        || op.is::<DynRegionBranchOpInterface>(ir)
        || is_yield()
}
