//! The IR as text, in MLIR's syntax.
//!
//! [`Parser`] and [`Printer`] know tokens, types and attributes; [`OpParser`] and [`OpPrinter`] add
//! values, blocks and ops.

mod lexer;
mod parser;
mod printer;
mod type_or_attr;

pub use lexer::{Token, TokenKind};
pub use parser::{
    Delimiter, LocationAlias, MAX_AFFINE_HEIGHT, MAX_EXPANSION, MAX_NESTING, Parser, ParserMark,
    TrailingLocation, TypeList,
};
pub use printer::{AliasUses, Printer, PrinterMark};
pub use type_or_attr::TypeOrAttr;

/// Reads ops.
pub struct OpParser<'a>(pub &'a ());
/// Prints ops.
pub struct OpPrinter<'a>(pub &'a ());
