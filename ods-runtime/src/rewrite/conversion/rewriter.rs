//! A builder that also knows what a conversion's types and values become.

use std::ops::{Deref, DerefMut};

use super::bridges::Side;
use super::{Shared, TypeConverter};
use crate::ir::forward;
use crate::rewrite::{Failure, Rewrite};
use crate::{Block, Builder, InsertPoint, Ir, Op, Region, Result, Type, Types, Value, Values};

/// The [`Builder`] of a conversion pattern, with the type converter.
pub struct ConversionRewriter<'a, C> {
    pub(super) builder: Builder<'a>,
    pub(super) shared: &'a Shared<C>,
}

impl<'a, C: TypeConverter> ConversionRewriter<'a, C> {
    /// The conversion's type converter.
    pub fn converter(&self) -> &'a C {
        &self.shared.converter
    }

    /// The types of the values that stand for one `ty`, or no match. The converter is asked once
    /// for each type.
    pub fn expand_type(&self, ty: Type) -> Rewrite<Types> {
        let mut known = self.shared.converted_types.borrow_mut();
        match known.entry(ty).or_insert_with(|| self.converter().expand(ty, self)) {
            Some(types) => Ok(Types::from_slice(types)),
            None => Err(Failure::because("a type has no conversion")),
        }
    }

    /// The one type that `ty` becomes, or no match.
    pub fn convert_type(&self, ty: Type) -> Rewrite<Type> {
        match self.expand_type(ty)?[..] {
            [only] => Ok(only),
            _ => Err(Failure::because("a type does not become exactly one")),
        }
    }

    /// What each of `types` becomes, or no match.
    pub fn convert_types(&self, types: impl IntoIterator<Item = Type>) -> Rewrite<Types> {
        types.into_iter().map(|ty| self.convert_type(ty)).collect()
    }

    /// What the result types of `op` become, or no match.
    pub fn convert_result_types(&self, op: impl Into<Op>) -> Rewrite<Types> {
        self.convert_types(op.into().result_types(self))
    }

    /// What stands for `value` in converted code: its replacement, cast if the type differs.
    pub fn converted(&mut self, value: Value) -> Rewrite<Value> {
        let ty = self.convert_type(value.ty(self))?;
        Ok(self.replacement_as(value, &[ty])?[0])
    }

    /// As [`ConversionRewriter::converted`], for a value that may become any number of values.
    pub fn expanded(&mut self, value: Value) -> Rewrite<Values> {
        let types = self.expand_type(value.ty(self))?;
        Ok(self.replacement_as(value, &types)?)
    }

    /// What each operand of `op` expands to.
    pub fn expanded_operands(&mut self, op: Op) -> Rewrite<Vec<Values>> {
        (0..op.operands(self).len()).map(|index| self.expanded(op.operand(self, index))).collect()
    }

    fn replacement_as(&mut self, original: Value, types: &[Type]) -> Result<Values> {
        let input = self.builder.replacement(original);
        let mut bridges = self.shared.bridges.borrow_mut();
        if types.len() != 1
            && let Some(parts) = bridges.parts(input, &self.builder)
            && self.types_of(parts).eq(types.iter().copied())
        {
            return Ok(parts.into());
        }
        let location = original.location(self);
        bridges.cast(input, types, Side::Target, location, &mut self.builder)
    }

    /// Lets any number of `parts` stand for `from`. They must be visible at the insertion point,
    /// and that must come before all uses of `from`.
    pub fn replace_with_many(&mut self, from: Value, parts: &[Value]) -> Result {
        let ty = from.ty(self);
        let joined = self.shared.bridges.borrow_mut().join(parts, ty, &mut self.builder)?;
        self.replace_all_uses(from, joined);
        Ok(())
    }

    /// Lets a list of values stand for each result of `op`, and erases it.
    pub fn replace_op_with_many(
        &mut self,
        op: impl Into<Op>,
        lists: &[impl AsRef<[Value]>],
    ) -> Result {
        let op = op.into();
        assert_eq!(op.results(self).len(), lists.len(), "one list replaces each result");
        for (index, parts) in lists.iter().enumerate() {
            self.replace_with_many(op.result(self, index), parts.as_ref())?;
        }
        self.erase(op);
        Ok(())
    }

    /// Leaves `block` without arguments, so that it can get others, and gives the old ones. Each
    /// that is used needs a replacement.
    pub fn take_arguments(&mut self, block: Block) -> Values {
        let arguments = Values::from_slice(block.arguments(self));
        (0..arguments.len()).rev().for_each(|index| self.erase_argument(block, index));
        arguments
    }

    /// Gives the arguments of `block` their converted types, or is no match.
    pub fn convert_block(&mut self, block: Block) -> Rewrite {
        let stays = |ty: Type| self.convert_type(ty).is_ok_and(|converted| converted == ty);
        if block.argument_types(self).all(stays) {
            return Ok(());
        }
        let inside = &mut ConversionRewriter {
            builder: self.builder.nested(InsertPoint::Start(block)),
            shared: self.shared,
        };
        for old in inside.take_arguments(block) {
            let (types, location) = (inside.expand_type(old.ty(inside))?, old.location(inside));
            let parts: Values =
                types.into_iter().map(|ty| inside.add_argument(block, ty, location)).collect();
            inside.use_location(location);
            inside.replace_with_many(old, &parts)?;
        }
        Ok(())
    }

    /// Gives the arguments of all blocks of `region` their converted types, or is no match.
    pub fn convert_region(&mut self, region: Region) -> Rewrite {
        (0..region.blocks(self).len())
            .try_for_each(|index| self.convert_block(region.blocks(self)[index]))
    }
}

impl<C> ConversionRewriter<'_, C> {
    forward! { builder:
        fn replace_op(op: impl Into<Op>, values: &[Value]);
        fn replace_all_uses(from: Value, to: Value);
        fn erase(op: impl Into<Op>);
        fn move_blocks(from: Region, to: Region);
        fn insert_blocks(from: Region, to: Region, position: usize);
        fn inline_block(block: Block, point: InsertPoint, arguments: &[Value]);
        fn erase_block(block: Block);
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
