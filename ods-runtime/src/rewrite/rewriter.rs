//! A builder that also notes which ops its changes may have made rewritable.

use std::ops::{Deref, DerefMut};

use crate::{Builder, InsertPoint, Ir, Op, Value};

/// What a pattern changes the IR with. It starts just before the matched op.
///
/// All methods of [`Builder`] and [`Ir`] work too, but what they change in existing ops is only
/// looked at in the next sweep.
pub struct Rewriter<'a> {
    builder: Builder<'a>,
    affected: &'a mut Vec<Op>,
}

impl<'a> Rewriter<'a> {
    pub(super) fn before(op: Op, ir: &'a mut Ir, affected: &'a mut Vec<Op>) -> Self {
        Self { builder: Builder::at(ir, InsertPoint::Before(op)), affected }
    }

    /// Makes all users of `from` use `to`.
    pub fn replace_all_uses(&mut self, from: Value, to: Value) {
        self.affected.extend(from.users(&self.builder).chain(from.defining_op(&self.builder)));
        self.builder.replace_all_uses(from, to);
    }

    /// Lets `values` replace the results of `op`, and erases it.
    pub fn replace_op(&mut self, op: impl Into<Op>, values: &[Value]) {
        let op = op.into();
        self.note_neighbours(op);
        self.builder.replace_op(op, values);
    }

    /// Erases `op`, whose results must be unused.
    pub fn erase(&mut self, op: impl Into<Op>) {
        let op = op.into();
        self.note_neighbours(op);
        self.builder.erase(op);
    }

    /// Lets `change` alter the operands, attributes or result types of `op`.
    pub fn modify<T>(&mut self, op: impl Into<Op>, change: impl FnOnce(&mut Ir) -> T) -> T {
        let op = op.into();
        self.note_neighbours(op);
        self.affected.push(op);
        change(&mut self.builder)
    }

    /// Notes the users of `op`, and the ops that may be dead without it.
    pub(super) fn note_neighbours(&mut self, op: Op) {
        let ir: &Ir = &self.builder;
        let operands = op.walk(ir).flat_map(|inner| inner.operands(ir));
        self.affected.extend(
            operands
                .filter(|operand| operand.is_live(ir))
                .filter_map(|operand| operand.defining_op(ir)),
        );
        self.affected.extend(op.results(ir).iter().flat_map(|result| result.users(ir)));
    }
}

impl<'a> Deref for Rewriter<'a> {
    type Target = Builder<'a>;

    fn deref(&self) -> &Builder<'a> {
        &self.builder
    }
}

impl<'a> DerefMut for Rewriter<'a> {
    fn deref_mut(&mut self) -> &mut Builder<'a> {
        &mut self.builder
    }
}
