//! Syntax that many dialects write by hand. `ods/Overlay.td` has a class for each piece.
//!
//! Hand-written syntax can call these functions too.

use crate::{
    Attr, DYNAMIC, Delimiter, Op, OpParser, OpPrinter, OpState, OperandRef, Parser, Printer,
    Region, RegionStyle, Result, TokenKind, Type, Value,
};

/// Reads the types of `count - 1` operands and of one result: one type for all, or a function type.
pub fn parse_type_or_function_type(parser: &mut OpParser<'_>, count: usize) -> Result<Vec<Type>> {
    if !parser.at(TokenKind::LParen) {
        return Ok(vec![parser.ty()?; count]);
    }
    let start = parser.offset();
    let (inputs, results) = parser.functional_type()?;
    if inputs.len() + 1 != count || results.len() != 1 {
        let message =
            format!("expected the types of {} operands and one result", count.saturating_sub(1));
        return Err(parser.error_at(start, message));
    }
    Ok(inputs.into_iter().chain(results).collect())
}

/// Prints the `types` of some operands and then of one result, as one type if all are equal.
pub fn print_type_or_function_type(printer: &mut OpPrinter<'_>, _: Op, types: &[Type]) {
    let Some((&result, inputs)) = types.split_last() else { return };
    if inputs.iter().all(|&input| input == result)
        && !result.is::<crate::FunctionType>(printer.context())
    {
        printer.ty(result);
    } else {
        printer.functional_type(inputs.iter().copied(), [result]);
    }
}

/// As [`parse_type_or_function_type`], for a variadic group of `operands`.
pub fn parse_variadic_type_or_function_type(
    parser: &mut OpParser<'_>,
    operands: &[OperandRef],
) -> Result<(Vec<Type>, Type)> {
    let mut types = parse_type_or_function_type(parser, operands.len() + 1)?;
    let result = types.remove(operands.len());
    Ok((types, result))
}

/// As [`print_type_or_function_type`], for a variadic group of operands.
pub fn print_variadic_type_or_function_type(
    printer: &mut OpPrinter<'_>,
    op: Op,
    _: &[Value],
    inputs: &[Type],
    result: Type,
) {
    print_type_or_function_type(printer, op, &[inputs, &[result]].concat());
}

/// Reads `@name` as a string attribute.
pub fn parse_symbol_name(parser: &mut OpParser<'_>) -> Result<Attr> {
    parser.symbol_name_attr()
}

/// Prints a string attribute as `@name`.
pub fn print_symbol_name(printer: &mut OpPrinter<'_>, _: Op, name: impl Into<Option<Attr>>) {
    match name.into() {
        Some(name) => printer.symbol_name_attr(name),
        None => printer.use_generic_form(),
    }
}

/// Reads `[start:limit, start:limit:stride]` as three dense arrays.
pub fn parse_ranges(parser: &mut OpParser<'_>) -> Result<(Attr, Attr, Attr)> {
    let ranges = parser.delimited(Delimiter::Square, |parser| {
        let start = parser.integer()?;
        parser.expect(TokenKind::Colon)?;
        Ok([
            start,
            parser.integer()?,
            if parser.eat(TokenKind::Colon) { parser.integer()? } else { 1 },
        ])
    })?;
    let column = |index: usize| {
        Attr::i64s(parser.context(), &ranges.iter().map(|range| range[index]).collect::<Vec<_>>())
    };
    Ok((column(0), column(1), column(2)))
}

/// Prints three dense arrays as ranges. A stride of 1 is left out.
pub fn print_ranges(printer: &mut OpPrinter<'_>, _: Op, starts: Attr, limits: Attr, strides: Attr) {
    let [starts, limits, strides] =
        [starts, limits, strides].map(|list| list.as_i64s(printer.context()).unwrap_or_default());
    if starts.len() != limits.len() || starts.len() != strides.len() {
        return printer.use_generic_form();
    }
    printer.delimited("[", "]", 0..starts.len(), |printer, index| {
        write!(printer, "{}:{}", starts[index], limits[index]);
        if strides[index] != 1 {
            write!(printer, ":{}", strides[index]);
        }
    });
}

/// Reads `[2, ?, 4]`.
pub fn parse_dimensions(parser: &mut Parser<'_>) -> Result<Vec<i64>> {
    parser.delimited(Delimiter::Square, |parser| {
        if parser.eat(TokenKind::Question) { Ok(DYNAMIC) } else { parser.integer() }
    })
}

/// Prints `[2, ?, 4]`.
pub fn print_dimensions(printer: &mut Printer<'_>, sizes: &[i64]) {
    printer.delimited("[", "]", sizes, |printer, &size| printer.size(size));
}

/// Reads `(%a: i32, %b: f32) { .. }`.
pub fn parse_region_with_arguments(parser: &mut OpParser<'_>) -> Result<Region> {
    let arguments = parser.delimited(Delimiter::Paren, OpParser::argument)?;
    parser.region(&arguments)
}

/// Prints `(%a: i32, %b: f32) { .. }`.
pub fn print_region_with_arguments(printer: &mut OpPrinter<'_>, _: Op, region: Region) {
    let arguments = region.arguments(printer.ir());
    printer.delimited("(", ")", arguments, |printer, &argument| printer.argument(argument));
    printer.write(" ");
    printer.region(region, RegionStyle::BODY);
}

/// Reads a type. One of `dialect` may lack its `!dialect.`.
pub fn parse_short_type(parser: &mut Parser<'_>, dialect: &'static str) -> Result<Type> {
    parser.type_in(dialect)
}

/// Prints a type, without `!dialect.` if it is of `dialect`.
pub fn print_short_type(printer: &mut Printer<'_>, ty: Type, dialect: &str) {
    printer.type_in(dialect, ty);
}

/// Reads any number of [short types](parse_short_type) before a closing bracket.
pub fn parse_short_types(parser: &mut Parser<'_>, dialect: &'static str) -> Result<Vec<Type>> {
    match parser.peek().kind {
        TokenKind::Greater | TokenKind::RParen | TokenKind::RSquare | TokenKind::RBrace => {
            Ok(Vec::new())
        }
        _ => parser.comma_separated(|parser| parser.type_in(dialect)),
    }
}

/// Prints [short types](print_short_type) with commas between them.
pub fn print_short_types(printer: &mut Printer<'_>, types: &[Type], dialect: &str) {
    printer.comma_separated(types, |printer, &ty| printer.type_in(dialect, ty));
}

/// An op whose first attribute gives the type of its result: `dense<1> : tensor<i8>`. If the two
/// differ, what follows the name is written as in generic form.
pub mod constant {
    use super::*;

    /// Reads what follows the op's name.
    pub fn parse(parser: &mut OpParser<'_>, state: &mut OpState) -> Result {
        if parser.at(TokenKind::LParen) || state.info().attributes.is_empty() {
            return parser.generic_after_name(state, crate::Parsed::default());
        }
        parser.attr_dict(state)?;
        let (start, value) = (parser.offset(), parser.attr()?);
        let untyped = || parser.error_at(start, "expected an attribute that has a type");
        state.result_types.push(value.ty(parser.context()).ok_or_else(untyped)?);
        state.set_property(0, value);
        Ok(())
    }

    /// Prints what follows the op's name.
    pub fn print(op: Op, printer: &mut OpPrinter<'_>) {
        let ir = printer.ir();
        match (op.properties(ir).first(), op.operands(ir), op.results(ir)) {
            (Some(&Some(value)), [], [result]) if value.ty(ir) == Some(result.ty(ir)) => {
                printer.attr_dict(op, &[op.info(ir).attributes[0].name]);
                printer.write(" ");
                printer.attr(value);
            }
            _ => printer.generic_after_name(op),
        }
    }
}

/// An op that is written as `func.func` is.
pub mod function {
    use super::*;

    /// Reads what follows the op's name.
    pub fn parse(parser: &mut OpParser<'_>, state: &mut OpState) -> Result {
        parser.function(state)
    }

    /// Prints what follows the op's name.
    pub fn print(op: Op, printer: &mut OpPrinter<'_>) {
        printer.function(op);
    }
}
