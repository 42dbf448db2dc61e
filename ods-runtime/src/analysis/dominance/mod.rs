//! Answers whether a value or a block comes before another on every path.

mod tree;

use rustc_hash::FxHashMap;

use crate::{Block, Ir, Op, Region, Traits, Value};
use tree::DominatorTree;

/// Dominance queries. It caches a tree for each region of several blocks, so [`forget`](Self::forget)
/// a region after changing its control flow.
#[derive(Default)]
pub struct Dominance {
    trees: FxHashMap<Region, DominatorTree>,
}

/// Whether an op may use a value.
pub(crate) enum Visibility {
    Visible,
    /// The value is defined outside this isolated op, which holds the user.
    BeyondIsolation(Op),
    NotDominating,
}

impl Dominance {
    /// An empty cache.
    pub fn new() -> Self {
        Self::default()
    }

    /// Whether `user` may have `value` as an operand.
    pub fn is_visible(&mut self, ir: &Ir, value: Value, user: Op) -> bool {
        matches!(self.visibility(ir, value, user), Visibility::Visible)
    }

    /// Whether every path from the entry to `later` passes `earlier`, a block of the same region.
    /// That holds for a block itself, and for a `later` that no path reaches.
    pub fn dominates(&mut self, ir: &Ir, earlier: Block, later: Block) -> bool {
        let is_sibling = |region| earlier.parent_region(ir) == Some(region);
        earlier == later
            || later.parent_region(ir).is_some_and(|region| {
                let (earlier, later) = (earlier.position(ir), later.position(ir));
                is_sibling(region)
                    && (earlier == 0 || self.tree(ir, region).dominates(earlier, later))
            })
    }

    /// Whether some path leads from the entry of its region to `block`.
    pub fn is_reachable(&mut self, ir: &Ir, block: Block) -> bool {
        block.parent_region(ir).is_none_or(|region| {
            block.is_entry(ir) || self.tree(ir, region).is_reachable(block.position(ir))
        })
    }

    /// The reachable blocks of `region`, each after its immediate dominator and with its depth in
    /// the tree of dominators; a block's descendants follow it directly.
    pub fn preorder(&mut self, ir: &Ir, region: Region) -> Vec<(Block, usize)> {
        let blocks = region.blocks(ir);
        if blocks.len() <= 1 {
            return blocks.iter().map(|&block| (block, 0)).collect();
        }
        self.tree(ir, region)
            .preorder()
            .into_iter()
            .map(|(position, depth)| (blocks[position], depth))
            .collect()
    }

    /// Drops what is known about `region`.
    pub fn forget(&mut self, region: Region) {
        self.trees.remove(&region);
    }

    fn tree(&mut self, ir: &Ir, region: Region) -> &DominatorTree {
        self.trees.entry(region).or_insert_with(|| DominatorTree::new(ir, region))
    }

    #[inline]
    pub(crate) fn visibility(&mut self, ir: &Ir, value: Value, user: Op) -> Visibility {
        let Some(block) = user.parent_block(ir) else {
            return Visibility::Visible;
        };
        match self.trace(ir, value, user) {
            // Code that never runs may use values in any order.
            Visibility::NotDominating if !self.is_reachable(ir, block) => Visibility::Visible,
            visibility => visibility,
        }
    }

    /// Climbs from `user` to the region that defines `value`, and compares the places there.
    #[inline]
    fn trace(&mut self, ir: &Ir, value: Value, user: Op) -> Visibility {
        let Some(home) = value.parent_block(ir) else {
            return Visibility::NotDominating;
        };
        let mut holder = user;
        let dominates = loop {
            let Some(block) = holder.parent_block(ir) else {
                break false;
            };
            if block == home {
                break value.defining_op(ir).is_none_or(|definer| definer.is_before(ir, holder))
                    || home.parent_region(ir).is_some_and(|region| region.is_graph(ir));
            }
            if block.parent_region(ir) == home.parent_region(ir) {
                break self.dominates(ir, home, block);
            }
            match block.parent_op(ir) {
                Some(parent) if parent.has_trait(ir, Traits::ISOLATED_FROM_ABOVE) => {
                    let is_inside =
                        home.parent_op(ir).is_some_and(|op| parent.is_ancestor_of(ir, op));
                    if is_inside {
                        break false;
                    }
                    return Visibility::BeyondIsolation(parent);
                }
                Some(parent) => holder = parent,
                None => break false,
            }
        };
        if dominates { Visibility::Visible } else { Visibility::NotDominating }
    }
}
