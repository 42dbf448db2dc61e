//! Copies ops and regions.
//!
//! The structure is copied first and the operands are mapped afterwards, so a use may come before
//! its definition.

use rustc_hash::FxHashMap;

use crate::{Block, InsertPoint, Ir, Op, OpState, Region, Value};

/// What stands for each value and block of an original in its copy.
#[derive(Clone, Debug, Default)]
pub struct Mapping {
    values: FxHashMap<Value, Value>,
    blocks: FxHashMap<Block, Block>,
}

impl Mapping {
    /// A mapping that maps nothing.
    pub fn new() -> Self {
        Self::default()
    }

    /// Makes copies use `to` where the original uses `from`.
    pub fn map(&mut self, from: Value, to: Value) {
        self.values.insert(from, to);
    }

    /// Forgets all that is mapped.
    pub fn clear(&mut self) {
        self.values.clear();
        self.blocks.clear();
    }

    /// What stands for `value`: itself, unless it is mapped.
    #[inline]
    pub fn value(&self, value: Value) -> Value {
        self.values.get(&value).copied().unwrap_or(value)
    }

    /// What stands for `block`: itself, unless it was copied.
    pub fn block(&self, block: Block) -> Block {
        self.blocks.get(&block).copied().unwrap_or(block)
    }
}

/// A region whose blocks are yet to be copied, and the region that gets the copies.
type Pending = Vec<(Region, Region)>;

impl Ir {
    /// A deep copy of `op`, in no block. `mapping` replaces operands, and learns the new values.
    pub fn clone_op(&mut self, op: Op, mapping: &mut Mapping) -> Op {
        let (first, mut pending) = (self.op_count(), Pending::new());
        let copy = self.copy_op(op, mapping, &mut pending);
        self.finish_copy(first, pending, mapping);
        copy
    }

    /// Adds deep copies of the blocks of `from` to the end of `to`.
    pub fn clone_region(&mut self, from: Region, to: Region, mapping: &mut Mapping) {
        self.finish_copy(self.op_count(), vec![(from, to)], mapping);
    }

    fn finish_copy(&mut self, first_op: usize, mut pending: Pending, mapping: &mut Mapping) {
        while let Some((from, to)) = pending.pop() {
            for position in 0..from.blocks(self).len() {
                let copy = self.copy_block(from.blocks(self)[position], mapping, &mut pending);
                self.append_block(to, copy);
            }
        }
        let copies: Vec<Op> = self.ops_created_since(first_op).collect();
        for op in copies {
            for operand in op.operand_uses(self) {
                self.set_operand(op, operand.index, mapping.value(operand.value(self)));
            }
            for index in 0..op.successors(self).len() {
                self.set_successor(op, index, mapping.block(op.successor(self, index)));
            }
        }
    }

    fn copy_block(&mut self, block: Block, mapping: &mut Mapping, pending: &mut Pending) -> Block {
        let copy = self.create_block();
        mapping.blocks.insert(block, copy);
        for index in 0..block.arguments(self).len() {
            let argument = block.argument(self, index);
            mapping
                .map(argument, self.add_argument(copy, argument.ty(self), argument.location(self)));
        }
        let mut next = block.first_op(self);
        while let Some(op) = next {
            let op_copy = self.copy_op(op, mapping, pending);
            self.insert(op_copy, InsertPoint::End(copy));
            next = op.next_op(self);
        }
        copy
    }

    fn copy_op(&mut self, op: Op, mapping: &mut Mapping, pending: &mut Pending) -> Op {
        let mut state = OpState::like(op, self);
        for index in 0..op.regions(self).len() {
            let region = self.create_region();
            state.regions.push(region);
            pending.push((op.region(self, index), region));
        }
        let copy = self.create_without_results(&mut state);
        self.add_results(copy, &state.result_types);
        mapping
            .values
            .extend(op.results(self).iter().copied().zip(copy.results(self).iter().copied()));
        copy
    }
}
