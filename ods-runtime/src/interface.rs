//! Finds the implementation of an interface for an op, a type or an attribute.
//!
//! An interface is identified by the Rust type of its table of methods. A definition lists the
//! tables of its own interfaces; those of other crates are attached to the [`Context`].

use std::any::{Any, TypeId};

use rustc_hash::FxHashMap;

use crate::{AttrInfo, Context, DialectInfo, Ir, Op, OpInfo, TypeInfo};

/// The table of methods with which one definition implements one interface.
pub type Vtable = &'static (dyn Any + Send + Sync);

/// A static definition that can implement interfaces: an op's, a type's, an attribute's or a dialect's.
pub trait Implementor: 'static {
    /// The tables of the interfaces that the definition itself declares.
    fn interfaces(&self) -> &'static [Vtable];
}

impl Implementor for OpInfo {
    fn interfaces(&self) -> &'static [Vtable] {
        self.interfaces
    }
}

impl Implementor for TypeInfo {
    fn interfaces(&self) -> &'static [Vtable] {
        self.interfaces
    }
}

impl Implementor for AttrInfo {
    fn interfaces(&self) -> &'static [Vtable] {
        self.interfaces
    }
}

impl Implementor for DialectInfo {
    fn interfaces(&self) -> &'static [Vtable] {
        &[]
    }
}

/// An implementation of an interface from outside the definition, for [`Context::attach`].
#[derive(Clone, Copy)]
pub struct Model {
    key: ModelKey,
    vtable: Vtable,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct ModelKey {
    definition: usize,
    interface: TypeId,
}

impl ModelKey {
    fn new<V: Any>(definition: &'static impl Implementor) -> Self {
        Self { definition: std::ptr::from_ref(definition).addr(), interface: TypeId::of::<V>() }
    }
}

impl Model {
    /// States that `vtable` implements its interface for `definition`.
    pub fn new<V: Any + Send + Sync>(
        definition: &'static impl Implementor,
        vtable: &'static V,
    ) -> Self {
        Self { key: ModelKey::new::<V>(definition), vtable }
    }
}

#[derive(Default)]
pub(crate) struct Models(FxHashMap<ModelKey, Vtable>);

impl Context {
    /// Adds an implementation of an interface, in place of one attached earlier.
    pub fn attach(&mut self, model: Model) {
        self.models.0.insert(model.key, model.vtable);
    }

    /// The table of type `V` for `definition`: its own, or else an attached one.
    pub fn vtable<V: Any>(&self, definition: &'static impl Implementor) -> Option<&'static V> {
        let downcast = |vtable: &Vtable| (*vtable as &'static dyn Any).downcast_ref();
        let own = definition.interfaces().iter().find_map(downcast);
        own.or_else(|| self.models.0.get(&ModelKey::new::<V>(definition)).and_then(downcast))
    }
}

impl Op {
    /// The op's table of methods of type `V`, if it implements that interface.
    pub fn vtable<V: Any>(self, ir: &Ir) -> Option<&'static V> {
        ir.vtable(self.info(ir))
    }
}
