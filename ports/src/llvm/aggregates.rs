//! Indices into structs, arrays and vectors, and the types that follow from them.

use ods_runtime::{
    Attr, Context, Op, OpParser, OpPrinter, OperandRef, Result, Type, Value, VectorType,
};

/// What stands among the constant indices of a `getelementptr` for an operand.
const OPERAND: i32 = i32::MIN;

/// Reads `%i, 0, 1`.
pub fn parse_gep_indices(parser: &mut OpParser<'_>) -> Result<(Vec<OperandRef>, Attr)> {
    let mut operands = Vec::new();
    let mut index = |parser: &mut OpParser<'_>| {
        if parser.at_operand() {
            operands.push(parser.operand()?);
            return Ok(OPERAND);
        }
        let (start, constant) = (parser.offset(), parser.integer()?);
        if constant == OPERAND {
            Err(parser.error_at(start, "this index is too small"))
        } else {
            Ok(constant)
        }
    };
    let is_empty = parser.at(ods_runtime::TokenKind::RSquare);
    let constants = if is_empty { Vec::new() } else { parser.comma_separated(&mut index)? };
    Ok((operands, Attr::i32s(parser.context(), &constants)))
}

/// Prints `%i, 0, 1`.
pub fn print_gep_indices(printer: &mut OpPrinter<'_>, _: Op, operands: &[Value], constants: Attr) {
    let constants = constants.as_i32s(printer.context()).unwrap_or_default();
    if constants.iter().filter(|&&constant| constant == OPERAND).count() != operands.len() {
        return printer.use_generic_form();
    }
    let mut operands = operands.iter();
    printer.comma_separated(constants, |printer, &constant| {
        match (constant == OPERAND).then(|| operands.next()).flatten() {
            Some(&operand) => printer.operand(operand),
            None => printer.integer(constant),
        }
    });
}

/// The type of what stands at `position` in nested structs and arrays.
fn member_type(ctx: &Context, container: Type, position: Attr) -> Option<Type> {
    position.as_i64s(ctx)?.iter().try_fold(container, |ty, &index| {
        match ty.parameter::<Vec<Type>>(ctx, "body") {
            Some(members) => members.get(usize::try_from(index).ok()?).copied(),
            None if u64::try_from(index).ok()? < *ty.parameter(ctx, "num_elements")? => {
                ty.parameter(ctx, "element_type").copied()
            }
            None => None,
        }
    })
}

/// Reads nothing, and gives the type at `position` in `container`.
pub fn parse_insert_extract_value_element_type(
    parser: &mut OpParser<'_>,
    container: Type,
    position: Attr,
) -> Result<Type> {
    member_type(parser.context(), container, position)
        .ok_or_else(|| parser.error("the position is out of the bounds of the type"))
}

/// Prints nothing, if `member` is the type at `position`.
pub fn print_insert_extract_value_element_type(
    printer: &mut OpPrinter<'_>,
    _: Op,
    member: Type,
    container: Type,
    position: Attr,
) {
    if member_type(printer.context(), container, position) != Some(member) {
        printer.use_generic_form();
    }
}

/// The vector with one of the elements of `source` for each entry of `mask`.
fn shuffled(ctx: &Context, source: Type, mask: Attr) -> Option<Type> {
    let (source, length) = (source.cast::<VectorType>(ctx)?, mask.as_i32s(ctx)?.len() as i64);
    (length > 0).then(|| {
        *VectorType::scalable(ctx, &[length], source.element_type(ctx), &[source.is_scalable(ctx)])
    })
}

/// Reads nothing, and gives the type of a shuffle.
pub fn parse_shuffle_type(parser: &mut OpParser<'_>, source: Type, mask: Attr) -> Result<Type> {
    shuffled(parser.context(), source, mask)
        .ok_or_else(|| parser.error("expected a vector type, and a mask that is not empty"))
}

/// Prints nothing, if `result` is the type of the shuffle.
pub fn print_shuffle_type(
    printer: &mut OpPrinter<'_>,
    _: Op,
    source: Type,
    result: Type,
    mask: Attr,
) {
    if shuffled(printer.context(), source, mask) != Some(result) {
        printer.use_generic_form();
    }
}
