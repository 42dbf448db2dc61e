//! A `TypeDef` or an `AttrDef`.

use std::sync::Arc;

use super::syntax::DefFormat;
use super::{Docs, Enum, Function, Implementation, StandardHook};
use crate::expr::{self, RustType};
use crate::rust::{Code, Expr, Path};
use crate::source::Span;

/// Whether a definition is of a type or of an attribute.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum DefKind {
    /// A `TypeDef`.
    Type,
    /// An `AttrDef`.
    Attr,
}

impl DefKind {
    /// The character before its dialect's name in the IR.
    pub fn sigil(self) -> char {
        match self {
            Self::Type => '!',
            Self::Attr => '#',
        }
    }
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

impl DefRef {
    /// Whether it has a type of its own that its body need not show.
    pub fn loses_type_when_stripped(&self) -> bool {
        self.is_typed && !self.has_custom_format
    }

    /// Whether anything follows its mnemonic.
    pub fn has_body(&self) -> bool {
        self.has_custom_format
            || self.format.as_ref().is_some_and(|format| !format.trim().is_empty())
    }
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
    pub conditions: Vec<(Expr, String)>,
    /// The checked `assemblyFormat`.
    pub format: Option<DefFormat>,
    /// Whether the text is kept as it stands when it cannot be read for lack of a hook.
    pub keeps_text: bool,
    /// Whether it is an attribute that says it has a type, be that no parameter.
    pub lists_typed_attr: bool,
    /// The parameter that is the type of a typed attribute.
    pub type_parameter: Option<usize>,
    /// Whether it has parameters, and lists `ParametersByName`.
    pub has_parameters_by_name: bool,
    /// Its short name at the top of a file.
    pub alias: Option<Alias>,
    /// The hooks that its handle implements.
    pub hooks: Vec<StandardHook>,
    /// The interfaces that it implements.
    pub interfaces: Vec<Implementation>,
    /// The constant expressions that it lists among its interfaces.
    pub vtables: Vec<Expr>,
    /// Its `RustBuilder`s.
    pub builders: Vec<Function>,
    /// The code of its `RustItems`.
    pub items: Vec<Code>,
}

impl Def {
    /// How it starts in the IR: `!toy.pointer`.
    pub fn spelling(&self) -> String {
        format!("{}{}.{}", self.head.kind.sigil(), self.head.dialect, self.mnemonic)
    }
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
    /// The hook that gives the one value to keep for all that its `comparator` holds equal.
    pub to_storage: Option<Expr>,
    /// The hook that stands for its `convertFromStorage`.
    pub from_storage: Option<Expr>,
    /// The type or attribute that it holds, also in a list or as an option.
    pub def: Option<Arc<DefRef>>,
    /// The enum that it holds, also in a list or as an option.
    pub enumeration: Option<Arc<Enum>>,
}

impl Parameter {
    /// Whether its default is an `Option`, a list or a string with nothing in it.
    pub fn default_is_empty(&self) -> bool {
        let is_empty = |default: &Expr| match default.as_call() {
            Some((function, [])) => {
                ["Vec::new", "String::new", "Default::default"].map(Path::from).contains(function)
            }
            _ => default.as_path().is_some_and(|path| path.is("None")),
        };
        let is_container = matches!(
            self.value.ty,
            RustType::Option(_) | RustType::List(_) | RustType::String | RustType::Text
        );
        is_container && self.value.default.as_ref().is_some_and(is_empty)
    }
}
