//! The record of a conversion's changes, and how each is undone.
//!
//! New ops and blocks need no record: handles are never reused, so they are those past a count.

use smallvec::SmallVec;

use super::{ConversionRewriter, TypeConverter};
use crate::{Block, InsertPoint, Ir, Op, OpState, Region, Type, Value};

pub(super) enum Change {
    /// The value got a replacement, in place of the one given here.
    Replaced(Value, Option<Value>),
    Erased(Op),
    /// The op had these parts.
    Modified(Op, Box<OpState>),
    /// The op stood here.
    MovedOp(Op, InsertPoint),
    /// The region had these blocks, and gave them all away.
    MovedBlocks(Region, Vec<Block>),
    /// The block stood at this position of this region.
    ErasedBlock(Block, Option<(Region, usize)>),
    /// `holder`, which is in no region, keeps the old arguments of `block` alive.
    TookArguments {
        block: Block,
        holder: Block,
    },
    Cast(Cast),
}

/// A cast that the conversion made itself.
#[derive(Clone, Copy)]
pub(super) struct Cast {
    pub op: Op,
    pub input: Value,
    pub ty: Type,
    pub side: Side,
}

/// Which kind of type a cast gives.
#[derive(Clone, Copy)]
pub(super) enum Side {
    Source,
    Target,
}

#[derive(Clone, Copy)]
pub(super) struct Checkpoint {
    changes: usize,
    ops: usize,
    blocks: usize,
}

impl<C: TypeConverter> ConversionRewriter<'_, C> {
    pub(super) fn checkpoint(&self) -> Checkpoint {
        Checkpoint { changes: self.journal.len(), ops: self.op_count(), blocks: self.block_count() }
    }

    /// The ops that patterns modified or built since `checkpoint`.
    pub(super) fn ops_touched_since(&self, checkpoint: Checkpoint) -> SmallVec<[Op; 8]> {
        let modified =
            self.journal[checkpoint.changes..].iter().filter_map(|change| match change {
                Change::Modified(op, _) => Some(*op),
                _ => None,
            });
        let built = self.ops_created_since(checkpoint.ops).filter(|&op| !self.is_own_cast(op));
        modified.chain(built).collect()
    }

    fn is_own_cast(&self, op: Op) -> bool {
        match (op.operands(self), op.results(self)) {
            (&[input], &[output]) => self.casts.get(&(input, output.ty(self))) == Some(&output),
            _ => false,
        }
    }

    pub(super) fn roll_back(&mut self, checkpoint: Checkpoint) {
        while self.journal.len() > checkpoint.changes
            && let Some(change) = self.journal.pop()
        {
            self.undo(change);
        }
        self.builder.erase_ops_created_since(checkpoint.ops);
        let blocks: Vec<Block> = self.blocks_created_since(checkpoint.blocks).rev().collect();
        blocks.into_iter().for_each(|block| self.builder.erase_block(block));
    }

    fn undo(&mut self, change: Change) {
        let ir: &mut Ir = &mut self.builder;
        match change {
            Change::Replaced(value, Some(earlier)) => _ = self.replacements.insert(value, earlier),
            Change::Replaced(value, None) => _ = self.replacements.remove(&value),
            Change::Erased(op) => _ = self.erased.remove(&op),
            Change::Modified(op, parts) => restore(ir, op, &parts),
            Change::MovedOp(op, origin) => ir.insert(op, origin),
            Change::MovedBlocks(region, blocks) => {
                blocks.iter().rev().for_each(|&block| ir.detach_block(block));
                for (position, block) in blocks.into_iter().enumerate() {
                    ir.insert_block(region, position, block);
                }
            }
            Change::ErasedBlock(block, Some((region, position))) => {
                ir.insert_block(region, position, block)
            }
            Change::ErasedBlock(_, None) => {}
            Change::TookArguments { block, holder } => ir.swap_arguments(block, holder),
            Change::Cast(cast) => _ = self.casts.remove(&(cast.input, cast.ty)),
        }
    }
}

fn restore(ir: &mut Ir, op: Op, parts: &OpState) {
    ir.set_location(op, parts.location);
    ir.set_operands(op, &parts.operands);
    ir.set_discardable_attrs(op, &parts.attributes);
    for (slot, &property) in parts.properties.iter().enumerate() {
        ir.set_property(op, slot, property);
    }
    for (index, &successor) in parts.successors.iter().enumerate() {
        ir.set_successor(op, index, successor);
    }
    for (index, &ty) in parts.result_types.iter().enumerate() {
        ir.set_type(op.result(ir, index), ty);
    }
}
