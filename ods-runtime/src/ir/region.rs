//! Regions and the order of their blocks.

use smallvec::SmallVec;

use super::arena::to_u32;
use super::journal::Entry;
use crate::{
    Block, Builder, InsertPoint, Ir, Location, Op, OpInfo, OpName, OpState, Region, Result, Traits,
    Value,
};

#[derive(Default)]
pub(super) struct RegionData {
    pub(super) parent: Option<Op>,
    /// The region's index in its op.
    pub(super) position: u32,
    pub(super) blocks: SmallVec<[Block; 4]>,
}

impl Region {
    /// The blocks, the entry first.
    #[inline]
    pub fn blocks(self, ir: &Ir) -> &[Block] {
        &ir.regions[self].blocks
    }

    /// The first block.
    #[inline]
    pub fn entry(self, ir: &Ir) -> Option<Block> {
        self.blocks(ir).first().copied()
    }

    /// Whether the region has no block.
    #[inline]
    pub fn is_empty(self, ir: &Ir) -> bool {
        self.blocks(ir).is_empty()
    }

    /// The arguments of the entry block; none if the region is empty.
    pub fn arguments(self, ir: &Ir) -> &[Value] {
        self.entry(ir).map_or(&[], |entry| entry.arguments(ir))
    }

    /// The ops directly in the region's blocks.
    pub fn ops(self, ir: &Ir) -> impl Iterator<Item = Op> + Clone {
        self.blocks(ir).iter().flat_map(|block| block.ops(ir))
    }

    /// The op that holds the region.
    #[inline]
    pub fn parent_op(self, ir: &Ir) -> Option<Op> {
        ir.regions[self].parent
    }

    /// The region's index in its op.
    #[inline]
    pub fn position(self, ir: &Ir) -> usize {
        ir.regions[self].position as usize
    }

    /// Whether `op` is inside the region, at any depth.
    pub fn contains(self, ir: &Ir, op: Op) -> bool {
        op.ancestor_in(ir, self).is_some()
    }

    /// Whether a use may come before its definition here.
    pub fn is_graph(self, ir: &Ir) -> bool {
        self.blocks(ir).len() <= 1
            && self.parent_op(ir).is_some_and(|op| op.might_have_trait(ir, Traits::GRAPH_REGIONS))
    }
}

impl Ir {
    /// A new region, with no blocks and in no op.
    pub fn create_region(&mut self) -> Region {
        self.regions.push(RegionData::default())
    }

    /// Moves `block` to the end of `region`.
    pub fn append_block(&mut self, region: Region, block: Block) {
        self.detach_block(block);
        self.insert_block(region, region.blocks(self).len(), block);
    }

    /// Moves `block` so that it comes at `position` in `region`.
    pub fn insert_block(&mut self, region: Region, position: usize, block: Block) {
        self.detach_block(block);
        self.regions[region].blocks.insert(position, block);
        self.adopt_blocks(region, position);
        self.journal.note(Entry::AddedBlock(region, block));
    }

    /// Takes `block` out of its region.
    pub fn detach_block(&mut self, block: Block) {
        if let Some(region) = self.blocks[block].parent.take() {
            let position = block.position(self);
            self.regions[region].blocks.remove(position);
            self.adopt_blocks(region, position);
            self.journal.note(Entry::RemovedBlock(region, to_u32(position), block));
        }
    }

    /// Moves all blocks of `from` to the end of `to`.
    pub fn move_blocks(&mut self, from: Region, to: Region) {
        let count = from.blocks(self).len();
        self.move_last_blocks(from, to, count);
        self.journal.note(Entry::MovedBlocks { from, to, count: to_u32(count) });
    }

    /// Moves all blocks of `from` into `to`, so that the first comes at `position`.
    pub fn insert_blocks(&mut self, from: Region, to: Region, position: usize) {
        let following = to.blocks(self)[position..].to_vec();
        following.iter().rev().for_each(|&block| self.detach_block(block));
        self.move_blocks(from, to);
        following.iter().for_each(|&block| self.append_block(to, block));
    }

    /// Erases the blocks of `region` that `keep` refuses, in one go.
    pub fn retain_blocks(&mut self, region: Region, mut keep: impl FnMut(Block, &Self) -> bool) {
        let blocks = region.blocks(self);
        let Some(first) = blocks.iter().position(|&block| !keep(block, self)) else {
            return;
        };
        let kept: Vec<Block> =
            blocks[first + 1..].iter().copied().filter(|&block| keep(block, self)).collect();
        // Taking blocks from the end keeps this linear.
        let mut waiting = kept.iter().rev().peekable();
        while let Some(&last) = region.blocks(self)[first..].last() {
            match waiting.next_if_eq(&&last) {
                Some(_) => self.detach_block(last),
                None => self.erase_block(last),
            }
        }
        kept.into_iter().for_each(|block| self.append_block(region, block));
    }

    pub(super) fn move_last_blocks(&mut self, from: Region, to: Region, count: usize) {
        let blocks = &mut self.regions[from].blocks;
        let moved: SmallVec<[Block; 4]> = blocks.drain(blocks.len() - count..).collect();
        let first = to.blocks(self).len();
        self.regions[to].blocks.extend(moved);
        self.adopt_blocks(to, first);
    }

    /// The entry block of `region`, which is added if the region is empty.
    pub fn ensure_block(&mut self, region: Region) -> Block {
        region.entry(self).unwrap_or_else(|| {
            let block = self.create_block();
            self.append_block(region, block);
            block
        })
    }

    /// Ends `region` with the implicit terminator of `parent`, unless it has a terminator. An
    /// empty region gets a block first, and so does each region of the terminator.
    ///
    /// # Errors
    /// The terminator cannot be built without operands.
    pub fn ensure_terminator(
        &mut self,
        region: Region,
        parent: &OpInfo,
        location: Location,
    ) -> Result {
        let entry = self.ensure_block(region);
        let block = region.blocks(self).last().copied().unwrap_or(entry);
        let is_ended = block.last_op(self).is_some_and(|op| op.has_trait(self, Traits::TERMINATOR));
        let Some(name) = parent.implicit_terminator.filter(|_| !is_ended) else {
            return Ok(());
        };
        let mut state = OpState::new(OpName::new(self, name)?, location);
        state.operand_sizes.resize(state.info().operands.len(), 0);
        let terminator = Builder::at(self, InsertPoint::End(block)).create(state)?;
        for index in 0..terminator.regions(self).len() {
            self.ensure_block(terminator.region(self, index));
        }
        Ok(())
    }

    pub(super) fn adopt_blocks(&mut self, region: Region, first: usize) {
        for (position, &block) in self.regions[region].blocks.iter().enumerate().skip(first) {
            let data = &mut self.blocks[block];
            (data.parent, data.position) = (Some(region), to_u32(position));
        }
    }
}
