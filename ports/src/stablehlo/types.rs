//! The short forms of the types of ops. Each falls back on a function type.

use ods_runtime::stock::parse_type_or_function_type;
use ods_runtime::{
    ComplexType, Context, Op, OpParser, OpPrinter, OperandRef, Result, TokenKind, TupleType, Type,
    Value,
};

/// The tensor of the real parts of `ty`.
fn real_parts(ctx: &Context, ty: Type) -> Option<Type> {
    Some(
        ty.with_element_type(
            ctx,
            ty.element_type(ctx)?.cast::<ComplexType>(ctx)?.element_type(ctx),
        ),
    )
}

/// Reads the type of a complex result, whose operands hold its parts.
pub fn parse_complex_op_type(parser: &mut OpParser<'_>) -> Result<(Type, Type, Type)> {
    if parser.at(TokenKind::LParen) {
        let types = parse_type_or_function_type(parser, 3)?;
        return Ok((types[0], types[1], types[2]));
    }
    let (start, result) = (parser.offset(), parser.ty()?);
    let parts = real_parts(parser.context(), result);
    let parts =
        parts.ok_or_else(|| parser.error_at(start, "expected tensor with complex element type"))?;
    Ok((parts, parts, result))
}

/// Prints the type of a complex result.
pub fn print_complex_op_type(
    printer: &mut OpPrinter<'_>,
    _: Op,
    lhs: Type,
    rhs: Type,
    result: Type,
) {
    if lhs == rhs && real_parts(printer.context(), result) == Some(lhs) {
        printer.ty(result);
    } else {
        printer.functional_type([lhs, rhs], [result]);
    }
}

/// Reads the type of a condition, and the one of the choices and the result.
pub fn parse_select_op_type(parser: &mut OpParser<'_>) -> Result<(Type, Type, Type, Type)> {
    if parser.at(TokenKind::LParen) {
        let types = parse_type_or_function_type(parser, 4)?;
        return Ok((types[0], types[1], types[2], types[3]));
    }
    let condition = parser.ty()?;
    parser.expect(TokenKind::Comma)?;
    let ty = parser.ty()?;
    Ok((condition, ty, ty, ty))
}

/// Prints the types of a selection.
pub fn print_select_op_type(
    printer: &mut OpPrinter<'_>,
    _: Op,
    condition: Type,
    on_true: Type,
    on_false: Type,
    result: Type,
) {
    if on_true == result && on_false == result {
        printer.types([condition, result]);
    } else {
        printer.functional_type([condition, on_true, on_false], [result]);
    }
}

/// Reads a tuple type, whose members are the operands' types.
pub fn parse_tuple_op_type(parser: &mut OpParser<'_>) -> Result<(Vec<Type>, Type)> {
    let tuple = parser.ty_as::<TupleType>()?;
    Ok((tuple.types(parser.context()).to_vec(), *tuple))
}

/// Prints a tuple type.
pub fn print_tuple_op_type(printer: &mut OpPrinter<'_>, _: Op, members: &[Type], result: Type) {
    match *TupleType::new(printer.context(), members) == result {
        true => printer.ty(result),
        false => printer.use_generic_form(),
    }
}

/// Reads the types that both the operands and the results have.
pub fn parse_pairwise_op_type(parser: &mut OpParser<'_>) -> Result<(Vec<Type>, Vec<Type>)> {
    let types = parser.type_list()?.to_vec();
    Ok((types.clone(), types))
}

/// Prints the types that both the operands and the results have.
pub fn print_pairwise_op_type(
    printer: &mut OpPrinter<'_>,
    _: Op,
    operands: &[Type],
    results: &[Type],
) {
    match operands == results {
        true => printer.types(operands.iter().copied()),
        false => printer.use_generic_form(),
    }
}

/// The types of the inputs, initial values, outputs and carries of a scan.
pub type ScanTypes = (Vec<Type>, Vec<Type>, Vec<Type>, Vec<Type>);

/// Reads the function type of a scan, which has a carry for each initial value.
pub fn parse_scan_types(
    parser: &mut OpParser<'_>,
    inputs: &[OperandRef],
    inits: &[OperandRef],
) -> Result<ScanTypes> {
    let (start, (operands, results)) = (parser.offset(), parser.functional_type()?);
    let outputs = results.len().checked_sub(inits.len());
    match (operands.split_at_checked(inputs.len()), outputs.map(|count| results.split_at(count))) {
        (Some((inputs, inits)), Some((outputs, carries))) => {
            Ok((inputs.to_vec(), inits.to_vec(), outputs.to_vec(), carries.to_vec()))
        }
        _ => Err(parser.error_at(
            start,
            "expected a type for each operand, and a result for each initial value",
        )),
    }
}

/// Prints the function type of a scan.
#[expect(clippy::too_many_arguments, reason = "the directive has them")]
pub fn print_scan_types(
    printer: &mut OpPrinter<'_>,
    op: Op,
    _: &[Value],
    _: &[Value],
    _: &[Type],
    inits: &[Type],
    _: &[Type],
    carries: &[Type],
) {
    match inits.len() == carries.len() {
        true => printer.op_type(op),
        false => printer.use_generic_form(),
    }
}
