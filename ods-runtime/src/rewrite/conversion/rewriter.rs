//! What conversion patterns change the IR with. Every change to existing IR goes in the journal.

use std::ops::{Deref, DerefMut};

use rustc_hash::{FxHashMap, FxHashSet};

use super::TypeConverter;
use super::journal::{Cast, Change, Side};
use crate::rewrite::replacements::{Replacements, follow};
use crate::rewrite::{NoMatch, Rewrite, UNREALIZED_CAST};
use crate::{
    Block, Builder, Definition, InsertPoint, Ir, Op, OpName, OpState, Region, Result, Type, Types,
    Value, Values,
};

/// A [`Builder`] whose work is undone if the pattern fails. It starts just before the matched op.
///
/// Build and change new ops and blocks freely. Change what existed before only through the methods
/// here: those of `Builder` and `Ir` cannot be undone.
pub struct ConversionRewriter<'a, C> {
    pub(super) builder: Builder<'a>,
    pub(super) converter: &'a C,
    converted_types: FxHashMap<Type, Option<Type>>,
    pub(super) journal: Vec<Change>,
    pub(super) replacements: Replacements,
    pub(super) erased: FxHashSet<Op>,
    /// The cast of each value to each type, so that all users share one.
    pub(super) casts: FxHashMap<(Value, Type), Value>,
}

impl<'a, C: TypeConverter> ConversionRewriter<'a, C> {
    pub(super) fn new(ir: &'a mut Ir, converter: &'a C) -> Self {
        Self {
            builder: Builder::new(ir),
            converter,
            converted_types: FxHashMap::default(),
            journal: Vec::new(),
            replacements: Replacements::default(),
            erased: FxHashSet::default(),
            casts: FxHashMap::default(),
        }
    }

    /// The conversion's type converter.
    pub fn converter(&self) -> &'a C {
        self.converter
    }

    /// What `ty` becomes, or [`NoMatch`]. The converter is asked once for each type.
    pub fn convert_type(&mut self, ty: Type) -> Rewrite<Type> {
        let converted = self
            .converted_types
            .entry(ty)
            .or_insert_with(|| self.converter.convert(ty, &self.builder));
        converted.ok_or(NoMatch)
    }

    /// What each of `types` becomes, or [`NoMatch`].
    pub fn convert_types(&mut self, types: impl IntoIterator<Item = Type>) -> Rewrite<Types> {
        types.into_iter().map(|ty| self.convert_type(ty)).collect()
    }

    /// What the result types of `op` become, or [`NoMatch`].
    pub fn convert_result_types(&mut self, op: impl Into<Op>) -> Rewrite<Types> {
        let types: Types = op.into().result_types(self).collect();
        self.convert_types(types)
    }

    /// What stands for `value` in converted code: its replacement, cast if the type differs.
    pub fn converted(&mut self, value: Value) -> Rewrite<Value> {
        let ty = self.convert_type(value.ty(self))?;
        Ok(self.replacement_as(value, ty, Side::Target)?)
    }

    /// Lets `to` stand for `from`. Their types may differ.
    pub fn replace_all_uses(&mut self, from: Value, to: Value) {
        let to = self.replacement(to);
        if to != from {
            let earlier = self.replacements.insert(from, to);
            self.journal.push(Change::Replaced(from, earlier));
        }
    }

    /// Lets `values` stand for the results of `op`, and erases it when the conversion ends.
    pub fn replace_op(&mut self, op: impl Into<Op>, values: &[Value]) {
        let op = op.into();
        assert_eq!(op.results(self).len(), values.len(), "one value replaces each result");
        for (index, &value) in values.iter().enumerate() {
            self.replace_all_uses(op.result(self, index), value);
        }
        self.erase(op);
    }

    /// Erases `op` when the conversion ends. By then its results must be unused.
    pub fn erase(&mut self, op: impl Into<Op>) {
        let op = op.into();
        if self.erased.insert(op) {
            self.journal.push(Change::Erased(op));
        }
    }

    /// Lets `change` alter the operands, attributes, successors or result types of `op`.
    pub fn modify<T>(&mut self, op: impl Into<Op>, change: impl FnOnce(&mut Ir) -> T) -> T {
        let op = op.into();
        self.journal.push(Change::Modified(op, Box::new(OpState::like(op, &self.builder))));
        change(self)
    }

    /// Moves an op that is in a block to `point`.
    pub fn move_op(&mut self, op: Op, point: InsertPoint) {
        let origin = InsertPoint::After(op).anchored(self);
        self.journal.push(Change::MovedOp(op, origin));
        self.builder.insert(op, point);
    }

    /// Moves all blocks of `from` to the end of `to`.
    pub fn move_blocks(&mut self, from: Region, to: Region) {
        self.insert_blocks(from, to, to.blocks(self).len());
    }

    /// Moves all blocks of `from` into `to`, so that the first comes at `position`.
    pub fn insert_blocks(&mut self, from: Region, to: Region, position: usize) {
        self.journal.push(Change::MovedBlocks(from, from.blocks(&self.builder).to_vec()));
        let following = to.blocks(self)[position..].to_vec();
        following.iter().rev().for_each(|&block| self.builder.detach_block(block));
        self.builder.move_blocks(from, to);
        following.iter().for_each(|&block| self.builder.append_block(to, block));
    }

    /// Moves the ops of `block` to `point`, lets `arguments` stand for its own, and erases it.
    pub fn inline_block(&mut self, block: Block, point: InsertPoint, arguments: &[Value]) {
        for (index, &argument) in arguments.iter().enumerate() {
            self.replace_all_uses(block.argument(self, index), argument);
        }
        let point = point.anchored(self);
        while let Some(op) = block.first_op(self) {
            self.move_op(op, point);
        }
        self.erase_block(block);
    }

    /// Takes `block` out of its region now, and erases it when the conversion ends.
    pub fn erase_block(&mut self, block: Block) {
        let place = block.parent_region(self).map(|region| (region, block.position(self)));
        self.journal.push(Change::ErasedBlock(block, place));
        self.builder.detach_block(block);
    }

    /// Leaves `block` without arguments, so that it can get others, and gives the old ones. Each
    /// that is used needs [`ConversionRewriter::replace_all_uses`].
    pub fn take_arguments(&mut self, block: Block) -> Values {
        let holder = self.builder.create_block();
        self.builder.swap_arguments(block, holder);
        self.journal.push(Change::TookArguments { block, holder });
        holder.arguments(self).into()
    }

    /// Gives the arguments of `block` their converted types, or is [`NoMatch`].
    pub fn convert_block(&mut self, block: Block) -> Rewrite {
        let old_types: Types = block.argument_types(self).collect();
        let new_types = self.convert_types(old_types.iter().copied())?;
        if new_types != old_types {
            for (old, ty) in self.take_arguments(block).into_iter().zip(new_types) {
                let location = old.location(self);
                let new = self.builder.add_argument(block, ty, location);
                self.replace_all_uses(old, new);
            }
        }
        Ok(())
    }

    /// Gives the arguments of all blocks of `region` their converted types, or is [`NoMatch`].
    pub fn convert_region(&mut self, region: Region) -> Rewrite {
        (0..region.blocks(self).len())
            .try_for_each(|index| self.convert_block(region.blocks(self)[index]))
    }

    /// Whether `op` will be inside `root` when the conversion ends.
    pub(super) fn stays_in(&self, root: Op, op: Op) -> bool {
        op.ancestors(self).take_while(|op| !self.erased.contains(op)).any(|op| op == root)
    }

    /// The end of the chain of replacements that starts at `value`.
    fn replacement(&mut self, value: Value) -> Value {
        follow(&mut self.replacements, value, |value, earlier| {
            self.journal.push(Change::Replaced(value, Some(earlier)))
        })
    }

    /// The replacement of `original`, through a cast just after its definition if it is no `ty`.
    pub(super) fn replacement_as(
        &mut self,
        original: Value,
        ty: Type,
        side: Side,
    ) -> Result<Value> {
        let input = self.replacement(original);
        if input.ty(self) == ty {
            return Ok(input);
        }
        if let Some(&known) = self.casts.get(&(input, ty)) {
            return Ok(known);
        }
        let mut state = OpState::new(OpName::new(self, UNREALIZED_CAST)?, original.location(self));
        state.operands.push(input);
        state.result_types.push(ty);
        let point = match input.definition(self) {
            Definition::Result(producer, _) => InsertPoint::After(producer),
            Definition::Argument(block, _) => InsertPoint::Start(block),
        };
        let op = self.builder.nested(point).create(state)?;
        let output = op.result(self, 0);
        self.casts.insert((input, ty), output);
        self.journal.push(Change::Cast(Cast { op, input, ty, side }));
        Ok(output)
    }
}

impl<'a, C> Deref for ConversionRewriter<'a, C> {
    type Target = Builder<'a>;

    #[inline]
    fn deref(&self) -> &Builder<'a> {
        &self.builder
    }
}

impl<'a, C> DerefMut for ConversionRewriter<'a, C> {
    #[inline]
    fn deref_mut(&mut self) -> &mut Builder<'a> {
        &mut self.builder
    }
}
