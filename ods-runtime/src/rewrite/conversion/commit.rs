//! Ends a conversion: redirects uses, erases what was replaced, and settles the casts.

use rustc_hash::{FxHashMap, FxHashSet};

use super::journal::{Change, Side};
use super::{ConversionRewriter, TypeConverter};
use crate::interfaces::DynBranchOpInterface;
use crate::rewrite::reconcile_casts;
use crate::{Block, Builder, Error, InsertPoint, Ir, Op, Region, Result, Types, Value};

impl<C: TypeConverter> ConversionRewriter<'_, C> {
    pub(super) fn commit(mut self) -> Result {
        let (mut values, mut ops, mut blocks) = (Vec::new(), Vec::new(), Vec::new());
        for change in &self.journal {
            match *change {
                Change::Replaced(value, _) => values.push(value),
                Change::Erased(op) => ops.push(op),
                Change::ErasedBlock(block, _) | Change::TookArguments { holder: block, .. } => {
                    blocks.push(block)
                }
                _ => {}
            }
        }
        drop_uses_by(&mut self.builder, &ops, &blocks);
        for value in values {
            if value.is_live(&self) && value.has_uses(&self) {
                let replacement = self.replacement_as(value, value.ty(&self), Side::Source)?;
                self.builder.replace_all_uses(value, replacement);
            }
        }
        erase_all(&mut self.builder, &ops, &blocks)?;
        for region in self.regions_with_new_arguments() {
            for index in 0..region.blocks(&self).len() {
                self.cast_branch_operands(region.blocks(&self)[index])?;
            }
        }
        self.settle_casts();
        Ok(())
    }

    fn regions_with_new_arguments(&self) -> Vec<Region> {
        let mut seen = FxHashSet::default();
        let regions = self.journal.iter().filter_map(|change| match *change {
            Change::TookArguments { block, .. } if block.is_live(self) => block.parent_region(self),
            _ => None,
        });
        regions.filter(|&region| seen.insert(region)).collect()
    }

    /// A branch that was not converted may lead to a block that was.
    fn cast_branch_operands(&mut self, block: Block) -> Result {
        let Some(branch) = block.last_op(self).and_then(|op| op.cast::<DynBranchOpInterface>(self))
        else {
            return Ok(());
        };
        for index in 0..branch.successors(self).len() {
            let types: Types = branch.successors(self)[index].argument_types(self).collect();
            for (position, ty) in branch.successor_operands(self, index).zip(types) {
                let operand =
                    self.replacement_as(branch.operand(self, position), ty, Side::Target)?;
                self.builder.set_operand(*branch, position, operand);
            }
        }
        Ok(())
    }

    fn settle_casts(&mut self) {
        let casts = self.journal.iter().filter_map(|change| match change {
            Change::Cast(cast) if cast.op.is_live(self) => Some((cast.op, cast.side)),
            _ => None,
        });
        let ops: Vec<Op> = casts.clone().map(|(op, _)| op).collect();
        let sides: FxHashMap<Op, Side> = casts.collect();
        for cast in reconcile_casts(self, &ops) {
            let (input, ty) = (cast.operand(self, 0), cast.result(self, 0).ty(self));
            let builder = &mut Builder::at(&mut self.builder, InsertPoint::Before(cast));
            let materialized = match sides[&cast] {
                Side::Source => self.converter.materialize_source(builder, input, ty),
                Side::Target => self.converter.materialize_target(builder, input, ty),
            };
            if let Some(value) = materialized {
                builder.replace_op(cast, &[value]);
            }
        }
    }
}

/// Empties the ops and blocks that go, so that only uses which need a replacement are left.
fn drop_uses_by(ir: &mut Ir, ops: &[Op], blocks: &[Block]) {
    for &op in ops {
        if op.is_live(ir) {
            ir.set_operands(op, &[]);
            (0..op.regions(ir).len()).for_each(|index| ir.clear_region(op.region(ir, index)));
        }
    }
    for &block in blocks {
        while let Some(op) = block.last_op(ir) {
            ir.erase(op);
        }
    }
}

fn erase_all(ir: &mut Ir, ops: &[Op], blocks: &[Block]) -> Result {
    for &op in ops {
        if op.is_live(ir) {
            check_unused(op.results(ir), ir)?;
            ir.erase(op);
        }
    }
    for &block in blocks {
        check_unused(block.arguments(ir), ir)?;
        ir.erase_block(block);
    }
    Ok(())
}

fn check_unused(values: &[Value], ir: &Ir) -> Result {
    match values.iter().find_map(|&value| Some((value, value.users(ir).next()?))) {
        Some((value, user)) => {
            Err(Error::new("a conversion pattern erased this value, but it is still used")
                .at(value.location(ir))
                .note(user.location(ir), "see the user here"))
        }
        None => Ok(()),
    }
}
