//! Erases ops, blocks and arguments. During a conversion they stay alive until it ends.

use super::deferred::Step;
use super::journal::Freed;
use crate::{Block, Ir, Op, OpName, Region, Value};

impl Ir {
    /// Erases `op` and all inside it. Its results should be unused; the verifier reports a use
    /// that is left.
    pub fn erase(&mut self, op: impl Into<Op>) {
        self.erase_op(op.into());
    }

    fn erase_op(&mut self, op: Op) {
        if !self.defer(Step::Erase(op)) {
            self.detach(op);
            let mut blocks = Vec::new();
            self.free_op(op, &mut blocks);
            if !blocks.is_empty() {
                self.free_blocks(blocks);
            }
        }
    }

    /// Erases the ops that were created since [`Ir::op_count`] was `count`.
    pub(crate) fn erase_ops_created_since(&mut self, count: usize) {
        for op in self.ops_created_since(count).rev().collect::<Vec<_>>() {
            if op.is_live(self) {
                self.erase(op);
            }
        }
    }

    /// Erases `block` and all inside it.
    pub fn erase_block(&mut self, block: Block) {
        self.detach_block(block);
        if !self.defer(Step::EraseBlock(block)) {
            self.free_blocks(vec![block]);
        }
    }

    /// Erases all blocks of `region`.
    pub fn clear_region(&mut self, region: Region) {
        while let Some(&last) = region.blocks(self).last() {
            self.erase_block(last);
        }
    }

    /// Erases the argument at `index`, which should be unused.
    pub fn erase_argument(&mut self, block: Block, index: usize) {
        let argument = self.unlist_argument(block, index);
        if !self.defer(Step::EraseArgument(argument)) {
            self.free_value(argument);
        }
    }

    /// Lets `values` replace the results of `op`, and erases it.
    pub fn replace_op(&mut self, op: impl Into<Op>, values: &[Value]) {
        let op = op.into();
        self.replace_results(op, values);
        self.erase_op(op);
    }

    /// Lets `values` replace the results of `op`, which stays.
    pub fn replace_results(&mut self, op: Op, values: &[Value]) {
        assert_eq!(op.results(self).len(), values.len(), "one value replaces each result");
        for (index, &value) in values.iter().enumerate() {
            self.replace_all_uses(op.result(self, index), value);
        }
    }

    /// Frees an op that is in no block, and leaves its regions in no op.
    pub(super) fn free_lone_op(&mut self, op: Op) {
        for region in std::mem::take(&mut self.ops[op].regions).range() {
            self.regions[self.region_lists[region]].parent = None;
        }
        self.free_op(op, &mut Vec::new());
    }

    /// Frees `op` and adds its blocks to `pending`. Returns the op that followed it.
    fn free_op(&mut self, op: Op, pending: &mut Vec<Block>) -> Option<Op> {
        self.drop_operands(op);
        for result in self.ops[op].results.range() {
            self.free_value(self.result_lists[result]);
        }
        let data = self.ops.remove(op);
        let mut name = OpName::Registered(data.info);
        if let Some(id) = data.extras {
            let extras = self.extras.remove(id);
            name = extras.name.map_or(name, OpName::Unregistered);
            self.journal.keep(|| Freed::Extras(id, extras));
        }
        for &region in &self.region_lists[data.regions] {
            let contents = self.regions.remove(region);
            pending.extend_from_slice(&contents.blocks);
            self.journal.keep(|| Freed::Region(region, contents));
        }
        let next = data.next;
        self.journal.keep(|| Freed::Op(op, name, data));
        next
    }

    fn free_blocks(&mut self, mut pending: Vec<Block>) {
        while let Some(block) = pending.pop() {
            let data = self.blocks.remove(block);
            let mut next = data.first;
            while let Some(op) = next {
                next = self.free_op(op, &mut pending);
            }
            data.arguments.iter().for_each(|&argument| self.free_value(argument));
            self.journal.keep(|| Freed::Block(block, data));
        }
    }

    #[inline]
    pub(crate) fn free_value(&mut self, value: Value) {
        let uses = match self.journal.is_on && value.has_uses(self) {
            true => self.unlink_uses(value),
            false => Vec::new(),
        };
        let data = self.values.remove(value);
        self.journal.keep(|| Freed::Value(value, data, uses));
    }
}
