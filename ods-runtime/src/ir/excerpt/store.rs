//! Brings what was changed in an excerpt back to the original, in time that grows with the changes.

use super::{Excerpt, Originals};
use crate::ir::arena::Handle;
use crate::ir::journal::{Entry, Freed};
use crate::{Block, InsertPoint, Ir, Op, OpState, Region, Types, Value, Values};

/// The live parts of an excerpt that differ from their originals, or have none.
#[derive(Default)]
pub(super) struct Differences {
    /// Their operands, attributes, successors or locations.
    changed: Vec<Op>,
    placed: Vec<Op>,
    /// Their arguments.
    blocks: Vec<Block>,
    /// Their lists of blocks.
    regions: Vec<Region>,
    retyped: Vec<Value>,
}

fn tidy<H: Ord>(handles: &mut Vec<H>, is_live: impl Fn(&H) -> bool) {
    handles.retain(is_live);
    handles.sort_unstable();
    handles.dedup();
}

impl Differences {
    pub(super) fn of(ir: &Ir) -> Self {
        let mut found = Self { changed: ir.journal.restored.clone(), ..Self::default() };
        for entry in &ir.journal.entries {
            match *entry {
                Entry::CreatedOp(op)
                | Entry::Operand(op, ..)
                | Entry::Operands { op, .. }
                | Entry::Property(op, ..)
                | Entry::Attributes(op, _)
                | Entry::Successor(op, ..)
                | Entry::Location(op, _) => found.changed.push(op),
                Entry::Placed(op, _) => found.placed.push(op),
                Entry::Type(value, _) => found.retyped.push(value),
                Entry::ArgumentLocation(block, ..)
                | Entry::AddedArgument(block, _)
                | Entry::RemovedArgument(block, ..) => found.blocks.push(block),
                Entry::AddedBlock(region, _) | Entry::RemovedBlock(region, ..) => {
                    found.regions.push(region)
                }
                Entry::MovedBlocks { from, to, .. } => found.regions.extend([from, to]),
                Entry::CreatedBlock(_) | Entry::Touched(_) | Entry::Freed(_) | Entry::Doomed(_) => {
                }
            }
        }
        tidy(&mut found.changed, |op| op.is_live(ir));
        tidy(&mut found.placed, |op| op.is_live(ir));
        tidy(&mut found.blocks, |block| block.is_live(ir));
        tidy(&mut found.regions, |region| region.is_live(ir));
        tidy(&mut found.retyped, |value| value.is_live(ir));
        found
    }
}

/// Fills the table of originals up to `count`: `make` gives one for each live handle.
fn extend<H: Handle>(table: &mut Vec<H>, count: usize, mut make: impl FnMut(H) -> Option<H>) {
    let new = (table.len()..count).map(H::from_index);
    table.extend(new.map(|handle| make(handle).unwrap_or(H::OUTSIDE)));
}

impl Excerpt {
    /// Whether the ops around the roots are as they were, and no changed op refers to what is erased.
    pub(super) fn is_self_contained(&self) -> bool {
        let ir = &self.ir;
        let is_sound = |op: &Op| {
            op.operands(ir).iter().all(|operand| operand.is_live(ir))
                && op.successors(ir).iter().all(|successor| successor.is_live(ir))
        };
        let Differences { changed, placed, blocks, regions, .. } = &self.differences;
        let new_parents = placed.iter().filter_map(|op| op.parent_block(ir));
        let mut indices = (changed.iter().chain(placed).map(|op| op.index()))
            .chain(blocks.iter().copied().chain(new_parents).map(Block::index))
            .chain(regions.iter().map(|region| region.index()));
        indices.all(|index| index >= self.depth) && changed.iter().all(is_sound)
    }

    /// Changes `target`, from which the excerpt was loaded, as the excerpt was changed.
    pub(crate) fn store(&mut self, target: &mut Ir) {
        let Self { ir, originals, differences, .. } = self;
        let erased: Vec<&Freed> =
            ir.journal.freed.iter().filter(|freed| originals.has(freed)).collect();
        for freed in &erased {
            if let Freed::Op(op, ..) = freed {
                target.detach(originals.op(*op));
                target.drop_operands(originals.op(*op));
            }
        }
        originals.create_new(ir, target);
        for &block in &differences.blocks {
            originals.store_arguments(block, ir, target);
        }
        originals.store_block_lists(&differences.regions, ir, target);
        originals.store_places(&differences.placed, ir, target);
        originals.store_parts(&differences.changed, ir, target);
        for &value in &differences.retyped {
            target.set_type(originals.value(value), value.ty(ir));
        }
        erased.into_iter().for_each(|freed| originals.free(freed, target));
    }
}

impl Originals {
    fn op(&self, op: Op) -> Op {
        self.ops[op.index()]
    }

    fn value(&self, value: Value) -> Value {
        self.values[value.index()]
    }

    fn block(&self, block: Block) -> Block {
        self.blocks[block.index()]
    }

    fn region(&self, region: Region) -> Region {
        self.regions[region.index()]
    }

    fn has(&self, freed: &Freed) -> bool {
        match *freed {
            Freed::Op(op, ..) => op.index() < self.ops.len(),
            Freed::Value(value, ..) => value.index() < self.values.len(),
            Freed::Block(block, _) => block.index() < self.blocks.len(),
            Freed::Region(region, _) => region.index() < self.regions.len(),
            Freed::Extras(..) => false,
        }
    }

    /// Takes one original out of its table; what it held is erased or moved on its own.
    fn free(&self, freed: &Freed, target: &mut Ir) {
        match *freed {
            Freed::Op(op, ..) => {
                if let Some(extras) = target.ops.remove(self.op(op)).extras {
                    target.extras.remove(extras);
                }
            }
            Freed::Value(value, ..) => _ = target.values.remove(self.value(value)),
            Freed::Block(block, _) => _ = target.blocks.remove(self.block(block)),
            Freed::Region(region, _) => _ = target.regions.remove(self.region(region)),
            Freed::Extras(..) => {}
        }
    }

    /// Creates the regions, blocks and ops that are new, as yet empty and unconnected.
    fn create_new(&mut self, ir: &Ir, target: &mut Ir) {
        extend(&mut self.regions, ir.regions.len(), |region| {
            region.is_live(ir).then(|| target.create_region())
        });
        extend(&mut self.blocks, ir.block_count(), |block| {
            block.is_live(ir).then(|| target.create_block())
        });
        extend(&mut self.values, ir.value_count(), |_| None);
        extend(&mut self.ops, ir.op_count(), |op| {
            op.is_live(ir).then_some(())?;
            let mut state = OpState::new(op.op_name(ir), op.location(ir));
            state.properties.copy_from_slice(op.properties(ir));
            state.successors.extend_from_slice(op.successors(ir));
            state.regions.extend(op.regions(ir).iter().map(|region| self.regions[region.index()]));
            let original = target.create_without_results(&mut state);
            target.add_results(original, &op.result_types(ir).collect::<Types>());
            for (result, &created) in op.results(ir).iter().zip(original.results(target)) {
                self.values[result.index()] = created;
            }
            Some(original)
        });
    }

    fn store_arguments(&mut self, block: Block, ir: &Ir, target: &mut Ir) {
        let original = self.block(block);
        target.blocks[original].arguments.clear();
        for (index, &argument) in block.arguments(ir).iter().enumerate() {
            let known = &mut self.values[argument.index()];
            if *known == Value::OUTSIDE {
                *known = target.add_argument(original, argument.ty(ir), argument.location(ir));
            } else {
                target.list_argument(original, index, *known);
                target.set_argument_location(original, index, argument.location(ir));
            }
        }
    }

    fn store_block_lists(&self, regions: &[Region], ir: &Ir, target: &mut Ir) {
        for &region in regions {
            for block in std::mem::take(&mut target.regions[self.region(region)].blocks) {
                target.blocks[block].parent = None;
            }
        }
        for &region in regions {
            let blocks = region.blocks(ir).iter().map(|&block| self.block(block));
            target.regions[self.region(region)].blocks.extend(blocks);
            target.adopt_blocks(self.region(region), 0);
        }
    }

    /// Each row of placed ops goes before the first op after it that has stayed.
    fn store_places(&self, placed: &[Op], ir: &Ir, target: &mut Ir) {
        placed.iter().for_each(|&op| target.detach(self.op(op)));
        let is_placed = |op: &Op| placed.binary_search(op).is_ok();
        for &first in placed.iter().filter(|op| op.previous_op(ir).filter(is_placed).is_none()) {
            let Some(block) = first.parent_block(ir) else {
                continue;
            };
            let following = std::iter::successors(Some(first), |op| op.next_op(ir));
            let point = match following.clone().find(|op| !is_placed(op)) {
                Some(next) => InsertPoint::Before(self.op(next)),
                None => InsertPoint::End(self.block(block)),
            };
            following.take_while(is_placed).for_each(|op| target.insert(self.op(op), point));
        }
    }

    fn store_parts(&self, changed: &[Op], ir: &Ir, target: &mut Ir) {
        let mut used = Vec::new();
        for &op in changed {
            let original = self.op(op);
            let operands: Values = op.operands(ir).iter().map(|&value| self.value(value)).collect();
            target.set_operands(original, &operands);
            used.extend_from_slice(op.operands(ir));
            target.set_location(original, op.location(ir));
            target.set_discardable_attrs(original, op.discardable_attrs(ir));
            for (slot, &property) in op.properties(ir).iter().enumerate() {
                target.set_property(original, slot, property);
            }
            for (index, &successor) in op.successors(ir).iter().enumerate() {
                target.set_successor(original, index, self.block(successor));
            }
        }
        tidy(&mut used, |value| value.single_use(ir).is_none());
        let mut uses = Vec::new();
        for value in used {
            uses.extend(value.uses(ir));
            while let Some(operand) = uses.pop() {
                target.set_operand(self.op(operand.op), operand.index, self.value(value));
            }
        }
    }
}
