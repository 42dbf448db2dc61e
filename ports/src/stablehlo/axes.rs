//! The values in dimension numbers, of which the last may have a comma after it.

use ods_runtime::stock::parse_dimensions;
pub use ods_runtime::stock::print_dimensions as print_axes;
use ods_runtime::{Parser, Printer, Result, TokenKind};

/// Reads `[0, 1]`.
pub fn parse_axes(parser: &mut Parser<'_>) -> Result<Vec<i64>> {
    parse_dimensions(parser).inspect(|_| eat_last_comma(parser))
}

/// Reads a number.
pub fn parse_axis(parser: &mut Parser<'_>) -> Result<i64> {
    parser.integer().inspect(|_| eat_last_comma(parser))
}

/// Prints a number.
pub fn print_axis(printer: &mut Printer<'_>, axis: i64) {
    printer.integer(axis);
}

fn eat_last_comma(parser: &mut Parser<'_>) {
    let start = parser.mark();
    if parser.eat(TokenKind::Comma) && !parser.at(TokenKind::Greater) {
        parser.reset(start);
    }
}
