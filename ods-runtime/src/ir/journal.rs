//! The record that an [`Ir`] keeps of its changes while a driver asks for one, and how each is undone.
//!
//! Every method that changes the IR comes down to a few primitives, and each of those adds an
//! entry. What is erased meanwhile is kept in the journal, so its handles can come back to life.

use super::arena::{ExtrasId, List, Pool};
use super::block::BlockData;
use super::deferred::Deferred;
use super::op::{Extras, OpData};
use super::region::RegionData;
use super::value::ValueData;
use crate::{
    Attr, Block, InsertPoint, Ir, Location, NamedAttr, Op, OpName, Region, Type, Use, Value, Values,
};

#[derive(Default)]
pub(super) struct Journal {
    pub(super) is_on: bool,
    pub(super) entries: Vec<Entry>,
    /// The operands that [`Entry::Operands`] took away.
    pub(super) operands: Pool<Value>,
    pub(super) freed: Vec<Freed>,
    /// The ops whose operands were put back, which may have changed the order of use lists.
    pub(super) restored: Vec<Op>,
    /// Set while a conversion puts off replacing and erasing.
    pub(super) deferred: Option<Box<Deferred>>,
}

/// One change, with what was there before.
pub(super) enum Entry {
    CreatedOp(Op),
    CreatedBlock(Block),
    Placed(Op, Option<InsertPoint>),
    Operand(Op, u32, Value),
    /// The operands `added` stand where the journal's list `removed` stood.
    Operands {
        op: Op,
        added: List,
        removed: List,
    },
    Property(Op, u32, Option<Attr>),
    Attributes(Op, Box<[NamedAttr]>),
    Successor(Op, u32, Block),
    Location(Op, Location),
    /// The op counts as changed, though none of its own parts is.
    Touched(Op),
    Type(Value, Type),
    ArgumentLocation(Block, u32, Location),
    AddedArgument(Block, u32),
    RemovedArgument(Block, u32, Value),
    AddedBlock(Region, Block),
    RemovedBlock(Region, u32, Block),
    /// The last `count` blocks of `to` were all that `from` had.
    MovedBlocks {
        from: Region,
        to: Region,
        count: u32,
    },
    /// The index in [`Journal::freed`].
    Freed(usize),
    /// A conversion will erase the op.
    Doomed(Op),
}

/// Something that was taken out of the arena.
pub(super) enum Freed {
    Op(Op, OpName, OpData),
    Extras(ExtrasId, Extras),
    /// With the uses that it still had.
    Value(Value, ValueData, Vec<Use>),
    Block(Block, BlockData),
    Region(Region, RegionData),
}

impl Journal {
    #[inline]
    pub(super) fn note(&mut self, entry: Entry) {
        if self.is_on {
            self.entries.push(entry);
        }
    }

    #[inline]
    pub(super) fn keep(&mut self, freed: impl FnOnce() -> Freed) {
        if self.is_on {
            self.entries.push(Entry::Freed(self.freed.len()));
            self.freed.push(freed());
        }
    }

    pub(super) fn clear(&mut self) {
        self.restored.clear();
        self.entries.clear();
        self.operands.clear();
        self.freed.clear();
    }
}

/// A moment in a recording, to look back to or to return to.
#[derive(Clone, Copy, Debug)]
pub struct Checkpoint {
    pub(super) entries: usize,
    deferred: usize,
}

/// What happened to the IR while it was recording. The handles may have been erased since.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    /// The op is new.
    Created(Op),
    /// The op left its place.
    Moved(Op),
    /// The op has other operands.
    Operands(Op),
    /// The op has other attributes, successors or result types, or another location.
    Modified(Op),
    /// The op is gone, or will be when the conversion ends.
    Erased(Op, OpName),
    /// The value has one use less.
    LostUse(Value),
    /// The block has other arguments.
    Arguments(Block),
    /// The region has other blocks.
    Blocks(Region),
}

impl Ir {
    /// Runs `work` while the IR records its changes, whichever method or helper makes them.
    /// `work` gets the checkpoint of its start. Recordings nest.
    pub fn record<T>(&mut self, work: impl FnOnce(&mut Self, Checkpoint) -> T) -> T {
        let was_on = std::mem::replace(&mut self.journal.is_on, true);
        let outcome = work(self, self.checkpoint());
        self.journal.is_on = was_on;
        if !was_on {
            self.journal.clear();
        }
        outcome
    }

    /// Runs `work`, and undoes all that it changed if it fails.
    pub fn attempt<T, E>(&mut self, work: impl FnOnce(&mut Self) -> Result<T, E>) -> Result<T, E> {
        self.record(|ir, start| work(ir).inspect_err(|_| ir.roll_back(start)))
    }

    /// The present moment of a recording.
    pub fn checkpoint(&self) -> Checkpoint {
        let deferred = self.journal.deferred.as_ref().map_or(0, |deferred| deferred.steps());
        Checkpoint { entries: self.journal.entries.len(), deferred }
    }

    /// The changes of this recording since `checkpoint`, oldest first.
    pub fn changes_since(&self, checkpoint: Checkpoint) -> impl Iterator<Item = Change> {
        self.journal.entries[checkpoint.entries..].iter().flat_map(|entry| {
            let released = match entry {
                Entry::Operand(_, _, old) => std::slice::from_ref(old),
                Entry::Operands { removed, .. } => &self.journal.operands[*removed],
                _ => &[],
            };
            self.change_of(entry).into_iter().chain(released.iter().copied().map(Change::LostUse))
        })
    }

    fn change_of(&self, entry: &Entry) -> Option<Change> {
        Some(match *entry {
            Entry::CreatedOp(op) => Change::Created(op),
            Entry::Placed(op, Some(_)) => Change::Moved(op),
            Entry::Operand(op, ..) | Entry::Operands { op, .. } => Change::Operands(op),
            Entry::Property(op, ..)
            | Entry::Attributes(op, _)
            | Entry::Successor(op, ..)
            | Entry::Location(op, _)
            | Entry::Touched(op) => Change::Modified(op),
            Entry::Type(value, _) if value.is_live(self) => match value.defining_op(self) {
                Some(op) => Change::Modified(op),
                None => Change::Arguments(value.parent_block(self)?),
            },
            Entry::ArgumentLocation(block, ..)
            | Entry::AddedArgument(block, _)
            | Entry::RemovedArgument(block, ..) => Change::Arguments(block),
            Entry::AddedBlock(region, _)
            | Entry::RemovedBlock(region, ..)
            | Entry::MovedBlocks { to: region, .. } => Change::Blocks(region),
            Entry::Freed(index) => match self.journal.freed[index] {
                Freed::Op(op, name, _) => Change::Erased(op, name),
                _ => return None,
            },
            Entry::Doomed(op) if op.is_live(self) => Change::Erased(op, op.op_name(self)),
            Entry::CreatedBlock(_) | Entry::Placed(..) | Entry::Type(..) | Entry::Doomed(_) => {
                return None;
            }
        })
    }

    /// Undoes the changes of this recording since `checkpoint`. What was erased is live again.
    #[inline]
    pub fn roll_back(&mut self, checkpoint: Checkpoint) {
        if let Some(deferred) = &mut self.journal.deferred {
            deferred.roll_back(checkpoint.deferred);
        }
        if self.journal.entries.len() > checkpoint.entries {
            let was_on = std::mem::take(&mut self.journal.is_on);
            while self.journal.entries.len() > checkpoint.entries
                && let Some(entry) = self.journal.entries.pop()
            {
                self.undo(entry);
            }
            self.journal.is_on = was_on;
        }
    }

    /// Lets `change` alter `op` or what is inside it, and has the driver look at `op` again.
    pub fn modify<T>(&mut self, op: impl Into<Op>, change: impl FnOnce(&mut Self) -> T) -> T {
        self.journal.note(Entry::Touched(op.into()));
        change(self)
    }

    fn undo(&mut self, entry: Entry) {
        if let Entry::Operand(op, ..) | Entry::Operands { op, .. } = entry {
            self.journal.restored.push(op);
        }
        match entry {
            Entry::CreatedOp(op) => self.free_lone_op(op),
            Entry::CreatedBlock(block) => _ = self.blocks.remove(block),
            Entry::Placed(op, Some(point)) => self.insert(op, point),
            Entry::Placed(op, None) => self.detach(op),
            Entry::Operand(op, index, value) => self.set_operand(op, index as usize, value),
            Entry::Operands { op, added, removed } => {
                let removed = Values::from_slice(&self.journal.operands[removed]);
                self.splice_operands(op, added.range(), &removed);
            }
            Entry::Property(op, slot, value) => self.set_property(op, slot as usize, value),
            Entry::Attributes(op, attrs) => self.extras_mut(op).discardable = attrs,
            Entry::Successor(op, index, block) => self.set_successor(op, index as usize, block),
            Entry::Location(op, location) => self.set_location(op, location),
            Entry::Type(value, ty) => self.set_type(value, ty),
            Entry::ArgumentLocation(block, index, location) => {
                self.set_argument_location(block, index as usize, location)
            }
            Entry::AddedArgument(block, index) => {
                let argument = self.unlist_argument(block, index as usize);
                self.values.remove(argument);
            }
            Entry::RemovedArgument(block, index, argument) => {
                self.list_argument(block, index as usize, argument)
            }
            Entry::AddedBlock(_, block) => self.detach_block(block),
            Entry::RemovedBlock(region, position, block) => {
                self.insert_block(region, position as usize, block)
            }
            Entry::MovedBlocks { from, to, count } => {
                self.move_last_blocks(to, from, count as usize)
            }
            Entry::Freed(_) => self.revive_last(),
            Entry::Touched(_) | Entry::Doomed(_) => {}
        }
    }

    fn revive_last(&mut self) {
        match self.journal.freed.pop().expect("each entry has what it freed") {
            Freed::Op(op, _, data) => self.ops.restore(op, data),
            Freed::Extras(id, data) => self.extras.restore(id, data),
            Freed::Value(value, data, uses) => {
                self.values.restore(value, data);
                self.journal.restored.extend(uses.iter().map(|operand| operand.op));
                uses.into_iter().rev().for_each(|operand| self.relink(operand));
            }
            Freed::Block(block, data) => self.blocks.restore(block, data),
            Freed::Region(region, data) => self.regions.restore(region, data),
        }
    }
}
