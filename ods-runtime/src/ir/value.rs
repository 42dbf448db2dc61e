//! What a value is and where it comes from.

use super::arena::to_u32;
use super::journal::Entry;
use super::uses::NO_USE;
use crate::{Block, Ir, Location, Op, OpView, Region, Type, Value};

pub(super) struct ValueData {
    ty: Type,
    pub(super) owner: Owner,
    pub(super) position: u32,
    pub(super) first_use: u32,
}

#[derive(Clone, Copy)]
pub(super) enum Owner {
    Op(Op),
    /// With the place of the argument's location in `Ir::argument_locations`.
    Block(Block, u32),
}

impl ValueData {
    #[inline]
    pub(super) fn new(ty: Type, owner: Owner, position: usize) -> Self {
        Self { ty, owner, position: to_u32(position), first_use: NO_USE }
    }
}

/// Where a value is defined.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Definition {
    /// It is the op's result with this index.
    Result(Op, usize),
    /// It is the block's argument with this index.
    Argument(Block, usize),
}

impl Value {
    /// The value's type.
    #[inline]
    pub fn ty(self, ir: &Ir) -> Type {
        ir.values[self].ty
    }

    /// Where the value is defined.
    #[inline]
    pub fn definition(self, ir: &Ir) -> Definition {
        match ir.values[self].owner {
            Owner::Op(op) => Definition::Result(op, self.position(ir)),
            Owner::Block(block, _) => Definition::Argument(block, self.position(ir)),
        }
    }

    /// The value's index among the results of its op or the arguments of its block.
    #[inline]
    pub fn position(self, ir: &Ir) -> usize {
        ir.values[self].position as usize
    }

    /// The op whose result this is; `None` for a block argument.
    #[inline]
    pub fn defining_op(self, ir: &Ir) -> Option<Op> {
        match ir.values[self].owner {
            Owner::Op(op) => Some(op),
            Owner::Block(..) => None,
        }
    }

    /// The op whose result this is, if it is a `T`.
    #[inline]
    pub fn defined_by<T: OpView>(self, ir: &Ir) -> Option<T> {
        self.defining_op(ir)?.cast(ir)
    }

    /// The block in which the value is defined; `None` if its op is in no block.
    #[inline]
    pub fn parent_block(self, ir: &Ir) -> Option<Block> {
        match ir.values[self].owner {
            Owner::Op(op) => op.parent_block(ir),
            Owner::Block(block, _) => Some(block),
        }
    }

    /// The region in which the value is defined.
    pub fn parent_region(self, ir: &Ir) -> Option<Region> {
        self.parent_block(ir)?.parent_region(ir)
    }

    /// Where the value came from.
    pub fn location(self, ir: &Ir) -> Location {
        match ir.values[self].owner {
            Owner::Op(op) => op.location(ir),
            Owner::Block(_, slot) => ir.argument_locations[slot as usize],
        }
    }
}

impl Ir {
    /// The type of each of `values`.
    #[inline]
    pub fn types_of(
        &self,
        values: &[Value],
    ) -> impl ExactSizeIterator<Item = Type> + DoubleEndedIterator + Clone {
        values.iter().map(|value| value.ty(self))
    }

    /// Changes the type of `value`.
    pub fn set_type(&mut self, value: Value, ty: Type) {
        let old = std::mem::replace(&mut self.values[value].ty, ty);
        if old != ty {
            self.journal.note(Entry::Type(value, old));
        }
    }
}
