//! Arranges the blocks of a region as a tree: in topological order, with each cycle in a loop of
//! its own, and what only one edge leads to below that edge.

use ods_runtime::analysis::graph::{post_order, strongly_connected_components};
use ods_runtime::analysis::{ControlFlowGraph, Edge};
use ods_runtime::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

/// How deep cycles may nest.
const MAX_LOOP_DEPTH: usize = 200;
/// From this depth on, a block stands after the branch to it and not inside, so that a long run
/// of early exits stays flat.
const MAX_ARM_DEPTH: usize = 24;

pub(super) struct Node {
    /// All blocks in the node, starting with its head.
    pub(super) blocks: Vec<Block>,
    pub(super) kind: Kind,
}

pub(super) enum Kind {
    /// The head runs, and then the nodes below the edge that it takes.
    Block(Vec<Vec<Node>>),
    /// These nodes run until none leads back to the head.
    Loop(Vec<Node>),
}

/// The blocks that an entry block reaches.
pub(super) struct Graph {
    /// In reverse post-order.
    pub(super) blocks: Vec<Block>,
    /// The place of each block in that order.
    pub(super) ranks: FxHashMap<Block, usize>,
    edges: ControlFlowGraph,
}

/// A block, or a cycle whose first block is its head.
struct Component {
    blocks: Vec<Block>,
    is_cycle: bool,
}

/// A list of components that run one after the other: the outermost one, or that below an edge.
#[derive(Default)]
struct Arm {
    parent: usize,
    depth: usize,
    members: Vec<Component>,
}

impl Graph {
    pub(super) fn new(region: Region, ir: &Ir) -> Self {
        // Of two successors, the first then comes first.
        let successors = |block: Block| block.successors(ir).iter().rev().copied();
        let mut blocks = post_order(&region.blocks(ir)[..1], successors);
        blocks.reverse();
        let ranks = blocks.iter().copied().zip(0..).collect();
        Self { ranks, blocks, edges: ControlFlowGraph::of(region, ir) }
    }

    /// The edges to `block` from those that are reached, each with its source.
    pub(super) fn incoming(&self, block: Block, ir: &Ir) -> impl Iterator<Item = (Block, Edge)> {
        let edges = self.edges.incoming(block, ir).iter().map(|&edge| (edge.source(ir), edge));
        edges.filter(|(from, _)| self.ranks.contains_key(from))
    }

    pub(super) fn tree(&self, ir: &Ir) -> Result<Vec<Node>> {
        self.nodes(self.components(&self.blocks, ir), 0, ir)
    }

    /// The strongly connected components of some `blocks`, in topological order.
    fn components(&self, blocks: &[Block], ir: &Ir) -> Vec<Component> {
        let among: FxHashSet<Block> = blocks.iter().copied().collect();
        let successors = |block: Block| {
            block.successors(ir).iter().rev().copied().filter(|next| among.contains(next))
        };
        let components = strongly_connected_components(blocks, successors).into_iter().rev();
        let component = |mut blocks: Vec<Block>| {
            blocks.sort_by_key(|block| self.ranks[block]);
            Component {
                is_cycle: blocks.len() > 1 || blocks[0].successors(ir).contains(&blocks[0]),
                blocks,
            }
        };
        components.map(component).collect()
    }

    /// Puts each component in the innermost arm that holds all edges to it.
    fn nodes(&self, components: Vec<Component>, depth: usize, ir: &Ir) -> Result<Vec<Node>> {
        ensure!(
            depth <= MAX_LOOP_DEPTH,
            "has branches that form loops more than {MAX_LOOP_DEPTH} deep"
        );
        let mut arms = vec![Arm { depth, ..Arm::default() }];
        let (mut arm_of_edge, mut below) = (FxHashMap::default(), FxHashMap::default());
        for component in components {
            let own: FxHashSet<Block> =
                component.blocks.iter().copied().filter(|_| component.is_cycle).collect();
            let edges = component.blocks.iter().flat_map(|&block| self.incoming(block, ir));
            let sources = edges.filter(|(from, _)| !own.contains(from));
            let sources = sources.map(|(_, edge)| arm_of_edge.get(&edge).copied().unwrap_or(0));
            let home = sources.reduce(|a, b| common_arm(&arms, a, b)).unwrap_or(0);
            for &block in &component.blocks {
                let count = block.successors(ir).len();
                let nests = count > 1 && !component.is_cycle && arms[home].depth < MAX_ARM_DEPTH;
                if nests {
                    below.insert(block, arms.len()..arms.len() + count);
                }
                for edge in Edge::leaving(block, ir) {
                    arm_of_edge.insert(edge, if nests { arms.len() } else { home });
                    let depth = arms[home].depth + 1;
                    arms.extend(nests.then(|| Arm { parent: home, depth, members: Vec::new() }));
                }
            }
            arms[home].members.push(component);
        }
        // An arm comes after the one that holds it.
        let mut built: Vec<Vec<Node>> = arms.iter().map(|_| Vec::new()).collect();
        for (number, arm) in arms.into_iter().enumerate().rev() {
            for Component { mut blocks, is_cycle } in arm.members {
                let kind = if is_cycle {
                    let mut inner = self.components(&blocks[1..], ir);
                    inner.insert(0, Component { blocks: vec![blocks[0]], is_cycle: false });
                    Kind::Loop(self.nodes(inner, arm.depth + 1, ir)?)
                } else {
                    let own = below.remove(&blocks[0]).unwrap_or_default();
                    let own: Vec<_> = built[own].iter_mut().map(std::mem::take).collect();
                    blocks.extend(own.iter().flatten().flat_map(|node| &node.blocks));
                    Kind::Block(own)
                };
                built[number].push(Node { blocks, kind });
            }
        }
        Ok(built.swap_remove(0))
    }
}

fn common_arm(arms: &[Arm], mut a: usize, mut b: usize) -> usize {
    while a != b {
        (a, b) = (a.min(b), arms[a.max(b)].parent);
    }
    a
}
