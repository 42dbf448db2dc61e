//! Arranges the blocks of a region in topological order, with each cycle as a loop of its own.

use ods_runtime::analysis::{ControlFlowGraph, Dominance};
use ods_runtime::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::kernel::limits::MAX_NESTING;

/// A block, or a cycle whose first part is its head.
pub(super) enum Part {
    Block(Block),
    Loop(Vec<Part>),
}

impl Part {
    /// The blocks in it, in order.
    pub(super) fn blocks(&self) -> Vec<Block> {
        match self {
            Self::Block(block) => vec![*block],
            Self::Loop(parts) => parts.iter().flat_map(Self::blocks).collect(),
        }
    }
}

/// The blocks that an entry block reaches.
pub(super) struct Graph {
    /// In reverse post-order.
    blocks: Vec<Block>,
    /// The place of each block in that order.
    ranks: FxHashMap<Block, usize>,
    edges: ControlFlowGraph,
}

impl Graph {
    pub(super) fn new(region: Region, ir: &Ir) -> Self {
        let edges = ControlFlowGraph::of(region, ir);
        let blocks = edges.reverse_post_order(ir);
        Self { ranks: blocks.iter().copied().zip(0..).collect(), blocks, edges }
    }

    /// The outermost cycles, and the blocks that are in none.
    pub(super) fn parts(&self, ir: &Ir) -> Result<Vec<Part>> {
        self.decompose(&self.blocks, 0, ir)
    }

    /// Whether each cycle can only be entered through its head.
    pub(super) fn is_reducible(&self, ir: &Ir) -> bool {
        let mut dominance = Dominance::new();
        self.blocks.iter().all(|&from| {
            (from.successors(ir).iter())
                .all(|to| self.ranks[&from] < self.ranks[to] || dominance.dominates(ir, *to, from))
        })
    }

    /// The parts of some `blocks`, which are in reverse post-order. Those of the blocks left that
    /// reach the first one are its cycle; without that head, they fall apart into inner ones.
    fn decompose(&self, blocks: &[Block], depth: usize, ir: &Ir) -> Result<Vec<Part>> {
        ensure!(depth <= MAX_NESTING, "has branches that form loops more than {MAX_NESTING} deep");
        let mut left: FxHashSet<Block> = blocks.iter().copied().collect();
        let mut parts = Vec::new();
        for &head in blocks {
            if !left.remove(&head) {
                continue;
            }
            let (mut cycle, mut pending) = (Vec::new(), vec![head]);
            while let Some(block) = pending.pop() {
                for from in self.edges.predecessors(block, ir).filter(|from| left.remove(from)) {
                    cycle.push(from);
                    pending.push(from);
                }
            }
            if cycle.is_empty() && !head.successors(ir).contains(&head) {
                parts.push(Part::Block(head));
                continue;
            }
            cycle.sort_by_key(|block| self.ranks[block]);
            let mut inner = self.decompose(&cycle, depth + 1, ir)?;
            inner.insert(0, Part::Block(head));
            parts.push(Part::Loop(inner));
        }
        Ok(parts)
    }
}
