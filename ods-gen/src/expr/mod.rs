//! Turns the code snippets and C++ type names of a `.td` file into Rust.
//!
//! Results are plain data. Their code never panics, and names only `rt`, the core names that a
//! generated file imports, generated items, and the variables that each result documents.
//! What does not translate becomes a [`Hook`]; no check is dropped.

mod attribute;
mod code;
mod hook;
mod parameter;
mod rust_type;
mod scope;

pub use attribute::{AttrValue, Storage};
pub use code::Code;
pub use hook::Hook;
pub use parameter::{Parameter, has_checks, is_constrained};
pub use rust_type::{Item, RustType};
pub use scope::{Scope, Variable, VariableKind};

use proc_macro2::TokenStream;

use crate::diagnostic::Diagnostics;
use crate::tablegen::{DagArg, Record, Records, Value};

/// The Rust names of generated items, as seen from the dialect being translated.
pub trait Items<'r> {
    /// The path of the view of a `TypeDef` or `AttrDef`, of the enum of an `EnumInfo`, or of the
    /// handle of a type or attribute interface; `None` if this crate has no such item.
    fn path(&self, record: Record<'r>) -> Option<String>;

    /// The name of the variant or flag of `enumeration` for its `case`.
    fn case(&self, enumeration: Record<'r>, case: Record<'r>) -> String;

    /// The name of the getter of `parameter` on the view of the `TypeDef` or `AttrDef` `def`.
    fn getter(&self, def: Record<'r>, parameter: &str) -> String;
}

/// A translated predicate.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Condition {
    /// A `bool` over the variables of its [`Scope`].
    pub code: Code,
    /// Whether all of it translated, so that it calls no hook.
    pub complete: bool,
}

impl Condition {
    /// Whether the condition holds for everything.
    pub fn is_trivial(&self) -> bool {
        self.code.as_str() == "true"
    }
}

/// A translated type transform or `builderCall`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct TypeExpr {
    /// A `Type` over `ctx`; `$0` stands for a transform's source.
    pub code: Code,
    /// Whether the code gives a `Vec<Type>` instead.
    pub list: bool,
    /// Whether the code uses `?`, and so must stand in a function that returns `Result`.
    pub fallible: bool,
    /// Whether it calls no hook. Under `--import`, an error from one that does is no verdict.
    pub complete: bool,
}

impl TypeExpr {
    /// Whether this is a transform that gives its source back.
    pub fn is_identity(&self) -> bool {
        self.code.is_placeholder()
    }

    /// The code of a transform of `source`: a `Type`, or a `&[Type]` if it was declared a list.
    pub fn apply(&self, source: TokenStream) -> TokenStream {
        self.code.fill(&[source])
    }
}

/// Translates the snippets of one dialect, each record once.
pub struct Translator<'r> {
    _items: Box<dyn Items<'r> + 'r>,
}

impl<'r> Translator<'r> {
    /// A translator for the dialect whose struct, `dialect_struct`, implements `Hooks`.
    pub fn new(
        _files: &'r [Records],
        items: impl Items<'r> + 'r,
        _dialect_struct: &str,
        _import: bool,
    ) -> Self {
        Self {
            _items: Box::new(items),
        }
    }

    /// The `predicate` of `owner`, which is a constraint or a `PredTrait`.
    pub fn condition(
        &mut self,
        _owner: Record<'r>,
        _scope: Scope<'_>,
        _: &mut Diagnostics,
    ) -> Condition {
        todo!()
    }

    /// The `transformer` of a `TypesMatchWith`, whose source is one type or, if `from_list`, several.
    pub fn transform(
        &mut self,
        _owner: Record<'r>,
        _from_list: bool,
        _: &mut Diagnostics,
    ) -> TypeExpr {
        todo!()
    }

    /// The one type that a type constraint allows, if it has a `builderCall`.
    /// `Variadic` and `Optional` are looked through.
    pub fn buildable(&mut self, _constraint: Record<'r>, _: &mut Diagnostics) -> Option<TypeExpr> {
        todo!()
    }

    /// The `TypeDef` that a type constraint's `cppType` names: such a type is printed without
    /// its dialect and mnemonic.
    pub fn type_def(&mut self, _constraint: Record<'r>) -> Option<Item> {
        todo!()
    }

    /// The Rust value of an `Attr` or `Property` record.
    pub fn attribute(&mut self, _record: Record<'r>, _: &mut Diagnostics) -> AttrValue {
        todo!()
    }

    /// One of the `parameters` of a `TypeDef` or `AttrDef`.
    pub fn parameter(&mut self, _argument: DagArg<'r>, _: &mut Diagnostics) -> Parameter {
        todo!()
    }

    /// The Rust type for a C++ type, if the table of names has one.
    pub fn cpp_type(&mut self, _name: &str) -> Option<RustType> {
        todo!()
    }
}

/// The Rust code in a string field, with each `$name` replaced as `variables` says.
/// Code that is not made of Rust tokens is an error.
pub fn rust_code(_text: Value<'_>, _variables: &[(&str, Code)], _: &mut Diagnostics) -> Code {
    todo!()
}

impl Translator<'_> {
    /// The methods that the dialect's `Hooks` trait needs for all that was translated.
    pub fn into_hooks(self) -> Vec<Hook> {
        todo!()
    }
}
