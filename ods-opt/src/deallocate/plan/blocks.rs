//! Runs through the blocks of a region, and along the branches between them.

use ods_defs::cf::BranchOp;
use ods_defs::memref::ExtractAlignedPointerAsIndexOp;
use ods_runtime::analysis::{ControlFlowGraph, Edge};
use ods_runtime::interfaces::forwarded_operands;
use ods_runtime::prelude::*;
use rustc_hash::FxHashSet;

use super::merge::{MergeName, Source, Target};
use super::{Planner, after, start_of};
use crate::deallocate::flags::Site;
use crate::deallocate::ownership::Node;

/// The names that the current block must let go of.
pub(super) struct Scope {
    block: Block,
    /// Those from outside the region, which die in it.
    consumed: FxHashSet<Value>,
    /// Those that last until the block ends.
    remaining: Values,
}

impl Planner<'_> {
    /// Plans a region whose arguments are held, as are the outer buffers that it has `consumed`.
    /// Its returns or yields lead to the merge `exit`, if it is known where they lead.
    pub(super) fn region(
        &mut self,
        region: Region,
        consumed: &[Value],
        exit: Option<usize>,
    ) -> Result {
        let ir = self.ir;
        let Some(entry) = region.entry(ir) else {
            return Ok(());
        };
        if region.blocks(ir).len() == 1 {
            let remaining = self.block(entry, consumed, &[])?;
            self.leave_region(entry, &remaining, exit);
            return Ok(());
        }
        let graph = ControlFlowGraph::of(region, ir);
        // The merge of each block is at its position after this one.
        let first_merge = self.plan.merges.len();
        for &block in region.blocks(ir) {
            let sources = graph.incoming(block, ir).iter().copied().map(Source::Branch).collect();
            self.add_merge(MergeName::Block(block), sources, None);
        }
        for component in graph.components(ir) {
            let merges = Vec::from_iter(component.iter().map(|it| first_merge + it.position(ir)));
            let checkpoint = self.checkpoint();
            loop {
                for &block in &component {
                    self.block_of_graph(block, &graph, first_merge, exit)?;
                }
                if !self.reopen_if_stale(&merges) {
                    break;
                }
                self.roll_back(checkpoint);
            }
        }
        Ok(())
    }

    /// No name of the region is held before this or after it, but the arguments of the entry.
    fn block_of_graph(
        &mut self,
        block: Block,
        graph: &ControlFlowGraph,
        first_merge: usize,
        exit: Option<usize>,
    ) -> Result {
        let ir = self.ir;
        let live_in = self.acquire_live_in(block);
        if !block.is_entry(ir) {
            let (merge, target) = (first_merge + block.position(ir), Target::Arguments(block));
            self.enter(merge, target, block.arguments(ir), start_of(block, ir));
        }
        let remaining = self.block(block, &[], &live_in)?;
        if block.successors(ir).is_empty() {
            self.leave_region(block, &remaining, exit);
            return Ok(());
        }
        let freed = self.freed.clone();
        for edge in Edge::leaving(block, ir) {
            let target = edge.target(ir);
            if edge.values(ir).is_none() && !self.buffers(target.arguments(ir)).is_empty() {
                let problem = "passes buffers to a block, but does not implement BranchOpInterface";
                return Err(edge.terminator.error(ir, problem));
            }
            let site = if edge.terminator.is::<BranchOp>(ir) {
                Site::At(InsertPoint::Before(edge.terminator))
            } else if graph.incoming(target, ir).len() == 1 {
                start_of(target, ir)
            } else {
                Site::On(edge)
            };
            let kept = self.acquire_live_in(target);
            self.cross(first_merge + target.position(ir), Source::Branch(edge), &remaining, site);
            remaining.iter().for_each(|&name| self.ownership.acquire(Node::Name(name)));
            self.ownership.release(&kept);
            self.freed.clone_from(&freed);
        }
        self.ownership.release(&remaining);
        Ok(())
    }

    /// Holds the buffers of its own region that are live into `block`.
    fn acquire_live_in(&mut self, block: Block) -> Values {
        let is_local = |it: &Value| it.parent_region(self.ir) == block.parent_region(self.ir);
        let live_in: Values =
            self.liveness.live_in(block).iter().copied().filter(is_local).collect();
        live_in.iter().for_each(|&name| self.ownership.acquire(Node::Name(name)));
        live_in
    }

    /// Plans the ops of `block` up to its terminator, and gives the names that are held at that.
    fn block(&mut self, block: Block, consumed: &[Value], live_in: &[Value]) -> Result<Values> {
        let ir = self.ir;
        let mut scope =
            Scope { block, consumed: consumed.iter().copied().collect(), remaining: Values::new() };
        let held = [consumed, live_in, &self.buffers(block.arguments(ir))].concat();
        self.adopt(&held, &mut scope, start_of(block, ir));
        let terminator = block.terminator(ir);
        for op in block.ops(ir).filter(|&op| Some(op) != terminator) {
            let is_local = |it: &Value| {
                it.parent_region(ir) == block.parent_region(ir) || scope.consumed.contains(it)
            };
            let mut dying: Values =
                self.liveness.last_uses(op).iter().copied().filter(is_local).collect();
            let results = self.op(op, &mut dying)?;
            // An address may be used after the buffer's last use.
            if let Some(address) = op.cast::<ExtractAlignedPointerAsIndexOp>(ir)
                && let Some(base) = self.base(address.source(ir))
            {
                self.ownership.acquire(Node::Name(base));
                scope.remaining.push(base);
            }
            if !dying.is_empty() || !results.is_empty() {
                self.release(&dying, after(op, ir));
                self.adopt(&results, &mut scope, after(op, ir));
            }
        }
        if let Some(terminator) = terminator {
            self.opaque_regions(terminator)?;
        }
        Ok(scope.remaining)
    }

    /// Takes charge of held names. Those that the block has no use for end at once.
    fn adopt(&mut self, names: &[Value], scope: &mut Scope, site: Site) {
        for &name in names {
            if !self.liveness.is_live_within(scope.block, name) {
                self.release(&[name], site);
            } else if (self.liveness.last_user(scope.block, name))
                .is_none_or(|user| Some(user) == scope.block.terminator(self.ir))
            {
                scope.remaining.push(name);
            }
        }
    }

    fn leave_region(&mut self, block: Block, remaining: &[Value], exit: Option<usize>) {
        let ir = self.ir;
        let Some(terminator) = block.terminator(ir) else {
            return self.release(remaining, Site::At(InsertPoint::End(block)));
        };
        let site = Site::At(InsertPoint::Before(terminator));
        let forwarded = match terminator.parent_op(ir) == Some(self.plan.function) {
            true => Some(0..terminator.operands(ir).len()),
            false => exit.and(forwarded_operands(terminator, ir)),
        };
        // Nothing can be freed after a terminator.
        let is_forwarded = |at: &Use| forwarded.as_ref().is_some_and(|it| it.contains(&at.index));
        let others =
            terminator.operand_uses(ir).filter(|at| !is_forwarded(at)).map(|at| at.value(ir));
        let entries = terminator.regions(ir).iter().filter_map(|region| region.entry(ir));
        let captured = entries.flat_map(|entry| self.liveness.live_in(entry));
        let captured = captured.copied().filter(|value| remaining.contains(value));
        for value in others.chain(captured).collect::<Values>() {
            self.escape(value, || {
                terminator
                    .error(ir, "ends a region with a buffer, but does not tell where that goes")
            });
        }
        match exit.zip(forwarded) {
            Some((exit, range)) => {
                self.cross(exit, Source::Operands(terminator, range), remaining, site)
            }
            None => self.release(remaining, site),
        }
    }
}
