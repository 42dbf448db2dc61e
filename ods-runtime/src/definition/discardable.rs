//! The attributes that a dialect puts on the ops of any dialect.

use std::marker::PhantomData;

use crate::{Attr, AttrView, Ir, Op};

/// One of a dialect's `discardableAttrs`, whose value is a `V`.
pub struct DiscardableAttr<V> {
    name: &'static str,
    view: PhantomData<fn() -> V>,
}

impl<V> DiscardableAttr<V> {
    /// The one that is called `name`, with its dialect's prefix.
    pub const fn new(name: &'static str) -> Self {
        Self { name, view: PhantomData }
    }

    /// Its name, such as `gpu.kernel`.
    pub const fn name(&self) -> &'static str {
        self.name
    }

    /// What `op` has under its name, of whatever kind.
    pub fn attr(&self, op: Op, ir: &Ir) -> Option<Attr> {
        op.attr(ir, self.name)
    }

    /// Its value on `op`, unless it is absent or of another kind.
    pub fn get(&self, op: Op, ir: &Ir) -> Option<V>
    where
        V: AttrView,
    {
        self.attr(op, ir)?.cast(ir)
    }

    /// Puts it on `op`.
    pub fn set(&self, op: Op, ir: &mut Ir, value: V)
    where
        V: Into<Attr>,
    {
        ir.set_attr(op, self.name, value.into());
    }

    /// Takes it off `op`.
    pub fn remove(&self, op: Op, ir: &mut Ir) {
        ir.set_attr(op, self.name, None);
    }
}
