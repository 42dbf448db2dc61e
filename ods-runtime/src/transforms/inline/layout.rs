//! Puts inlined blocks where their call stood.
//!
//! A block that goes into the middle of a region shifts all after it. So new blocks first go to the
//! end, and each region is put in order once.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::{Block, Ir, Region};

#[derive(Default)]
pub(super) struct BlockLayout {
    /// The new blocks that come directly after each block.
    followers: FxHashMap<Block, Vec<Block>>,
    regions: Vec<Region>,
}

impl BlockLayout {
    /// Notes that `head` was split, and that `blocks` follow it; the last is its second half.
    pub(super) fn split(&mut self, region: Region, head: Block, blocks: Vec<Block>) {
        let rest = blocks.last().copied();
        if let Some((rest, earlier)) = rest.zip(self.followers.insert(head, blocks)) {
            self.followers.insert(rest, earlier);
        }
        self.regions.push(region);
    }

    pub(super) fn apply(self, ir: &mut Ir) {
        let new: FxHashSet<Block> = self.followers.values().flatten().copied().collect();
        let mut done = FxHashSet::default();
        for region in self.regions.into_iter().filter(|&region| done.insert(region)) {
            let mut pending = Vec::new();
            while let Some(&last) = region.blocks(ir).last() {
                ir.detach_block(last);
                pending.extend(Some(last).filter(|block| !new.contains(block)));
            }
            while let Some(block) = pending.pop() {
                ir.append_block(region, block);
                pending.extend(self.followers.get(&block).into_iter().flatten().rev());
            }
        }
    }
}
