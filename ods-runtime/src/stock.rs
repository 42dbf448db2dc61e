//! Syntax that many dialects write by hand. `ods/Overlay.td` has a class for each piece.
//!
//! Hand-written syntax can call these functions too.

use crate::{
    Attr, DYNAMIC, Delimiter, Ir, Op, OpParser, OpPrinter, OpState, OperandRef, Parser, Printer,
    Region, RegionStyle, Result, SymbolVisibility, TokenKind, Type, Value,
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

/// Reads `-> i32` or `-> (i32, i1)`, if that comes next.
pub fn parse_arrow_types(parser: &mut OpParser<'_>) -> Result<Vec<Type>> {
    Ok(parser.optional_arrow_type_list()?.into_vec())
}

/// Prints ` -> i32` or ` -> (i32, i1)`, unless there are no `types`.
pub fn print_arrow_types(printer: &mut OpPrinter<'_>, _: Op, types: &[Type]) {
    printer.optional_arrow_type_list(types.iter().copied());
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

/// Reads `2x?xf32`.
pub fn parse_shape(parser: &mut Parser<'_>) -> Result<(Vec<i64>, Type)> {
    Ok((parser.dimension_prefix(true)?, parser.ty()?))
}

/// Prints `2x?xf32`.
pub fn print_shape(printer: &mut Printer<'_>, sizes: &[i64], element: Type) {
    printer.dimension_prefix(sizes);
    printer.ty(element);
}

/// Reads `: type`, `= value` or both. It gives the type as an attribute, and the value.
pub fn parse_type_or_value(parser: &mut OpParser<'_>) -> Result<(Attr, Option<Attr>)> {
    let written = (!parser.at(TokenKind::Equal)).then(|| parser.colon_type()).transpose()?;
    let (ctx, start) = (parser.context(), parser.offset());
    let value = parser.eat(TokenKind::Equal).then(|| parser.attr()).transpose()?;
    let ty = written.or_else(|| value?.ty(ctx));
    let ty =
        ty.ok_or_else(|| parser.error_at(start, "expected a type, since the value has none"))?;
    Ok((Attr::of_type(ctx, ty), value))
}

/// Prints `: type` unless the value has that type, and then `= value` if there is one.
pub fn print_type_or_value(printer: &mut OpPrinter<'_>, _: Op, ty: Attr, value: Option<Attr>) {
    let ctx = printer.context();
    let Some(ty) = ty.as_type(ctx) else { return printer.use_generic_form() };
    let shows_type = value.and_then(|value| value.ty(ctx)) != Some(ty);
    if shows_type {
        printer.write(": ");
        printer.ty(ty);
    }
    if let Some(value) = value {
        printer.write(if shows_type { " = " } else { "= " });
        printer.attr(value);
    }
}

/// Reads `name "sum"` if that comes next, and else gives the [name of the result](result_name).
pub fn parse_result_name(parser: &mut OpParser<'_>) -> Result<Attr> {
    let written = parser.eat_keyword("name").then(|| parser.string()).transpose()?;
    let name = written.as_deref().unwrap_or(result_name(parser.result_name()));
    Ok(Attr::string(parser.context(), name))
}

/// Prints ` name "sum"`, unless the result is printed by that name.
pub fn print_result_name(printer: &mut OpPrinter<'_>, op: Op, name: impl Into<Option<Attr>>) {
    match name.into().and_then(|name| name.as_str(printer.context())) {
        Some(name) if name == printed_result_name(printer, op) => {}
        Some(name) => {
            printer.write(" name ");
            printer.string(name);
        }
        None => printer.use_generic_form(),
    }
}

/// The name that a result such as `%sum` stands for. One such as `%0` has none, which is empty.
pub fn result_name(written: Option<&str>) -> &str {
    written.filter(|name| !name.starts_with(|c: char| c.is_ascii_digit())).unwrap_or_default()
}

/// The [name](result_name) that the first result of `op` is read back with.
pub fn printed_result_name<'p>(printer: &'p OpPrinter<'_>, op: Op) -> &'p str {
    result_name(op.results(printer.ir()).first().and_then(|&result| printer.name_of(result)))
}

/// Calls the first result of `op` as its attribute `name` says.
pub fn name_result(op: Op, ir: &Ir, name: &mut dyn FnMut(Value, &str)) {
    let wanted = op.attr(ir, "name").and_then(|name| name.as_str(ir));
    if let (Some(&result), Some(wanted)) =
        (op.results(ir).first(), wanted.filter(|name| !name.is_empty()))
    {
        name(result, wanted);
    }
}

/// Reads nothing, and gives the attribute that `text` spells.
pub fn parse_implied(parser: &mut OpParser<'_>, text: &str) -> Result<Attr> {
    Attr::parse(parser.context(), text)
        .map_err(|cause| parser.error(format!("cannot imply `{text}`: {}", cause.message())))
}

/// Prints nothing, if `attr` is the one that `text` spells.
pub fn print_implied(printer: &mut OpPrinter<'_>, _: Op, attr: Attr, text: &str) {
    if Attr::parse(printer.context(), text).ok() != Some(attr) {
        printer.use_generic_form();
    }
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

/// An op whose attribute `value`, or else its first, gives the type of its result:
/// `dense<1> : tensor<i8>`. Without that attribute it is `{..} : type`. If the two types differ, what
/// follows the name is written as in generic form.
pub mod constant {
    use super::*;

    fn slot(info: &crate::OpInfo) -> Option<usize> {
        let named = info.attributes.iter().position(|attribute| attribute.name == "value");
        named.or((!info.attributes.is_empty()).then_some(0))
    }

    /// Reads what follows the op's name. A dictionary may stand before the value or after it.
    pub fn parse(parser: &mut OpParser<'_>, state: &mut OpState) -> Result {
        let Some(slot) = slot(state.info()).filter(|_| !parser.at(TokenKind::LParen)) else {
            return parser.generic_after_name(state, crate::Parsed::default());
        };
        let starts_with_dictionary = parser.at(TokenKind::LBrace);
        parser.attr_dict(state)?;
        if parser.at(TokenKind::Colon) {
            state.result_types.push(parser.colon_type()?);
            return Ok(());
        }
        let (start, value) = (parser.offset(), parser.attr()?);
        let untyped = || parser.error_at(start, "expected an attribute that has a type");
        state.result_types.push(value.ty(parser.context()).ok_or_else(untyped)?);
        state.set_property(slot, value);
        if starts_with_dictionary { Ok(()) } else { parser.attr_dict(state) }
    }

    /// Prints what follows the op's name.
    pub fn print(op: Op, printer: &mut OpPrinter<'_>) {
        let ir = printer.ir();
        let (Some(slot), [], &[result]) = (slot(op.info(ir)), op.operands(ir), op.results(ir))
        else {
            return printer.generic_after_name(op);
        };
        match op.property(ir, slot) {
            Some(value) if value.ty(ir) == Some(result.ty(ir)) => {
                printer.attr_dict(op, &[op.info(ir).attributes[slot].name]);
                printer.write(" ");
                printer.attr(value);
            }
            Some(_) => printer.generic_after_name(op),
            None => {
                printer.attr_dict(op, &[]);
                printer.write(" : ");
                printer.value_type(result);
            }
        }
    }
}

/// Whether [`OpPrinter::visibility`] prints the `sym_visibility` of `op`, if it has one, so that it reads back.
pub fn has_plain_visibility(op: Op, ir: &Ir) -> bool {
    let visibility = op.attr(ir, SymbolVisibility::ATTRIBUTE);
    visibility.is_none_or(|word| word.as_str(ir).and_then(SymbolVisibility::from_keyword).is_some())
}

/// An op that is written as `func.func` is.
pub mod function {
    use super::*;

    /// Reads what follows the op's name. Several results need no parentheses.
    pub fn parse(parser: &mut OpParser<'_>, state: &mut OpState) -> Result {
        parser.function_with(state, |parser| {
            let mut signature = parser.signature()?;
            while !signature.results.is_empty() && parser.eat(TokenKind::Comma) {
                signature.results.push(parser.ty()?);
            }
            Ok(signature)
        })
    }

    /// Prints what follows the op's name.
    pub fn print(op: Op, printer: &mut OpPrinter<'_>) {
        if reads_back(op, printer.ir()) { printer.function(op) } else { printer.use_generic_form() }
    }

    /// Whether the parts of `op` agree, which the verifier of an imported op may not have checked.
    fn reads_back(op: Op, ir: &Ir) -> bool {
        let (Some(ty), &[body]) = (crate::FunctionType::of(op, ir), op.regions(ir)) else {
            return false;
        };
        let (inputs, results) = (ty.inputs(ir), ty.results(ir));
        let body_fits = body.entry(ir).is_none_or(|entry| {
            ir.types_of(entry.arguments(ir)).eq(inputs.iter().copied())
                && (!inputs.is_empty() || entry.first_op(ir).is_some())
        });
        let lists = [("arg_attrs", inputs.len()), ("res_attrs", results.len())];
        let lists_fit = lists.into_iter().all(|(name, count)| {
            op.attr(ir, name)
                .is_none_or(|list| list.as_array(ir).is_some_and(|list| list.len() == count))
        });
        body_fits && lists_fit && has_plain_visibility(op, ir)
    }
}
