//! The types of ops on arrays and bits, of which the text shows only some.

use ods_runtime::{
    Context, Error, Ir, Op, OpParser, OpPrinter, OperandRef, Result, TokenKind, Type, Types, Value,
};

use super::require;
use super::types::{MAX_WIDTH, array, array_parts, index_type, total_width};

/// Reads the type of each of `inputs`, and then `-> type` if the result is an alias of their array.
pub fn parse_array_of(
    parser: &mut OpParser<'_>,
    inputs: &[OperandRef],
) -> Result<(Vec<Type>, Type)> {
    let element = parser.ty()?;
    let result = match parser.eat(TokenKind::Arrow) {
        true => parser.ty()?,
        false => array(parser.context(), inputs.len(), element)?,
    };
    Ok((vec![element; inputs.len()], result))
}

/// Prints the type of the elements, and that of the result unless it is their array.
pub fn print_array_of(
    printer: &mut OpPrinter<'_>,
    _: Op,
    _: &[Value],
    inputs: &[Type],
    result: Type,
) {
    let Some(&element) = inputs.first().filter(|&first| inputs.iter().all(|ty| ty == first)) else {
        return printer.use_generic_form();
    };
    printer.ty(element);
    if array(printer.context(), inputs.len(), element).ok() != Some(result) {
        printer.write(" -> ");
        printer.ty(result);
    }
}

fn joined(ctx: &Context, arrays: &[Type]) -> Option<Type> {
    let (_, element) = array_parts(ctx, *arrays.first()?)?;
    let size = arrays.iter().try_fold(0_usize, |sum, &ty| {
        let (size, _) = array_parts(ctx, ty).filter(|&(_, own)| own == element)?;
        sum.checked_add(size).filter(|&sum| i64::try_from(sum).is_ok())
    })?;
    array(ctx, size, element).ok()
}

/// Reads the types of arrays, and gives them with that of their concatenation.
pub fn parse_array_concat_types(parser: &mut OpParser<'_>) -> Result<(Vec<Type>, Type)> {
    let (start, arrays) = (parser.offset(), parser.comma_separated(|parser| parser.type_in("hw"))?);
    let result = joined(parser.context(), &arrays);
    Ok((
        arrays,
        result.ok_or_else(|| parser.error_at(start, "expected arrays of one element type"))?,
    ))
}

/// Prints the types of `arrays`, if `result` is their concatenation.
pub fn print_array_concat_types(printer: &mut OpPrinter<'_>, _: Op, arrays: &[Type], result: Type) {
    require(printer, joined(printer.context(), arrays) == Some(result));
    printer.types(arrays.iter().copied());
}

fn index_into(ctx: &Context, array: Type) -> Option<Type> {
    Some(index_type(ctx, array_parts(ctx, array)?.0))
}

/// Reads the type of an array, and gives it with that of an index into it.
pub fn parse_slice_types(parser: &mut OpParser<'_>) -> Result<(Type, Type)> {
    let (start, array) = (parser.offset(), parser.ty()?);
    let index = index_into(parser.context(), array);
    Ok((array, index.ok_or_else(|| parser.error_at(start, "expected an array type"))?))
}

/// Prints the type of `array`, if `index` is that of its indices.
pub fn print_slice_types(printer: &mut OpPrinter<'_>, _: Op, array: Type, index: Type) {
    require(printer, index_into(printer.context(), array) == Some(index));
    printer.ty(array);
}

/// The integer that has the bits of all operands.
pub fn concatenation(op: Op, ir: &Ir) -> Result<Types> {
    let width = op.operand_types(ir).try_fold(0, |sum, ty| total_width(ir, ty)?.checked_add(sum));
    match width.filter(|&width| width <= MAX_WIDTH) {
        Some(width) => Ok(Types::from_iter([Type::integer(ir, width)])),
        None => Err(Error::new("has operands whose widths add up to no integer type")),
    }
}
