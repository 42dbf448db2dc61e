//! Passes buffers along control flow: each is cast to the type of the value that receives it.

use ods_runtime::analysis::{ControlFlowGraph, Edge, exits};
use ods_runtime::interfaces::DynBranchOpInterface;
use ods_runtime::prelude::*;

use super::Rewriter;

/// How values get into the blocks of a region, and out of it.
pub(super) struct Edges {
    graph: ControlFlowGraph,
    exits: Vec<Op>,
}

impl Rewriter<'_> {
    /// Gives `op` buffers for the tensors that it forwards to `receivers`, from operand `first` on.
    ///
    /// The receivers must not have been retyped yet.
    pub fn forward_buffers(&mut self, op: Op, first: usize, receivers: &[Value]) -> Result {
        for (index, &receiver) in (first..).zip(receivers) {
            if self.is_tensor(receiver) {
                let buffer = self.buffer(op.operand(self, index))?;
                let ty = self.buffer_type(receiver)?;
                let buffer = self.create_cast(buffer, ty)?;
                self.set_operand(op, index, buffer);
            }
        }
        Ok(())
    }

    /// Turns the tensors among the arguments of all blocks into buffers, and adapts the branches.
    pub fn retype_blocks(&mut self, region: Region) -> Result {
        let blocks = region.blocks(self).to_vec();
        for &block in &blocks {
            for edge in Edge::leaving(block, self) {
                let receivers = Values::from_slice(edge.target(self).arguments(self));
                if receivers.iter().any(|&value| self.is_tensor(value)) {
                    let (op, first) = (edge.terminator, first_operand(edge, self)?);
                    self.for_op(op, |rewriter| rewriter.forward_buffers(op, first, &receivers))?;
                }
            }
        }
        for block in blocks {
            for index in 0..block.arguments(self).len() {
                self.retype(block.argument(self, index))?;
            }
        }
        Ok(())
    }

    /// The values that branches pass to one argument of `block`.
    pub(super) fn incoming_values(&mut self, block: Block, argument: usize) -> Result<Values> {
        let region = block.parent_region(self).expect("the block is in a region");
        self.find_edges(region);
        let edges = self.edges[&region].graph.incoming(block, self).iter();
        edges
            .map(|&edge| Ok(edge.terminator.operand(self, first_operand(edge, self)? + argument)))
            .collect()
    }

    /// The values that the exits of `region` give for one result of its op.
    pub fn outgoing_values(&mut self, region: Region, result: usize) -> Result<Values> {
        self.find_edges(region);
        Ok(self.edges[&region].exits.iter().map(|exit| exit.operand(self, result)).collect())
    }

    /// Goes through the blocks of `region` once, however many values are asked about.
    fn find_edges(&mut self, region: Region) {
        let ir: &Ir = &self.builder;
        self.edges.entry(region).or_insert_with(|| Edges {
            graph: ControlFlowGraph::of(region, ir),
            exits: exits(region, ir).collect(),
        });
    }
}

/// The index of the first operand that goes along an edge which carries a tensor.
fn first_operand(Edge { terminator, successor }: Edge, ir: &Ir) -> Result<usize> {
    let branch = terminator.cast::<DynBranchOpInterface>(ir).ok_or_else(|| {
        terminator.error(ir, "passes tensors to a block, but does not implement BranchOpInterface")
    })?;
    Ok(branch.successor_operands(ir, successor).start)
}
