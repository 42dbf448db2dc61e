//! The tree of dominators of one region, by Lengauer and Tarjan's algorithm with path compression.
//!
//! Nothing recurses, and the time is nearly linear in the edges for any shape of graph.

use std::ops::Range;

use smallvec::{SmallVec, smallvec};

use crate::{Ir, Region};

/// Most regions have few blocks.
type Scratch<T> = SmallVec<[T; 16]>;

/// Blocks are named by their position in the region.
pub(super) struct DominatorTree {
    /// The place in the tree of each block that is reachable.
    places: Vec<Option<Place>>,
}

#[derive(Clone)]
struct Place {
    /// The preorder numbers of the blocks that it dominates, its own first.
    subtree: Range<usize>,
    depth: usize,
}

impl DominatorTree {
    pub(super) fn new(ir: &Ir, region: Region) -> Self {
        let mut search = Search::new(ir, region);
        search.find_dominators();
        let nodes = &search.nodes[..];
        // A dominator is found before the blocks that it dominates, so one sweep each way will do.
        let mut sizes: Scratch<usize> = smallvec![1; nodes.len()];
        for (index, node) in nodes.iter().enumerate().skip(1).rev() {
            sizes[node.dominator] += sizes[index];
        }
        let mut places = vec![None; region.blocks(ir).len()];
        places[0] = Some(Place { subtree: 0..nodes.len(), depth: 0 });
        // The number and the depth of each node's next child.
        let mut children: Scratch<(usize, usize)> = smallvec![(1, 1)];
        for (node, &size) in nodes.iter().zip(&sizes).skip(1) {
            let (number, depth) = children[node.dominator];
            children[node.dominator].0 += size;
            children.push((number + 1, depth + 1));
            places[node.position] = Some(Place { subtree: number..number + size, depth });
        }
        Self { places }
    }

    pub(super) fn is_reachable(&self, block: usize) -> bool {
        self.places[block].is_some()
    }

    pub(super) fn dominates(&self, earlier: usize, later: usize) -> bool {
        match (&self.places[earlier], &self.places[later]) {
            (_, None) => true,
            (None, Some(_)) => false,
            (Some(earlier), Some(later)) => earlier.subtree.contains(&later.subtree.start),
        }
    }

    /// The position and depth of each reachable block.
    pub(super) fn preorder(&self) -> Vec<(usize, usize)> {
        let mut preorder = vec![(0, 0); self.places.iter().flatten().count()];
        for (position, place) in self.places.iter().enumerate() {
            if let Some(Place { subtree, depth }) = place {
                preorder[subtree.start] = (position, *depth);
            }
        }
        preorder
    }
}

/// A depth-first search from the entry. Its nodes are numbered in the order of discovery.
struct Search {
    nodes: Scratch<Node>,
}

/// A reachable block. All numbers but its position are those of nodes.
#[derive(Default)]
struct Node {
    position: usize,
    parent: usize,
    predecessors: SmallVec<[usize; 2]>,
    semidominator: usize,
    dominator: usize,
    /// The nodes whose semidominator this is, and whose dominator is not known yet.
    waiting: SmallVec<[usize; 2]>,
    /// Its link in the forest of processed nodes, and the best node on the way there.
    ancestor: Option<usize>,
    best: usize,
}

impl Search {
    fn new(ir: &Ir, region: Region) -> Self {
        let blocks = region.blocks(ir);
        let mut nodes = Scratch::new();
        let mut numbers: Scratch<Option<usize>> = smallvec![None; blocks.len()];
        let mut edges: Scratch<(usize, usize)> = smallvec![(0, 0)];
        while let Some((parent, position)) = edges.pop() {
            let node = *numbers[position].get_or_insert_with(|| {
                let node = nodes.len();
                nodes.push(Node {
                    position,
                    parent,
                    semidominator: node,
                    best: node,
                    ..Node::default()
                });
                for successor in blocks[position].successors(ir).iter().rev() {
                    if successor.is_live(ir) && successor.parent_region(ir) == Some(region) {
                        edges.push((node, successor.position(ir)));
                    }
                }
                node
            });
            nodes[node].predecessors.push(parent);
        }
        Self { nodes }
    }

    fn find_dominators(&mut self) {
        let nodes = &mut self.nodes[..];
        for node in (1..nodes.len()).rev() {
            for predecessor in std::mem::take(&mut nodes[node].predecessors) {
                let best = best_above(nodes, predecessor);
                nodes[node].semidominator =
                    nodes[node].semidominator.min(nodes[best].semidominator);
            }
            let Node { parent, semidominator, .. } = nodes[node];
            nodes[semidominator].waiting.push(node);
            nodes[node].ancestor = Some(parent);
            for waiter in std::mem::take(&mut nodes[parent].waiting) {
                let best = best_above(nodes, waiter);
                nodes[waiter].dominator =
                    if nodes[best].semidominator < parent { best } else { parent };
            }
        }
        for node in 1..nodes.len() {
            if nodes[node].dominator != nodes[node].semidominator {
                nodes[node].dominator = nodes[nodes[node].dominator].dominator;
            }
        }
    }
}

/// The node with the least semidominator on the path from `node` up to, but not with, its root.
fn best_above(nodes: &mut [Node], node: usize) -> usize {
    let (mut path, mut current) = (Scratch::new(), node);
    while let Some(ancestor) = nodes[current].ancestor.filter(|&up| nodes[up].ancestor.is_some()) {
        path.push((current, ancestor));
        current = ancestor;
    }
    for &(lower, upper) in path.iter().rev() {
        let Node { best, ancestor, .. } = nodes[upper];
        if nodes[best].semidominator < nodes[nodes[lower].best].semidominator {
            nodes[lower].best = best;
        }
        nodes[lower].ancestor = ancestor;
    }
    nodes[node].best
}
