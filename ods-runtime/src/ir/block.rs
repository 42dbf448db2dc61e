//! Blocks and their arguments.

use smallvec::SmallVec;

use super::arena::to_u32;
use super::journal::Entry;
use super::value::{Owner, ValueData};
use crate::{Block, InsertPoint, Ir, Location, Op, Region, Traits, Type, Value};

#[derive(Default)]
pub(super) struct BlockData {
    pub(super) parent: Option<Region>,
    /// The block's index in its region.
    pub(super) position: u32,
    pub(super) first: Option<Op>,
    pub(super) last: Option<Op>,
    pub(super) arguments: SmallVec<[Value; 4]>,
}

impl Block {
    /// The block's arguments.
    #[inline]
    pub fn arguments(self, ir: &Ir) -> &[Value] {
        &ir.blocks[self].arguments
    }

    /// The argument at `index`, which must exist.
    #[inline]
    pub fn argument(self, ir: &Ir, index: usize) -> Value {
        self.arguments(ir)[index]
    }

    /// The types of the arguments.
    pub fn argument_types(
        self,
        ir: &Ir,
    ) -> impl ExactSizeIterator<Item = Type> + DoubleEndedIterator + Clone {
        ir.types_of(self.arguments(ir))
    }

    /// The ops directly in the block, in order.
    #[inline]
    pub fn ops(self, ir: &Ir) -> impl Iterator<Item = Op> + Clone {
        std::iter::successors(self.first_op(ir), |op| op.next_op(ir))
    }

    /// The ops directly in the block, from the last to the first.
    pub fn ops_reversed(self, ir: &Ir) -> impl Iterator<Item = Op> + Clone {
        std::iter::successors(self.last_op(ir), |op| op.previous_op(ir))
    }

    /// The first op.
    #[inline]
    pub fn first_op(self, ir: &Ir) -> Option<Op> {
        ir.blocks[self].first
    }

    /// The last op, whether or not it is a terminator.
    #[inline]
    pub fn last_op(self, ir: &Ir) -> Option<Op> {
        ir.blocks[self].last
    }

    /// The last op, if it is or might be a terminator.
    pub fn terminator(self, ir: &Ir) -> Option<Op> {
        self.last_op(ir).filter(|op| op.might_have_trait(ir, Traits::TERMINATOR))
    }

    /// The blocks that control may go to from this one.
    #[inline]
    pub fn successors(self, ir: &Ir) -> &[Block] {
        self.last_op(ir).map_or(&[], |op| op.successors(ir))
    }

    /// The region that holds the block.
    #[inline]
    pub fn parent_region(self, ir: &Ir) -> Option<Region> {
        ir.blocks[self].parent
    }

    /// The op that holds the block.
    #[inline]
    pub fn parent_op(self, ir: &Ir) -> Option<Op> {
        self.parent_region(ir)?.parent_op(ir)
    }

    /// The block's index in its region.
    #[inline]
    pub fn position(self, ir: &Ir) -> usize {
        ir.blocks[self].position as usize
    }

    /// Whether the block is the first of a region.
    pub fn is_entry(self, ir: &Ir) -> bool {
        self.parent_region(ir).is_some() && self.position(ir) == 0
    }
}

impl Ir {
    /// A new block, with no arguments and in no region.
    pub fn create_block(&mut self) -> Block {
        let block = self.blocks.push(BlockData::default());
        self.journal.note(Entry::CreatedBlock(block));
        block
    }

    /// Adds an argument after the others.
    pub fn add_argument(&mut self, block: Block, ty: Type, location: Location) -> Value {
        self.insert_argument(block, block.arguments(self).len(), ty, location)
    }

    /// Adds an argument at `index`.
    pub fn insert_argument(
        &mut self,
        block: Block,
        index: usize,
        ty: Type,
        location: Location,
    ) -> Value {
        let owner = Owner::Block(block, to_u32(self.argument_locations.len()));
        self.argument_locations.push(location);
        let argument = self.values.push(ValueData::new(ty, owner, index));
        self.list_argument(block, index, argument);
        self.journal.note(Entry::AddedArgument(block, to_u32(index)));
        argument
    }

    /// Puts a value that `block` owns among its arguments.
    pub(super) fn list_argument(&mut self, block: Block, index: usize, argument: Value) {
        self.blocks[block].arguments.insert(index, argument);
        self.renumber_arguments(block, index);
    }

    /// Takes an argument out of the list of `block`, and keeps it alive.
    pub(super) fn unlist_argument(&mut self, block: Block, index: usize) -> Value {
        let argument = self.blocks[block].arguments.remove(index);
        self.renumber_arguments(block, index);
        self.journal.note(Entry::RemovedArgument(block, to_u32(index), argument));
        argument
    }

    /// Changes where the argument at `index` is said to come from.
    pub fn set_argument_location(&mut self, block: Block, index: usize, location: Location) {
        if let Owner::Block(_, slot) = self.values[block.argument(self, index)].owner {
            let old = std::mem::replace(&mut self.argument_locations[slot as usize], location);
            self.journal.note(Entry::ArgumentLocation(block, to_u32(index), old));
        }
    }

    /// Moves `op` and all after it to a new block, which follows the old one in its region.
    pub fn split_block_before(&mut self, op: Op) -> Block {
        let old = op.parent_block(self).expect("the op to split at is in a block");
        let new = self.create_block();
        if let Some(region) = old.parent_region(self) {
            self.insert_block(region, old.position(self) + 1, new);
        }
        self.move_ops_from(op, new);
        new
    }

    /// Moves `first` and all ops after it to the end of another `block`.
    pub fn move_ops_from(&mut self, first: Op, block: Block) {
        let moved: Vec<Op> = std::iter::successors(Some(first), |op| op.next_op(self)).collect();
        moved.into_iter().for_each(|op| self.insert(op, InsertPoint::End(block)));
    }

    /// Moves the ops of `block` to `point`, lets `arguments` replace its own, and erases it.
    pub fn inline_block(&mut self, block: Block, point: InsertPoint, arguments: &[Value]) {
        for (index, &argument) in arguments.iter().enumerate() {
            self.replace_all_uses(block.argument(self, index), argument);
        }
        let point = point.anchored(self);
        while let Some(op) = block.first_op(self) {
            self.insert(op, point);
        }
        self.erase_block(block);
    }

    fn renumber_arguments(&mut self, block: Block, first: usize) {
        for (position, &argument) in self.blocks[block].arguments.iter().enumerate().skip(first) {
            self.values[argument].position = to_u32(position);
        }
    }
}
