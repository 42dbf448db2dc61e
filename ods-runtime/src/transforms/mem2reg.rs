//! Replaces the loads and stores of an allocation that holds one value with SSA values.
//!
//! Each slot costs time in proportion to its accesses and to the blocks through which it is live.

use rustc_hash::FxHashMap;

use super::Mem2Reg;
use crate::analysis::{ControlFlowGraph, Edge};
use crate::interfaces::{
    DynBranchOpInterface, DynPromotableAccess, DynPromotableAllocation, DynRegionBranchOpInterface,
};
use crate::prelude::*;
use crate::rewrite::erase_unreachable_blocks;

impl Run for Mem2Reg {
    fn run(&self, root: Op, ir: &mut Ir) -> Result {
        let regions: Vec<Region> = root.walk(ir).flat_map(|op| op.regions(ir)).copied().collect();
        for region in regions {
            if !region.is_live(ir) || region.is_graph(ir) {
                continue;
            }
            let mut waiting: Vec<DynPromotableAllocation> =
                region.ops(ir).filter_map(|op| op.cast(ir)).collect();
            if waiting.is_empty() {
                continue;
            }
            if self.region_simplify {
                erase_unreachable_blocks(ir, region);
            }
            let flow = Flow::of(region, ir);
            // A slot whose address is stored in another is free once that one is gone.
            let mut count = usize::MAX;
            while waiting.len() < count {
                count = waiting.len();
                waiting.retain(|&slot| slot.is_live(ir) && self.promote(slot, &flow, ir).is_none());
            }
        }
        Ok(())
    }
}

struct Flow {
    region: Region,
    graph: ControlFlowGraph,
    /// By the position of each block, its place in reverse post-order.
    ranks: Vec<usize>,
}

impl Flow {
    fn of(region: Region, ir: &Ir) -> Self {
        let graph = ControlFlowGraph::of(region, ir);
        let mut ranks = vec![usize::MAX; region.blocks(ir).len()];
        for (rank, block) in graph.reverse_post_order(ir).into_iter().enumerate() {
            ranks[block.position(ir)] = rank;
        }
        Self { region, graph, ranks }
    }
}

/// What gives a slot its value at some place.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Source {
    Unwritten,
    Store(Op),
    /// A new argument of the block.
    Argument(Block),
}

/// The accesses of one slot.
struct Slot {
    /// Each load, with its block and with what comes last before it there.
    loads: Vec<(Op, Block, Option<Source>)>,
    /// What comes last in each block that allocates or stores.
    at_end: FxHashMap<Block, Source>,
    /// For each block at whose start the slot is live, what it holds there, as far as that is known.
    at_start: FxHashMap<Block, Option<Source>>,
}

impl Mem2Reg {
    fn promote(&self, allocation: DynPromotableAllocation, flow: &Flow, ir: &mut Ir) -> Option<()> {
        let ty = allocation.slot_type(ir)?;
        let mut slot = Slot::of(*allocation, ty, flow.region, ir)?;
        let merges = slot.find_merges(flow, ir);
        let edges: Vec<Edge> =
            merges.iter().flat_map(|&block| flow.graph.incoming(block, ir)).copied().collect();
        ir.attempt(|ir| slot.rewrite(allocation, ty, &merges, &edges, ir).ok_or(())).ok()?;
        self.num_promoted.increment();
        self.num_arguments.add(merges.len());
        Some(())
    }
}

impl Slot {
    /// `None` if the slot has any use but loads and stores, or a store in a nested region.
    fn of(allocation: Op, ty: Type, region: Region, ir: &Ir) -> Option<Self> {
        let address = allocation.result(ir, 0);
        // Each access with the op in `region` that is or holds it.
        let mut accesses = vec![(allocation, allocation, Some(Source::Unwritten))];
        for operand in address.uses(ir) {
            let access: DynPromotableAccess = operand.op.cast(ir)?;
            (access.address(ir) == operand.index).then_some(())?;
            let holder = access.ancestor_in(ir, region)?;
            let stored = access.stored_value(ir);
            let mut around = access.ancestors(ir).take_while(|&op| op != holder);
            let is_plain = match stored {
                Some(value) => holder == *access && value.ty(ir) == ty && !access.has_uses(ir),
                None => {
                    access.result_types(ir).eq([ty])
                        && around.all(|op| op.parent_op(ir).is_some_and(|op| runs_at_once(op, ir)))
                }
            };
            is_plain.then_some(())?;
            accesses.push((holder, *access, stored.map(|_| Source::Store(*access))));
        }
        accesses.sort_by(|left, right| left.0.cmp_place(ir, right.0));
        let (mut loads, mut at_end) = (Vec::new(), FxHashMap::default());
        for (holder, access, source) in accesses {
            let block = holder.parent_block(ir)?;
            match source {
                Some(source) => _ = at_end.insert(block, source),
                None => loads.push((access, block, at_end.get(&block).copied())),
            }
        }
        Some(Self { loads, at_end, at_start: FxHashMap::default() })
    }

    fn leaving(&self, block: Block) -> Option<Source> {
        self.at_end.get(&block).copied().or_else(|| *self.at_start.get(&block)?)
    }

    /// Finds what the slot holds at the start of the blocks where that matters, and gives those
    /// that different values reach. A value that has not arrived yet is taken to agree.
    fn find_merges(&mut self, flow: &Flow, ir: &Ir) -> Vec<Block> {
        let mut pending: Vec<Block> =
            self.loads.iter().filter(|load| load.2.is_none()).map(|load| load.1).collect();
        let mut live = Vec::new();
        while let Some(block) = pending.pop() {
            if self.at_start.insert(block, None).is_none() {
                live.push(block);
                let predecessors = flow.graph.predecessors(block, ir);
                pending.extend(predecessors.filter(|from| !self.at_end.contains_key(from)));
            }
        }
        live.sort_by_key(|block| (flow.ranks[block.position(ir)], block.position(ir)));
        let mut has_changed = true;
        while std::mem::take(&mut has_changed) {
            for &block in &live {
                let merged = Some(Source::Argument(block));
                let mut arriving =
                    flow.graph.predecessors(block, ir).filter_map(|from| self.leaving(from));
                let first = arriving.next();
                let agree =
                    self.at_start[&block] != merged && arriving.all(|other| Some(other) == first);
                drop(arriving);
                let source = if agree { first } else { merged };
                has_changed |= self.at_start.insert(block, source) != Some(source);
            }
        }
        live.retain(|&block| self.at_start[&block] == Some(Source::Argument(block)));
        live
    }

    fn rewrite(
        &self,
        allocation: DynPromotableAllocation,
        ty: Type,
        merges: &[Block],
        edges: &[Edge],
        ir: &mut Ir,
    ) -> Option<()> {
        for &block in merges {
            ir.add_argument(block, ty, allocation.location(ir));
        }
        let mut unwritten = None;
        let mut value_of = |source: Option<Source>, ir: &mut Ir| match source {
            Some(Source::Store(store)) => store.cast::<DynPromotableAccess>(ir)?.stored_value(ir),
            Some(Source::Argument(block)) => block.arguments(ir).last().copied(),
            Some(Source::Unwritten) | None => {
                let builder = &mut Builder::at(ir, InsertPoint::Before(*allocation));
                unwritten = unwritten.or_else(|| allocation.unwritten_value(builder));
                unwritten
            }
        };
        for edge in edges {
            let value = value_of(self.leaving(edge.source(ir)), ir)?;
            let branch: DynBranchOpInterface = edge.terminator.cast(ir)?;
            branch.append_successor_operands(ir, edge.successor, &[value]).then_some(())?;
        }
        for &(load, block, source) in &self.loads {
            let value = value_of(source.or_else(|| self.at_start[&block]), ir)?;
            // In unreachable code a load may feed the store that it reads from.
            (value.defining_op(ir) != Some(load)).then_some(())?;
            ir.replace_op(load, &[value]);
        }
        let stores: Vec<Op> = allocation.result(ir, 0).users(ir).collect();
        stores.into_iter().chain([*allocation]).for_each(|op| ir.erase(op));
        Some(())
    }
}

/// Whether the regions of `op` run while it does, and can use the values around it.
fn runs_at_once(op: Op, ir: &Ir) -> bool {
    op.is::<DynRegionBranchOpInterface>(ir) && !op.has_trait(ir, Traits::ISOLATED_FROM_ABOVE)
}
