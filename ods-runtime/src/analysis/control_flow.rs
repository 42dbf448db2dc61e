//! The blocks of a region as a graph: predecessors, orders and cycles.

use smallvec::SmallVec;

use super::graph::{post_order, strongly_connected_components};
use crate::interfaces::DynBranchOpInterface;
use crate::{Block, Ir, Op, Region, Traits, Value};

/// One way from the end of a block to the start of another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Edge {
    /// The op that branches.
    pub terminator: Op,
    /// The index of the target among its successors.
    pub successor: usize,
}

impl Edge {
    /// The edges that leave `block`.
    pub fn leaving(block: Block, ir: &Ir) -> impl Iterator<Item = Self> + use<> {
        let (terminator, count) = (block.last_op(ir), block.successors(ir).len());
        (0..count).filter_map(move |successor| Some(Self { terminator: terminator?, successor }))
    }

    /// The predecessor.
    pub fn source(self, ir: &Ir) -> Block {
        self.terminator.parent_block(ir).expect("a terminator is in a block")
    }

    /// The successor.
    pub fn target(self, ir: &Ir) -> Block {
        self.terminator.successor(ir, self.successor)
    }

    /// The values that become the target's arguments; `None` without `BranchOpInterface`.
    pub fn values(self, ir: &Ir) -> Option<&[Value]> {
        let branch = self.terminator.cast::<DynBranchOpInterface>(ir)?;
        Some(branch.successor_values(ir, self.successor))
    }
}

/// The edges among the blocks of one region.
pub struct ControlFlowGraph {
    region: Region,
    /// By the position of the target.
    incoming: Vec<SmallVec<[Edge; 2]>>,
}

impl ControlFlowGraph {
    /// Finds the edges of `region`. Those of invalid IR that leave it are passed over.
    pub fn of(region: Region, ir: &Ir) -> Self {
        let mut incoming = vec![SmallVec::new(); region.blocks(ir).len()];
        for edge in region.blocks(ir).iter().flat_map(|&block| Edge::leaving(block, ir)) {
            let target = edge.target(ir);
            if target.is_live(ir) && target.parent_region(ir) == Some(region) {
                incoming[target.position(ir)].push(edge);
            }
        }
        Self { region, incoming }
    }

    /// The edges that lead to `block`, in the order of their sources, reachable or not.
    pub fn incoming(&self, block: Block, ir: &Ir) -> &[Edge] {
        &self.incoming[block.position(ir)]
    }

    /// The blocks that branch to `block`, once for each edge.
    pub fn predecessors(&self, block: Block, ir: &Ir) -> impl ExactSizeIterator<Item = Block> {
        self.incoming(block, ir).iter().map(|edge| edge.source(ir))
    }

    /// The reachable blocks, each before its successors unless the edge closes a cycle.
    pub fn reverse_post_order(&self, ir: &Ir) -> Vec<Block> {
        let entry = self.region.entry(ir);
        let mut order = post_order(entry.as_slice(), |block| block.successors(ir).iter().copied());
        order.reverse();
        order
    }

    /// The strongly connected components of the reachable blocks: the outermost cycles, and each
    /// block that is in none. They come in topological order, and their blocks in reverse post-order.
    pub fn components(&self, ir: &Ir) -> Vec<Vec<Block>> {
        let successors = |block: Block| block.successors(ir).iter().copied();
        let mut components =
            strongly_connected_components(self.region.entry(ir).as_slice(), successors);
        components.reverse();
        components.iter_mut().for_each(|component| component.reverse());
        components
    }
}

/// The returns or yields that leave `region`.
pub fn exits(region: Region, ir: &Ir) -> impl Iterator<Item = Op> {
    let ends = region.blocks(ir).iter().filter_map(|block| block.last_op(ir));
    ends.filter(|op| op.has_trait(ir, Traits::RETURN_LIKE))
}
