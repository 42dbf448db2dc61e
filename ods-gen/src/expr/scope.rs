//! What a predicate is about, and the Rust variables that its translation may use.

use super::{AttrValue, Code, RustType};

/// What `$_self` and `$name` mean in a predicate.
#[derive(Clone, Copy, Debug)]
pub enum Scope<'a> {
    /// A type constraint, over `ty: Type` and `ctx: &Context`.
    Type,
    /// An attribute constraint or a `Property`, over `attr: Attr` and `ctx: &Context`.
    Attr,
    /// A region constraint, over `region: Region` and `ir: &Ir`.
    Region,
    /// A successor constraint, over `block: Block` and `ir: &Ir`.
    Successor,
    /// A `PredOpTrait`, over `op: Op`, `ir: &Ir` and what the variables' code uses.
    Op {
        /// The op's parts.
        variables: &'a [Variable],
        /// Its `extraClassDeclaration`.
        members: &'a str,
    },
    /// A `PredTypeTrait` or `PredAttrTrait`, over `ctx: &Context` and what the variables' code uses.
    Parameters(&'a [Variable]),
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
            Self::Op { .. } | Self::Parameters(_) | Self::Parameter(_) => None,
        }
    }
}

/// Something that a predicate can call `$name`.
#[derive(Clone, Debug)]
pub struct Variable {
    /// Its name in the `.td` file.
    pub name: String,
    /// What it is.
    pub kind: VariableKind,
    /// Code that gives it, and can stand before a `.`.
    pub code: Code,
}

/// What a [`Variable`] is, and so the type of its code.
#[derive(Clone, Debug)]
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
