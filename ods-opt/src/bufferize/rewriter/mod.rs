//! What an op uses to rewrite itself: the buffers of its operands, and ways to replace its results.
//!
//! A tensor that has been rewritten lives on as a `to_tensor` of its buffer, while it has users.
//! A `to_buffer` of it is resolved at that moment, so no such pair outlives the op that made it.

mod blocks;
mod globals;
mod memory;
mod types;

use std::ops::{Deref, DerefMut};

use ods_defs::bufferization::{ToBufferOp, ToTensorOp, is_tensor_like};
use ods_runtime::prelude::*;
use ods_runtime::{Definition, SmallVec};
use rustc_hash::{FxHashMap, FxHashSet};

use super::Options;
use crate::signature::rebuild;

/// Builds ops on buffers, and knows the buffer of each tensor.
///
/// It is a [`Builder`] that stands just before the op being bufferized. Ops on tensors may be built
/// too; they are bufferized later.
pub struct Rewriter<'a> {
    builder: Builder<'a>,
    context: &'a Context,
    options: &'a Options,
    types: types::Table,
    edges: FxHashMap<Region, blocks::Edges>,
    globals: globals::Globals,
    symbols: SymbolTables,
    /// The functions whose signatures some call relies on.
    called: FxHashSet<Op>,
}

impl<'a> Rewriter<'a> {
    pub(super) fn new(ir: &'a mut Ir, context: &'a Context, options: &'a Options) -> Self {
        Self {
            builder: Builder::new(ir),
            context,
            options,
            types: types::Table::default(),
            edges: FxHashMap::default(),
            globals: globals::Globals::default(),
            symbols: SymbolTables::new(),
            called: FxHashSet::default(),
        }
    }

    /// The context, borrowed apart from the IR, so that a shape can be held while ops are built.
    pub fn ctx(&self) -> &'a Context {
        self.context
    }

    /// The settings of this run.
    pub fn options(&self) -> &'a Options {
        self.options
    }

    pub(super) fn symbols(&mut self) -> (&Ir, &mut SymbolTables) {
        (&self.builder, &mut self.symbols)
    }

    pub(super) fn called_functions(&mut self) -> &mut FxHashSet<Op> {
        &mut self.called
    }

    /// Whether the type of `value` is tensor-like.
    pub fn is_tensor(&self, value: Value) -> bool {
        is_tensor_like(self, value.ty(self))
    }

    /// Lets `op` rewrite itself, if it is to be bufferized.
    pub(super) fn bufferize(&mut self, op: Op) -> Result {
        let Some(bufferizable) = self.options.bufferizable(op, self) else {
            return Ok(());
        };
        if op.parent_block(self).is_some() {
            self.move_to(InsertPoint::Before(op));
        }
        let location = op.location(self);
        self.use_location(location);
        bufferizable.bufferize(self).map_err(|error| match op.is_live(self) {
            true => op.blame(self, error),
            false => error.at(location),
        })
    }

    /// Runs `build` at `point`, and comes back.
    pub fn at<T>(&mut self, point: InsertPoint, build: impl FnOnce(&mut Self) -> T) -> T {
        let (before, location) = (self.insert_point(), self.location());
        self.move_to(point);
        let built = build(self);
        match before {
            Some(InsertPoint::Before(op)) if !op.is_live(self) => {}
            Some(point) => self.move_to(point),
            None => {}
        }
        self.use_location(location);
        built
    }

    /// Runs `build` just before `op`, which lends its location to new ops and to an error.
    pub(super) fn for_op<T>(
        &mut self,
        op: Op,
        build: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        self.at(InsertPoint::Before(op), |rewriter| {
            let location = op.location(rewriter);
            rewriter.use_location(location);
            build(rewriter).map_err(|error| op.blame(rewriter, error))
        })
    }

    /// The buffer of a tensor whose op has been rewritten.
    pub(super) fn existing_buffer(&self, tensor: Value) -> Option<Value> {
        Some(tensor.defined_by::<ToTensorOp>(self)?.buffer(self))
    }

    /// The buffer that holds `tensor`.
    pub fn buffer(&mut self, tensor: Value) -> Result<Value> {
        if let Some(buffer) = self.existing_buffer(tensor) {
            return Ok(buffer);
        }
        let to_buffer = ToBufferOp::build(self.buffer_type(tensor)?, tensor);
        let (point, location) = (after_definition(tensor, self), tensor.location(self));
        to_buffer.location(location).value(&mut self.nested(point))
    }

    /// Gives `op` a buffer for each tensor among its operands.
    pub fn use_buffers(&mut self, op: Op) -> Result {
        for operand in op.operand_uses(self) {
            let value = operand.value(self);
            if self.is_tensor(value) {
                let buffer = self.buffer(value)?;
                self.set_operand(op, operand.index, buffer);
            }
        }
        Ok(())
    }

    /// Replaces the results of `op` with `values`, where a buffer may stand for a tensor, and erases it.
    pub fn replace_with_buffers(&mut self, op: Op, values: &[Value]) -> Result {
        ensure!(
            values.len() == op.results(self).len(),
            "is replaced by {} values, but has {} results",
            values.len(),
            op.results(self).len()
        );
        for (index, &value) in values.iter().enumerate() {
            let result = op.result(self, index);
            if self.is_tensor(result) && !self.is_tensor(value) {
                self.replace_tensor(result, value)?;
            } else {
                self.replace_all_uses(result, value);
            }
        }
        self.erase(op);
        Ok(())
    }

    /// Rewrites an op that also accepts buffers, and then has no tensor results. Each of those must be
    /// equivalent to an operand.
    pub fn rewrite_in_place(&mut self, op: Op) -> Result {
        let mut sources: SmallVec<[Option<Use>; 2]> = smallvec![None; op.results(self).len()];
        for (value, operand) in self.equivalent_operands(op) {
            if value.defining_op(self) == Some(op) {
                sources[value.position(self)] = Some(operand);
            }
        }
        let mut results = op.results(self).iter().zip(&sources);
        ensure!(
            results.all(|(&result, source)| source.is_some() || !self.is_tensor(result)),
            "has a result that is equivalent to no operand"
        );
        self.use_buffers(op)?;
        if sources.iter().all(Option::is_none) {
            return Ok(());
        }
        let buffers: SmallVec<[_; 2]> =
            (sources.iter()).map(|source| source.map(|operand| operand.value(self))).collect();
        self.drop_results(op, &buffers)
    }

    /// Rebuilds `op` without the results for which there is a replacement.
    pub(super) fn drop_results(&mut self, op: Op, replacements: &[Option<Value>]) -> Result {
        let types = op.result_types(self).zip(replacements);
        let types: Types = types.filter(|(_, new)| new.is_none()).map(|(ty, _)| ty).collect();
        let new = rebuild(self, op, &types)?;
        let mut kept = new.results(self).iter().copied();
        let values: Values = (replacements.iter())
            .filter_map(|replacement| replacement.or_else(|| kept.next()))
            .collect();
        self.replace_with_buffers(op, &values)
    }

    /// Turns a result or block argument into its own buffer, if it is a tensor.
    pub fn retype(&mut self, value: Value) -> Result {
        if !self.is_tensor(value) {
            return Ok(());
        }
        let (tensor_type, buffer_type) = (value.ty(self), self.buffer_type(value)?);
        self.set_type(value, buffer_type);
        self.redirect(value, tensor_type, value)
    }

    /// Turns each tensor result of `op` into its own buffer.
    pub fn retype_results(&mut self, op: Op) -> Result {
        (0..op.results(self).len()).try_for_each(|index| self.retype(op.result(self, index)))
    }

    /// Makes the users of `tensor` use `buffer`, which must be defined where `tensor` is.
    pub fn replace_tensor(&mut self, tensor: Value, buffer: Value) -> Result {
        self.redirect(tensor, tensor.ty(self), buffer)
    }

    fn redirect(&mut self, tensor: Value, tensor_type: Type, buffer: Value) -> Result {
        let uses: SmallVec<[Use; 8]> = tensor.uses(self).collect();
        if uses.is_empty() {
            return Ok(());
        }
        let point = after_definition(tensor, self);
        let stand_in = ToTensorOp::build(tensor_type, buffer).value(&mut self.nested(point))?;
        for Use { op, index } in uses {
            self.set_operand(op, index, stand_in);
            if let Some(to_buffer) = op.cast(self) {
                self.resolve_to_buffer(to_buffer)?;
            }
        }
        Ok(())
    }

    /// Replaces a `to_buffer` op by the buffer of its tensor, if that exists.
    pub(super) fn resolve_to_buffer(&mut self, op: ToBufferOp) -> Result {
        let Some(buffer) = self.existing_buffer(op.tensor(self)) else {
            return Ok(());
        };
        let ty = op.buffer(self).ty(self);
        let buffer = self.for_op(*op, |rewriter| rewriter.cast_or_copy(buffer, ty))?;
        self.replace_op(*op, &[buffer]);
        Ok(())
    }
}

fn after_definition(value: Value, ir: &Ir) -> InsertPoint {
    match value.definition(ir) {
        Definition::Result(op, _) => InsertPoint::After(op),
        Definition::Argument(block, _) => InsertPoint::Start(block),
    }
}

impl<'a> Deref for Rewriter<'a> {
    type Target = Builder<'a>;

    fn deref(&self) -> &Builder<'a> {
        &self.builder
    }
}

impl DerefMut for Rewriter<'_> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.builder
    }
}
