//! StableHLO and CHLO.

mod axes;
mod constraints;
mod convolution;
mod dot;
pub mod reduce;
pub mod rules;
mod types;
pub mod while_loop;

use ods_runtime::{Attr, Ir, Op, OpParser, OpPrinter, OperandRef, Result, TokenKind, Type, Value};

pub use axes::*;
pub use constraints::*;
pub use convolution::*;
pub use dot::*;
pub use types::*;

/// Reads `%a, %b,`: operands that each have a comma after them.
pub fn parse_variadic_operand_with_attribute(parser: &mut OpParser<'_>) -> Result<Vec<OperandRef>> {
    let mut operands = Vec::new();
    while parser.at_operand() {
        operands.push(parser.operand()?);
        parser.expect(TokenKind::Comma)?;
    }
    Ok(operands)
}

/// Prints `%a, %b,`.
pub fn print_variadic_operand_with_attribute(
    printer: &mut OpPrinter<'_>,
    _: Op,
    operands: &[Value],
) {
    printer.operands(operands);
    printer.write(if operands.is_empty() { "" } else { "," });
}

/// Reads `e5m10`: the widths of an exponent and a mantissa.
pub fn parse_exponent_mantissa(parser: &mut OpParser<'_>) -> Result<(Attr, Attr)> {
    let start = parser.offset();
    let widths = parser.keyword()?.strip_prefix('e').and_then(|widths| widths.split_once('m'));
    let width = |digits: &str| {
        Some(Attr::int(parser.context(), Type::I32, digits.parse::<i32>().ok()?.into()))
    };
    let widths = widths.and_then(|(exponent, mantissa)| width(exponent).zip(width(mantissa)));
    widths.ok_or_else(|| parser.error_at(start, "expected exponent mantissa in format e#m#"))
}

/// Prints `e5m10`.
pub fn print_exponent_mantissa(printer: &mut OpPrinter<'_>, _: Op, exponent: Attr, mantissa: Attr) {
    match [exponent, mantissa].map(|width| width.as_int(printer.context())) {
        [Some(exponent @ 0..), Some(mantissa @ 0..)] => write!(printer, "e{exponent}m{mantissa}"),
        _ => printer.use_generic_form(),
    }
}

/// Calls a constant `%c` if it holds integers, and else `%cst`.
pub fn name_constant(op: Op, ir: &Ir, name: &mut dyn FnMut(Value, &str)) {
    for &result in op.results(ir) {
        name(result, if result.ty(ir).element_or_self(ir).is_integer(ir) { "c" } else { "cst" });
    }
}

/// Reads `keyword =`.
fn expect_key(parser: &mut ods_runtime::Parser<'_>, keyword: &str) -> Result {
    parser.expect_keyword(keyword)?;
    parser.expect(TokenKind::Equal)
}
