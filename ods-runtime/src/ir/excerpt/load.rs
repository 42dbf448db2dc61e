//! Copies ops into an excerpt.

use super::Excerpt;
use crate::ir::arena::{Handle, to_u32};
use crate::ir::block::BlockData;
use crate::ir::op::OpData;
use crate::ir::region::RegionData;
use crate::ir::value::{Owner, ValueData};
use crate::{Block, Ir, Op, Region, Value};

/// What a thread needs while it loads: for each op of the source, how far its operands moved.
#[derive(Default)]
pub(crate) struct Scratch(Vec<u32>);

impl Excerpt {
    /// Makes this a copy of `roots`, which [`Excerpt::can_hold`]. Fails if an op outside them uses
    /// one of their values.
    pub(crate) fn load(
        &mut self,
        source: &Ir,
        roots: &[Op],
        Scratch(shifts): &mut Scratch,
    ) -> Option<()> {
        self.clear();
        if shifts.len() < source.op_count() {
            // Zeros that are never touched cost nothing, so a few functions of a large module load quickly.
            *shifts = vec![0; 2 * source.op_count()];
        }
        let ancestors: Vec<Op> = roots[0].ancestors(source).skip(1).collect();
        self.depth = ancestors.len();
        let (mut parent, mut pending) = (None, Vec::new());
        for &ancestor in ancestors.iter().rev() {
            self.copy_alone(source, ancestor, parent, &mut pending);
            let (_, block) = pending.pop().expect("a container has one block");
            let data = &mut self.ir.blocks[block];
            (data.first, data.last, parent) = (Some(Op::OUTSIDE), Some(Op::OUTSIDE), Some(block));
        }
        for &root in roots {
            let (first_value, first_op) = (self.ir.value_count(), self.ir.op_count());
            let copy = self.copy_alone(source, root, parent, &mut pending);
            self.roots.push(copy);
            while let Some((original, block)) = pending.pop() {
                self.copy_ops(source, original, block, &mut pending, shifts);
            }
            for index in first_value..self.ir.value_count() {
                let (original, copy) = (self.originals.values[index], Value::from_index(index));
                self.ir.copy_uses(copy, source, original, shifts, &self.originals.ops)?;
            }
            self.redirect_successors(source, first_op);
        }
        Some(())
    }

    fn clear(&mut self) {
        self.ir.clear();
        self.roots.clear();
        self.originals.ops.clear();
        self.originals.values.clear();
        self.originals.blocks.clear();
        self.originals.regions.clear();
    }

    /// Copies an op whose neighbours stay outside.
    fn copy_alone(
        &mut self,
        source: &Ir,
        op: Op,
        parent: Option<Block>,
        pending: &mut Vec<(Block, Block)>,
    ) -> Op {
        let neighbours = [op.previous_op(source), op.next_op(source)];
        self.copy_op(source, op, parent, neighbours.map(|op| op.and(Some(Op::OUTSIDE))), pending)
    }

    /// The ops of a block get handles in a row, so each knows its neighbours beforehand.
    fn copy_ops(
        &mut self,
        source: &Ir,
        original: Block,
        block: Block,
        pending: &mut Vec<(Block, Block)>,
        shifts: &mut [u32],
    ) {
        let (first, mut previous) = (Op::from_index(self.ir.op_count()), None);
        for op in original.ops(source) {
            let next = op.next_op(source).map(|_| Op::from_index(self.ir.op_count() + 1));
            let copy = self.copy_op(source, op, Some(block), [previous, next], pending);
            shifts[op.index()] = self.ir.allot_like(copy, source, op);
            previous = Some(copy);
        }
        let data = &mut self.ir.blocks[block];
        (data.first, data.last) = (previous.and(Some(first)), previous);
    }

    /// Copies `op` without its operands, and its blocks without their ops.
    #[inline]
    fn copy_op(
        &mut self,
        source: &Ir,
        op: Op,
        parent: Option<Block>,
        [previous, next]: [Option<Op>; 2],
        pending: &mut Vec<(Block, Block)>,
    ) -> Op {
        let (data, ir) = (&source.ops[op], &mut self.ir);
        let copy = Op::from_index(ir.op_count());
        let results = &source.result_lists[data.results];
        let results = results.iter().enumerate().map(|(position, &result)| {
            self.originals.values.push(result);
            ir.values.push(ValueData::new(result.ty(source), Owner::Op(copy), position))
        });
        let results = ir.result_lists.add(results);
        let regions = &source.region_lists[data.regions];
        let region_handles = (ir.regions.len()..).map(Region::from_index).take(regions.len());
        let data = OpData {
            parent,
            previous,
            next,
            operands: Default::default(),
            results,
            regions: ir.region_lists.add(region_handles),
            properties: ir
                .property_lists
                .add(source.property_lists[data.properties].iter().copied()),
            extras: data.extras.map(|extras| ir.copy_extras(source, extras)),
            ..*data
        };
        ir.ops.push(data);
        self.originals.ops.push(op);
        for (position, &region) in regions.iter().enumerate() {
            self.copy_region(source, region, copy, position, pending);
        }
        copy
    }

    fn copy_region(
        &mut self,
        source: &Ir,
        region: Region,
        parent: Op,
        position: usize,
        pending: &mut Vec<(Block, Block)>,
    ) {
        let ir = &mut self.ir;
        let data =
            RegionData { parent: Some(parent), position: to_u32(position), ..Default::default() };
        let copy = ir.regions.push(data);
        self.originals.regions.push(region);
        for (position, &original) in region.blocks(source).iter().enumerate() {
            let data =
                BlockData { parent: Some(copy), position: to_u32(position), ..Default::default() };
            let block = ir.blocks.push(data);
            ir.regions[copy].blocks.push(block);
            self.originals.blocks.push(original);
            for &argument in original.arguments(source) {
                ir.add_argument(block, argument.ty(source), argument.location(source));
                self.originals.values.push(argument);
            }
            pending.push((original, block));
        }
    }

    /// The copies from `first_op` on still branch to the blocks of the source.
    fn redirect_successors(&mut self, source: &Ir, first_op: usize) {
        for op in (first_op..self.ir.op_count()).map(Op::from_index) {
            for index in 0..op.successors(&self.ir).len() {
                let region = op.parent_region(&self.ir).expect("a branch stands in a region");
                let position = op.successor(&self.ir, index).position(source);
                self.ir.set_successor(op, index, region.blocks(&self.ir)[position]);
            }
        }
    }
}
