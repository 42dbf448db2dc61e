//! The syntax of the operands of maps and sets: `(%i, %j)[%n]`, and `[%i + 1, symbol(%n)]`.

use ods_runtime::affine::AffineMap;
use ods_runtime::{AffineMapAttr, Delimiter, OperandRef, OperandRefs, TokenKind, prelude::*};

use super::indices::map_of;
use super::{AffineDialect, Hooks};

/// Reads dimensions in parentheses and any symbols in brackets. Gives both, and counts the first.
fn parse_lists(parser: &mut OpParser<'_>) -> Result<(OperandRefs, usize)> {
    let mut inputs = parser.delimited_operands(Delimiter::Paren)?;
    let dims = inputs.len();
    if parser.at(TokenKind::LSquare) {
        inputs.extend(parser.delimited_operands(Delimiter::Square)?);
    }
    Ok((inputs, dims))
}

/// Reads the operands of a `noun` that has so many dimensions and symbols.
pub(super) fn parse(
    parser: &mut OpParser<'_>,
    noun: &str,
    dims: usize,
    symbols: usize,
) -> Result<Values> {
    let start = parser.offset();
    let (inputs, found) = parse_lists(parser)?;
    for (kind, fits) in [("dim", found == dims), ("symbol", inputs.len() - found == symbols)] {
        if !fits {
            return Err(parser.error_at(
                start,
                format!("{kind} operand count and {noun} {kind} count must match"),
            ));
        }
    }
    parser.resolve_all_as(&inputs, Type::INDEX)
}

/// Prints a map or set, and its operands, of which the first `dims` are dimensions.
pub(super) fn print(
    printer: &mut OpPrinter<'_>,
    function: impl Into<Attr>,
    inputs: &[Value],
    dims: usize,
) {
    let (dims, symbols) = inputs.split_at(dims.min(inputs.len()));
    printer.attr(function);
    printer.delimited("(", ")", dims.iter().copied(), OpPrinter::operand);
    if !symbols.is_empty() {
        printer.delimited("[", "]", symbols.iter().copied(), OpPrinter::operand);
    }
}

pub(super) fn print_subscripts(printer: &mut OpPrinter<'_>, map: AffineMap, inputs: &[Value]) {
    printer.write("[");
    printer.affine_map_of_operands(map, inputs);
    printer.write("]");
}

fn parse_map(parser: &mut OpParser<'_>) -> Result<AffineMap> {
    Ok(parser.attr_as::<AffineMapAttr>()?.value(parser.context()))
}

impl Hooks for AffineDialect {
    fn parse_application(parser: &mut OpParser<'_>) -> Result<(Attr, Vec<OperandRef>)> {
        let (ctx, start, map) = (parser.context(), parser.offset(), parse_map(parser)?);
        let (inputs, dims) = parse_lists(parser)?;
        if (dims, inputs.len()) != (map.dim_count(ctx), map.input_count(ctx)) {
            return Err(parser.error_at(start, "dimension or symbol index mismatch"));
        }
        Ok((map.into(), inputs.into_vec()))
    }

    fn print_application(printer: &mut OpPrinter<'_>, op: Op, _: Attr, inputs: &[Value]) {
        let map = map_of(op, printer.ir());
        print(printer, map, inputs, map.dim_count(printer.context()));
    }

    /// `min` and `max` take their operands in order, whichever list they are written in.
    fn parse_loose_application(parser: &mut OpParser<'_>) -> Result<(Attr, Vec<OperandRef>)> {
        Ok((parse_map(parser)?.into(), parse_lists(parser)?.0.into_vec()))
    }

    fn print_loose_application(printer: &mut OpPrinter<'_>, op: Op, map: Attr, inputs: &[Value]) {
        Self::print_application(printer, op, map, inputs);
    }

    fn parse_subscripts(parser: &mut OpParser<'_>) -> Result<(Attr, Vec<OperandRef>)> {
        let (map, inputs) = parser.affine_map_of_operands(Delimiter::Square)?;
        Ok((map.into(), inputs.into_vec()))
    }

    fn print_subscripts(printer: &mut OpPrinter<'_>, op: Op, _: Attr, inputs: &[Value]) {
        print_subscripts(printer, map_of(op, printer.ir()), inputs);
    }
}
