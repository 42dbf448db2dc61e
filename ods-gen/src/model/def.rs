//! A `TypeDef` or an `AttrDef`.

use std::sync::Arc;

use super::{Docs, Enum, Function, Implementation, StandardHook};
use crate::expr::{self, Code};
use crate::format::DefFormat;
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
    /// The name of its `static`.
    pub table: String,
    /// The name of the private struct that holds the parameters.
    pub storage: String,
    /// The word after the dialect's name in the IR, made up if the definition has none.
    pub mnemonic: String,
    /// Where that word is given.
    pub mnemonic_span: Span,
    /// The name of the constructor that takes every parameter.
    pub constructor: String,
    /// The conditions on the parameters, each with the error for its failure.
    pub conditions: Vec<(Code, String)>,
    /// The checked `assemblyFormat`.
    pub format: Option<DefFormat>,
    /// Whether the text is kept as it stands when it cannot be read for lack of a hook.
    pub keeps_text: bool,
    /// Whether it is an attribute that says it has a type, be that no parameter.
    pub lists_typed_attr: bool,
    /// The parameter that is the type of a typed attribute.
    pub type_parameter: Option<usize>,
    /// Its short name at the top of a file.
    pub alias: Option<Alias>,
    /// The hooks that its handle implements.
    pub hooks: Vec<StandardHook>,
    /// The interfaces that it implements.
    pub interfaces: Vec<Implementation>,
    /// The constant expressions that it lists among its interfaces.
    pub vtables: Vec<Code>,
    /// Its `RustBuilder`s.
    pub builders: Vec<Function>,
    /// The code of its `RustItems`.
    pub items: Vec<Code>,
}

/// Where the alias of a type or an attribute comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Alias {
    /// `genMnemonicAlias`.
    Mnemonic,
    /// The `Alias` hook.
    Hook,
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
    /// Whether it has a default, and so may be left out of the text.
    pub is_optional: bool,
    /// Whether it is an `AttributeSelfTypeParameter`.
    pub is_self_type: bool,
    /// Its Rust type and its default.
    pub value: expr::Parameter,
    /// The type or attribute that it holds, also in a list or as an option.
    pub def: Option<Arc<DefRef>>,
    /// The enum that it holds, also in a list or as an option.
    pub enumeration: Option<Arc<Enum>>,
}
