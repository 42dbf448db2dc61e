//! The IR as text, in MLIR's syntax.
//!
//! [`Parser`] and [`Printer`] know tokens, types and attributes; [`OpParser`] and [`OpPrinter`] add
//! values, blocks and ops.

mod affine_operands;
mod formats;
mod lexer;
mod lookahead;
mod op_parser;
mod op_printer;
mod parameter;
mod parser;
mod printer;
mod structured;

pub use affine_operands::AffineOperands;
pub use formats::DeclaredArguments;
pub use lexer::{Token, TokenKind};
pub use lookahead::Unit;
pub(crate) use op_parser::property_slot;
pub(crate) use op_parser::unwritten;
pub use op_parser::{
    Argument, Arguments, OpParser, OperandRef, OperandRefs, Parsed, Signature, SourceText,
    parse_source,
};
pub use op_printer::{OpPrinter, PrintOptions, RegionStyle, ValueNames};
pub use parameter::{StructKeys, TextValue};
pub(crate) use parser::Embedded;
pub use parser::{Delimiter, MAX_AFFINE_HEIGHT, MAX_EXPANSION, MAX_NESTING, Parser, ParserMark};
pub(crate) use printer::{Identity, UniqueNames};
pub use printer::{LargeData, Printer, PrinterMark};

/// The name of a [`SubElement`](crate::SubElement) where the parser and the printer treat both kinds alike.
pub use crate::SubElement as TypeOrAttr;
