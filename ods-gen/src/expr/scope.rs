//! What a predicate is about, and the Rust variables that its translation may use.

use std::cell::OnceCell;
use std::ops::Deref;

use heck::ToUpperCamelCase;
use rustc_hash::FxHashMap;

use super::{AttrValue, RustType};
use crate::rust::Expr;

/// What `$_self` and `$name` mean in a predicate.
#[derive(Clone, Copy, Debug)]
pub enum Scope<'a> {
    /// A type constraint, over `ty: Type` and `ctx: &Context`.
    Type,
    /// An attribute constraint or a `Property`, over `attr: Attr` and `ctx: &Context`.
    Attr,
    /// As [`Self::Type`], and over what the variables' code uses.
    TypeWith(&'a Variables),
    /// As [`Self::Attr`], and over what the variables' code uses.
    AttrWith(&'a Variables),
    /// A region constraint, over `region: Region` and `ir: &Ir`.
    Region,
    /// A successor constraint, over `block: Block` and `ir: &Ir`.
    Successor,
    /// A `PredOpTrait`, over `op: Op`, `ir: &Ir` and what the variables' code uses.
    Op {
        /// The op's parts.
        variables: &'a Variables,
        /// Its `extraClassDeclaration`.
        members: &'a str,
    },
    /// A `PredTypeTrait` or `PredAttrTrait`, over `ctx: &Context` and what the variables' code uses.
    Parameters(&'a Variables),
    /// The constraint on one parameter, which is `$_self`; over `ctx` and what its code uses.
    Parameter(&'a Variable),
}

impl Scope<'_> {
    /// The scope, if a predicate means the same wherever it is used in it.
    pub(super) fn without_variables(self) -> Option<Scope<'static>> {
        match self {
            Self::Type => Some(Scope::Type),
            Self::Attr => Some(Scope::Attr),
            Self::Region => Some(Scope::Region),
            Self::Successor => Some(Scope::Successor),
            _ => None,
        }
    }
}

/// The variables of one op, type or attribute.
#[derive(Debug, Default)]
pub struct Variables {
    list: Vec<Variable>,
    by_name: OnceCell<Positions>,
    by_getter: OnceCell<Positions>,
}

type Positions = FxHashMap<String, usize>;

impl Variables {
    pub(super) fn named(&self, name: &str) -> Option<&Variable> {
        self.find(&self.by_name, str::to_owned, name)
    }

    /// The variable whose C++ getter is `get` and then `name`.
    pub(super) fn with_getter(&self, name: &str) -> Option<&Variable> {
        self.find(&self.by_getter, str::to_upper_camel_case, name)
    }

    fn find(
        &self,
        index: &OnceCell<Positions>,
        key: fn(&str) -> String,
        wanted: &str,
    ) -> Option<&Variable> {
        let index = index.get_or_init(|| {
            // In reverse, so that the first of two namesakes wins.
            let variables = self.list.iter().enumerate().rev();
            variables.map(|(position, variable)| (key(&variable.name), position)).collect()
        });
        index.get(wanted).map(|&position| &self.list[position])
    }
}

impl FromIterator<Variable> for Variables {
    fn from_iter<I: IntoIterator<Item = Variable>>(variables: I) -> Self {
        Self { list: variables.into_iter().collect(), ..Self::default() }
    }
}

impl Deref for Variables {
    type Target = [Variable];

    fn deref(&self) -> &[Variable] {
        &self.list
    }
}

/// Something that a predicate can call `$name`.
#[derive(Clone, Debug, PartialEq)]
pub struct Variable {
    /// Its name in the `.td` file.
    pub name: String,
    /// What it is.
    pub kind: VariableKind,
    /// The expression that gives it.
    pub code: Expr,
}

/// What a [`Variable`] is, and so the type of its code.
#[derive(Clone, Debug, PartialEq)]
pub enum VariableKind {
    /// An operand or result: `Value`.
    Value,
    /// An optional operand or result: `Option<Value>`.
    OptionalValue,
    /// A variadic operand or result: `&[Value]`.
    Values,
    /// An attribute or property, or its default: `Option<Attr>`.
    Attribute(AttrValue),
    /// A region: `Region`.
    Region,
    /// A parameter of a type or attribute: [`RustType::borrowed`].
    Parameter(RustType),
}
