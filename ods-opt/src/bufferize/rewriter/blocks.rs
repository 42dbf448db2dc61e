//! Passes buffers along control flow: each is cast to the type of the value that receives it.

use ods_runtime::analysis::exits;
use ods_runtime::interfaces::DynBranchOpInterface;
use ods_runtime::prelude::*;

use super::Rewriter;

/// How values get into the blocks of a region, and out of it.
pub(super) struct Edges {
    /// For each block, by position, the first forwarded operand of each branch to it.
    incoming: Vec<Vec<Use>>,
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
            for (Use { op, index }, successor) in self.tensor_edges(block)? {
                let receivers = Values::from_slice(successor.arguments(self));
                self.for_op(op, |rewriter| rewriter.forward_buffers(op, index, &receivers))?;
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
        self.find_edges(region)?;
        let edges = self.edges[&region].incoming[block.position(self)].iter();
        Ok(edges.map(|first| first.op.operand(self, first.index + argument)).collect())
    }

    /// The values that the exits of `region` give for one result of its op.
    pub fn outgoing_values(&mut self, region: Region, result: usize) -> Result<Values> {
        self.find_edges(region)?;
        Ok(self.edges[&region].exits.iter().map(|exit| exit.operand(self, result)).collect())
    }

    /// Goes through the blocks of `region` once, however many values are asked about.
    fn find_edges(&mut self, region: Region) -> Result {
        if self.edges.contains_key(&region) {
            return Ok(());
        }
        let mut incoming = vec![Vec::new(); region.blocks(self).len()];
        for &from in region.blocks(self) {
            for (first, successor) in self.tensor_edges(from)? {
                incoming[successor.position(self)].push(first);
            }
        }
        let exits = exits(region, self).collect();
        self.edges.insert(region, Edges { incoming, exits });
        Ok(())
    }

    /// The first forwarded operand and the target of each edge from `block` that carries a tensor.
    fn tensor_edges(&self, block: Block) -> Result<Vec<(Use, Block)>> {
        let Some(op) = block.last_op(self) else {
            return Ok(Vec::new());
        };
        let takes_tensor =
            |block: Block| block.arguments(self).iter().any(|&value| self.is_tensor(value));
        let successors = op.successors(self).iter().copied().enumerate();
        successors
            .filter(|&(_, successor)| takes_tensor(successor))
            .map(|(position, successor)| {
                let Some(branch) = op.cast::<DynBranchOpInterface>(self) else {
                    return Err(op.error(
                        self,
                        "passes tensors to a block, but does not implement BranchOpInterface",
                    ));
                };
                let index = branch.successor_operands(self, position).start;
                Ok((Use { op, index }, successor))
            })
            .collect()
    }
}
