//! A `TypeDef` or an `AttrDef`.

use std::sync::Arc;

use super::{Docs, Enum};
use crate::source::Span;

/// Whether a definition is of a type or of an attribute.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum DefKind {
    /// A `TypeDef`.
    Type,
    /// An `AttrDef`.
    Attr,
}

/// What other definitions need to know of a type or an attribute.
#[derive(Debug)]
pub struct DefRef {
    /// Type or attribute.
    pub kind: DefKind,
    /// The path of its handle, from the dialect that refers to it. `<path>::INFO` is its table.
    pub path: String,
    /// The name of its dialect.
    pub dialect: String,
    /// The word after the dialect's name in the IR.
    pub mnemonic: Option<String>,
    /// Its `assemblyFormat`.
    pub format: Option<String>,
    /// Whether its syntax is a hook.
    pub has_custom_format: bool,
    /// Whether it is an attribute with a self-type parameter, and so may be followed by `: type`.
    pub is_typed: bool,
    /// The enum, if it is an `EnumAttr`.
    pub enumeration: Option<Arc<Enum>>,
}

/// A type or an attribute of a dialect.
#[derive(Debug)]
pub struct Def {
    /// Its kind, dialect and mnemonic.
    pub head: Arc<DefRef>,
    /// The name of the handle: `PointerType`.
    pub rust_name: String,
    /// The name in the `def`.
    pub span: Span,
    /// The summary and the description.
    pub docs: Docs,
    /// The parameters, in the order of the constructor's arguments.
    pub parameters: Vec<Parameter>,
    /// Whether the constructor checks its arguments, and so returns a `Result`.
    pub is_checked: bool,
}

/// A parameter of a type or an attribute.
#[derive(Debug)]
pub struct Parameter {
    /// The name without its `$`.
    pub td_name: String,
    /// The name of the getter and of the constructor's argument.
    pub rust_name: String,
    /// The `$name`.
    pub span: Span,
    /// What the parameter's class says of it.
    pub summary: String,
    /// The `cppType` field.
    pub cpp_type: String,
    /// Whether it has a default, and so may be left out of the text.
    pub is_optional: bool,
    /// Whether it is an `AttributeSelfTypeParameter`.
    pub is_self_type: bool,
}
