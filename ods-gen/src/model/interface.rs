//! Interfaces, their implementations, and other functions that a definition writes in Rust.

use std::sync::Arc;

use super::Docs;
use crate::rust::{Code, Expr, Signature, Ty};

/// What implements an interface.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum InterfaceKind {
    /// Ops.
    Op,
    /// Types.
    Type,
    /// Attributes.
    Attr,
    /// Dialects.
    Dialect,
}

impl InterfaceKind {
    /// The name and the type of the parameter through which its methods see the IR or the context.
    pub fn context(self) -> (&'static str, &'static str) {
        match self {
            Self::Op | Self::Dialect => ("ir", "&Ir"),
            Self::Type | Self::Attr => ("ctx", "&Context"),
        }
    }
}

/// What its implementors and derived interfaces need to know of an interface.
#[derive(Debug)]
pub struct InterfaceRef {
    /// What implements it.
    pub kind: InterfaceKind,
    /// The path of its trait, from the dialect that refers to it.
    pub path: String,
    /// The path of its handle.
    pub handle: String,
    /// The path of its table of methods.
    pub vtable: String,
    /// Its own methods.
    pub methods: Vec<Method>,
    /// Whether those are all, and none was left out for its C++ types.
    pub is_complete: bool,
    /// The interfaces that it derives from, directly or not, each after its own bases.
    pub bases: Vec<Arc<InterfaceRef>>,
}

/// An interface whose trait and handle are generated.
#[derive(Debug)]
pub struct Interface {
    /// Its names and methods.
    pub head: Arc<InterfaceRef>,
    /// The description.
    pub docs: Docs,
    /// The body of the handle's `verify`.
    pub verify: Option<Code>,
    /// What an implementor must meet to be cast to the handle `self`.
    pub class_of: Option<Expr>,
}

/// A method of an interface.
#[derive(Debug)]
pub struct Method {
    /// Its signature after `self`, and its default body.
    pub function: Function,
    /// Whether it has no default.
    pub is_required: bool,
    /// Its name in the definition.
    pub td_name: String,
}

impl Method {
    /// Whether `name` is its name in the definition or in Rust.
    pub fn is_called(&self, name: &str) -> bool {
        self.td_name == name || self.function.name == name
    }
}

/// A function whose signature a definition gives.
#[derive(Clone, Debug)]
pub struct Function {
    /// Its name.
    pub name: String,
    /// What it is for.
    pub docs: Docs,
    /// The names and types of its parameters, without `self`.
    pub parameters: Vec<(String, Ty)>,
    /// Its return type, if the definition gives one.
    pub returns: Option<Ty>,
    /// Its statements.
    pub body: Code,
    /// Why it should no longer be called, if it is `CppDeprecated`.
    pub deprecation: Option<String>,
}

impl Function {
    /// Its head, as a method if there is a `receiver`.
    pub fn signature(&self, receiver: Option<&'static str>) -> Signature {
        let (name, parameters) = (self.name.clone(), self.parameters.clone());
        Signature { name, receiver, parameters, returns: self.returns.clone().unwrap_or_default() }
    }

    /// Whether its body uses the parameter `name`, if only in a format string.
    pub fn uses(&self, name: &str) -> bool {
        self.body.uses(name)
    }

    /// Whether its signature names the lifetime `'a`.
    pub fn has_lifetime(&self) -> bool {
        let types = self.parameters.iter().map(|(_, ty)| ty);
        types.chain(&self.returns).any(Ty::has_lifetime)
    }
}

/// That an op, a type or an attribute implements an interface.
#[derive(Debug)]
pub struct Implementation {
    /// The interface.
    pub interface: Arc<InterfaceRef>,
    /// The items of the `impl`, unless the user writes that.
    pub items: Option<Code>,
}
