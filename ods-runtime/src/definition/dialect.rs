//! The definitions of a dialect and of its types and attributes.

use crate::rewrite::{Canonicalizer, Rule};
use crate::{
    Attr, Builder, Context, Ir, NamedAttr, Op, OpInfo, Parser, Printer, Result, Type, Value, Vtable,
};

/// Builds an op that yields a constant as a value of a type, if the dialect has one.
pub type Materializer = fn(&mut Builder<'_>, Attr, Type) -> Option<Value>;

/// Checks a dialect's attribute on an op.
pub type AttributeCheck = fn(Op, &Ir, NamedAttr) -> Result;

/// Checks a dialect's attribute on the argument or result with the given index of a function.
pub type ArgumentAttributeCheck = fn(Op, &Ir, usize, NamedAttr) -> Result;

/// Everything that one dialect defines.
pub struct DialectInfo {
    /// The prefix of the dialect's names in the IR.
    pub name: &'static str,
    /// Its ops.
    pub ops: &'static [&'static OpInfo],
    /// Its types.
    pub types: &'static [&'static TypeInfo],
    /// Its attributes.
    pub attributes: &'static [&'static AttrInfo],
    /// Whether ops, types and attributes that the lists lack are kept as text.
    pub is_open: bool,
    /// The rules that are marked `Canonical`.
    pub canonical_rules: &'static [Rule],
    /// The `Canonicalize` hooks of the dialect and its ops; `None` for one that is not written.
    pub canonicalizers: &'static [Option<Canonicalizer>],
    /// Turns the results of folding into ops.
    pub materialize_constant: Option<Materializer>,
    /// Checks an attribute whose name has the dialect's prefix, on any op.
    pub verify_op_attribute: Option<AttributeCheck>,
    /// Checks such an attribute on a function's argument.
    pub verify_argument_attribute: Option<ArgumentAttributeCheck>,
    /// Checks such an attribute on a function's result.
    pub verify_result_attribute: Option<ArgumentAttributeCheck>,
}

impl DialectInfo {
    /// The base of a struct update.
    pub const EMPTY: Self = Self {
        name: "",
        ops: &[],
        types: &[],
        attributes: &[],
        is_open: false,
        canonical_rules: &[],
        canonicalizers: &[],
        materialize_constant: None,
        verify_op_attribute: None,
        verify_argument_attribute: None,
        verify_result_attribute: None,
    };

    /// A dialect of which only the name is known, so that all of it is kept as text.
    pub const fn open(name: &'static str) -> Self {
        Self { name, is_open: true, ..Self::EMPTY }
    }
}

/// The definition of one of a dialect's types.
pub struct TypeInfo {
    /// The name of its dialect.
    pub dialect: &'static str,
    /// The word after `!dialect.`.
    pub mnemonic: &'static str,
    /// Reads what follows the mnemonic.
    pub parse: fn(&mut Parser<'_>) -> Result<Type>,
    /// Prints what follows the mnemonic.
    pub print: fn(Type, &mut Printer<'_>),
    /// Suggests a name under which the type is printed once, at the top of the file.
    pub alias: Option<fn(Type, &Context) -> Option<String>>,
    /// The interfaces that it declares.
    pub interfaces: &'static [Vtable],
}

/// The definition of one of a dialect's attributes.
pub struct AttrInfo {
    /// The name of its dialect.
    pub dialect: &'static str,
    /// The word after `#dialect.`.
    pub mnemonic: &'static str,
    /// Reads what follows the mnemonic.
    pub parse: fn(&mut Parser<'_>) -> Result<Attr>,
    /// Prints what follows the mnemonic.
    pub print: fn(Attr, &mut Printer<'_>),
    /// Gives the type of a typed attribute.
    pub ty: Option<fn(Attr, &Context) -> Type>,
    /// Suggests a name under which the attribute is printed once, at the top of the file.
    pub alias: Option<fn(Attr, &Context) -> Option<String>>,
    /// The interfaces that it declares.
    pub interfaces: &'static [Vtable],
}
