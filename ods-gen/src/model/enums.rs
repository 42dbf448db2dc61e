//! An integer enum or a bit enum.

use super::Docs;
use crate::rust::{Expr, Ty};
use crate::source::Span;

/// An `EnumInfo`.
///
/// In Rust it has `Display`, `FromStr`, `value()` and `from_value()`.
#[derive(Debug)]
pub struct Enum {
    /// The name of the Rust type.
    pub rust_name: String,
    /// The path of the Rust type, from the dialect that refers to it.
    pub path: String,
    /// The name in the `def`.
    pub span: Span,
    /// The summary and the description.
    pub docs: Docs,
    /// The width of a value, in bits.
    pub width: u32,
    /// Whether cases combine.
    pub kind: EnumKind,
    /// The cases, as written.
    pub cases: Vec<EnumCase>,
}

impl Enum {
    /// Whether a value is a set of flags.
    pub fn is_bits(&self) -> bool {
        matches!(self.kind, EnumKind::Bits { .. })
    }
}

/// Whether the cases of an enum combine.
#[derive(Debug)]
pub enum EnumKind {
    /// A value is one case.
    Int,
    /// A value is a set of bits.
    Bits {
        /// What is printed between two cases; it holds `|` or `,`.
        separator: String,
        /// Whether a group is printed in place of its members.
        prefers_groups: bool,
        /// Whether a value of several cases is printed in quotes.
        quoted: bool,
    },
}

/// One case of an enum.
#[derive(Debug)]
pub struct EnumCase {
    /// The `symbol` field, by which C++ snippets name the case.
    pub symbol: String,
    /// The name of the variant, or of a bit enum's constant.
    pub rust_name: String,
    /// The spelling in the IR.
    pub text: String,
    /// The number, or the bits.
    pub value: u64,
    /// Where the case is listed.
    pub span: Span,
}

/// A method of an enum whose value for each case the definition gives.
#[derive(Debug)]
pub struct EnumMethod {
    /// The method's name.
    pub name: String,
    /// The field of the cases' records that it gives.
    pub field: String,
    /// Its return type.
    pub returns: Ty,
    /// Each distinct value, after the Rust names of the cases that have it.
    pub arms: Vec<(Vec<String>, Expr)>,
}
