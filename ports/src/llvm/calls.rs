//! The callee, the operand bundles and the types of a call.

use ods_runtime::{
    Attr, Delimiter, Op, OpParser, OpPrinter, OperandRef, Result, TokenKind, Type, Value,
};

use super::branches::Lists;

/// Reads `@f(%a)` or `%pointer(%a)`: the symbol, if there is one, and all operands.
pub fn parse_callee(parser: &mut OpParser<'_>) -> Result<(Option<Attr>, Vec<OperandRef>)> {
    let (symbol, mut operands) = match parser.at_operand() {
        true => (None, vec![parser.operand()?]),
        false => (Some(Attr::symbol(parser.context(), &parser.symbol_name()?)), Vec::new()),
    };
    operands.extend(parser.delimited_operands(Delimiter::Paren)?);
    Ok((symbol, operands))
}

/// Prints the callee and the arguments.
pub fn print_callee(
    printer: &mut OpPrinter<'_>,
    _: Op,
    symbol: Option<Attr>,
    mut operands: &[Value],
) {
    match (symbol, operands) {
        (Some(symbol), _) => printer.attr(symbol),
        (None, [pointer, arguments @ ..]) => {
            printer.operand(*pointer);
            operands = arguments;
        }
        (None, []) => return printer.use_generic_form(),
    }
    printer.delimited("(", ")", operands, |printer, &operand| printer.operand(operand));
}

/// The operands of each bundle, their types, and the bundles' tags.
pub type Bundles = (Vec<Vec<OperandRef>>, Vec<Vec<Type>>, Option<Attr>);

/// Reads `["tag"(%a : A), "other"()]`, if it is there.
pub fn parse_op_bundles(parser: &mut OpParser<'_>) -> Result<Option<Bundles>> {
    if !parser.at(TokenKind::LSquare) {
        return Ok(None);
    }
    let (ctx, mut lists) = (parser.context(), Lists::default());
    let tags = parser.delimited(Delimiter::Square, |parser| {
        let tag = Attr::string(ctx, &parser.string()?);
        lists.parse(parser).map(|()| tag)
    })?;
    Ok(Some((lists.operands, lists.types, (!tags.is_empty()).then(|| Attr::array(ctx, &tags)))))
}

/// Prints the bundles.
pub fn print_op_bundles(
    printer: &mut OpPrinter<'_>,
    _: Op,
    operands: &[Vec<Value>],
    _: &[Vec<Type>],
    tags: Option<Attr>,
) {
    let ctx = printer.context();
    let tags = tags.and_then(|tags| tags.as_array(ctx)).unwrap_or_default();
    if tags.len() != operands.len() || tags.iter().any(|tag| tag.as_str(ctx).is_none()) {
        return printer.use_generic_form();
    }
    printer.delimited("[", "]", tags.iter().zip(operands), |printer, (&tag, operands)| {
        printer.attr(tag);
        printer.write("(");
        if !operands.is_empty() {
            printer.operands(operands);
            printer.write(" : ");
            printer.value_types(operands);
        }
        printer.write(")");
    });
}

/// The types of the operands and of the result of a call, and the attributes of each.
pub type CallTypes = (Vec<Type>, Option<Type>, Option<Attr>, Option<Attr>);

/// Reads `(i32 {attributes}) -> i32`.
pub fn parse_call_signature(parser: &mut OpParser<'_>) -> Result<CallTypes> {
    let (start, signature) = (parser.offset(), parser.signature()?);
    if !signature.arguments.is_empty() || signature.results.len() > 1 {
        return Err(parser.error_at(start, "expected a function type with at most one result"));
    }
    let [of_arguments, of_result] = signature.attributes(parser.context());
    Ok((signature.inputs.to_vec(), signature.results.first().copied(), of_arguments, of_result))
}

/// Prints the types of a call, with their attributes.
pub fn print_call_signature(
    printer: &mut OpPrinter<'_>,
    op: Op,
    inputs: &[Type],
    result: Option<Type>,
    _: Option<Attr>,
    _: Option<Attr>,
) {
    printer.signature_of(op, inputs, result.as_slice(), false);
    printer.write(if result.is_none() { " -> ()" } else { "" });
}

/// As [`parse_call_signature`], after the type of the pointer if there is no `callee`.
pub fn parse_call_types(parser: &mut OpParser<'_>, callee: Option<Attr>) -> Result<CallTypes> {
    let pointer = callee
        .is_none()
        .then(|| parser.ty().and_then(|ty| parser.expect(TokenKind::Comma).map(|()| ty)))
        .transpose()?;
    let mut types = parse_call_signature(parser)?;
    types.0.splice(..0, pointer);
    Ok(types)
}

/// As [`print_call_signature`], after the type of the pointer if there is no `callee`.
pub fn print_call_types(
    printer: &mut OpPrinter<'_>,
    op: Op,
    callee: Option<Attr>,
    mut inputs: &[Type],
    result: Option<Type>,
    of_arguments: Option<Attr>,
    of_result: Option<Attr>,
) {
    if let (None, [pointer, arguments @ ..]) = (callee, inputs) {
        printer.ty(*pointer);
        printer.write(", ");
        inputs = arguments;
    }
    print_call_signature(printer, op, inputs, result, of_arguments, of_result);
}
