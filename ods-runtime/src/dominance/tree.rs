//! The tree of dominators of one region, by Lengauer and Tarjan's algorithm with path compression.
//!
//! Nothing recurses, and the time is nearly linear in the edges for any shape of graph.

use std::ops::Range;

use crate::{Ir, Region};

/// Blocks are named by their position in the region.
pub(super) struct DominatorTree {
    /// For each reachable block, the preorder numbers of the blocks that it dominates.
    subtrees: Vec<Option<Range<usize>>>,
    /// The position and depth of each reachable block, in preorder.
    preorder: Vec<(usize, usize)>,
}

impl DominatorTree {
    pub(super) fn new(ir: &Ir, region: Region) -> Self {
        let search = Search::new(ir, region);
        let dominators = search.immediate_dominators();
        // A dominator is found before the blocks that it dominates, so one sweep each way will do.
        let count = dominators.len();
        let mut sizes = vec![1; count];
        for node in (1..count).rev() {
            sizes[dominators[node]] += sizes[node];
        }
        let mut tree =
            Self { subtrees: vec![None; region.blocks(ir).len()], preorder: vec![(0, 0); count] };
        tree.subtrees[0] = Some(0..count);
        let (mut next_number, mut depths) = (vec![1; count], vec![0; count]);
        for node in 1..count {
            let (dominator, position) = (dominators[node], search.positions[node]);
            let number = next_number[dominator];
            next_number[dominator] += sizes[node];
            (next_number[node], depths[node]) = (number + 1, depths[dominator] + 1);
            tree.subtrees[position] = Some(number..number + sizes[node]);
            tree.preorder[number] = (position, depths[node]);
        }
        tree
    }

    pub(super) fn is_reachable(&self, block: usize) -> bool {
        self.subtrees[block].is_some()
    }

    pub(super) fn dominates(&self, earlier: usize, later: usize) -> bool {
        match (&self.subtrees[earlier], &self.subtrees[later]) {
            (_, None) => true,
            (None, Some(_)) => false,
            (Some(earlier), Some(later)) => earlier.contains(&later.start),
        }
    }

    pub(super) fn preorder(&self) -> impl Iterator<Item = (usize, usize)> {
        self.preorder.iter().copied()
    }
}

/// A depth-first search from the entry. Its nodes are numbered in the order of discovery.
#[derive(Default)]
struct Search {
    positions: Vec<usize>,
    parents: Vec<usize>,
    predecessors: Vec<smallvec::SmallVec<[usize; 2]>>,
}

impl Search {
    fn new(ir: &Ir, region: Region) -> Self {
        let blocks = region.blocks(ir);
        let mut search = Self::default();
        let mut nodes = vec![None; blocks.len()];
        let mut edges = vec![(0, 0)];
        while let Some((from, position)) = edges.pop() {
            let node = *nodes[position].get_or_insert_with(|| {
                let node = search.positions.len();
                search.positions.push(position);
                search.parents.push(from);
                search.predecessors.push(Default::default());
                let successors = blocks[position].successors(ir).iter().rev();
                let inside = successors
                    .filter(|block| block.is_live(ir) && block.parent_region(ir) == Some(region));
                edges.extend(inside.map(|block| (node, block.position(ir))));
                node
            });
            search.predecessors[node].push(from);
        }
        search
    }

    fn immediate_dominators(&self) -> Vec<usize> {
        let count = self.positions.len();
        let mut forest = Forest::new(count);
        let mut dominators = vec![0; count];
        let mut waiting = vec![Vec::new(); count];
        for node in (1..count).rev() {
            for &predecessor in &self.predecessors[node] {
                let best = forest.best_above(predecessor);
                forest.semidominators[node] =
                    forest.semidominators[node].min(forest.semidominators[best]);
            }
            waiting[forest.semidominators[node]].push(node);
            let parent = self.parents[node];
            forest.ancestors[node] = Some(parent);
            for waiter in std::mem::take(&mut waiting[parent]) {
                let best = forest.best_above(waiter);
                dominators[waiter] =
                    if forest.semidominators[best] < parent { best } else { parent };
            }
        }
        for node in 1..count {
            if dominators[node] != forest.semidominators[node] {
                dominators[node] = dominators[dominators[node]];
            }
        }
        dominators
    }
}

/// The part of the search tree that has been processed.
struct Forest {
    semidominators: Vec<usize>,
    ancestors: Vec<Option<usize>>,
    best: Vec<usize>,
}

impl Forest {
    fn new(count: usize) -> Self {
        Self {
            semidominators: (0..count).collect(),
            ancestors: vec![None; count],
            best: (0..count).collect(),
        }
    }

    /// The node with the least semidominator on the path from `node` up to, but not with, its root.
    fn best_above(&mut self, node: usize) -> usize {
        let mut path = Vec::new();
        let mut current = node;
        while let Some(ancestor) = self.ancestors[current].filter(|&a| self.ancestors[a].is_some())
        {
            path.push((current, ancestor));
            current = ancestor;
        }
        for (lower, upper) in path.into_iter().rev() {
            if self.semidominators[self.best[upper]] < self.semidominators[self.best[lower]] {
                self.best[lower] = self.best[upper];
            }
            self.ancestors[lower] = self.ancestors[upper];
        }
        self.best[node]
    }
}
