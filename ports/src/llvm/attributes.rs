//! The parameters of debug information and of ranges.

use ods_runtime::{IntValue, Parser, Printer, Result, TextValue, TokenKind};

/// A constant of DWARF's by its name, such as `DW_TAG_member`, or the operand of an expression.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum DwarfWord {
    /// What starts with `DW_`.
    Name(String),
    /// A plain number.
    Number(u64),
}

impl TextValue for DwarfWord {
    fn parse(parser: &mut Parser<'_>) -> Result<Self> {
        match parser.peek().text.starts_with("DW_") {
            true => Ok(Self::Name(parser.keyword()?.to_owned())),
            false if parser.at_number() => parser.integer().map(Self::Number),
            false => Err(parser.expected("a name that starts with `DW_`")),
        }
    }

    fn print(&self, printer: &mut Printer<'_>) {
        match self {
            Self::Name(name) => printer.write(name),
            Self::Number(number) => printer.integer(*number),
        }
    }
}

/// Reads `i8, -1, 5`: the two ends of a range, which have the width of that type.
pub fn parse_range(parser: &mut Parser<'_>) -> Result<(IntValue, IntValue)> {
    let (ctx, start, ty) = (parser.context(), parser.offset(), parser.ty()?);
    let width = ty.bit_width(ctx).filter(|_| ty.is_integer(ctx));
    let width = width.ok_or_else(|| parser.error_at(start, "expected an integer type"))?;
    let mut end = || {
        parser.expect(TokenKind::Comma)?;
        Ok(parser.wide_integer()?.resize_signed(width))
    };
    end().and_then(|lower| Ok((lower, end()?)))
}

/// Prints `i8, -1, 5`.
pub fn print_range(printer: &mut Printer<'_>, lower: &IntValue, upper: &IntValue) {
    write!(printer, "i{}, {}, {}", lower.width(), lower.signed(), upper.signed());
}
