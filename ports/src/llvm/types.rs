//! The bodies of types, and the type of a global.

use ods_runtime::stock::{parse_short_types, print_short_types};
use ods_runtime::{
    Attr, Context, Delimiter, NamedParameters, Op, OpParser, OpPrinter, Parser, Printer, Result,
    StringAttr, TokenKind, Type,
};

const DIALECT: &str = "llvm";

/// Reads `i32, ptr, ...)`: the parameters of a function type, whether it is variadic, and the bracket.
pub fn parse_function_types(parser: &mut Parser<'_>) -> Result<(Vec<Type>, bool)> {
    let (mut types, mut is_variadic) = (Vec::new(), false);
    let mut goes_on = !parser.at(TokenKind::RParen);
    while goes_on {
        is_variadic = parser.eat(TokenKind::Ellipsis);
        types.extend((!is_variadic).then(|| parser.type_in(DIALECT)).transpose()?);
        goes_on = !is_variadic && parser.eat(TokenKind::Comma);
    }
    parser.expect(TokenKind::RParen)?;
    Ok((types, is_variadic))
}

/// Prints the parameters of a function type, and the bracket.
pub fn print_function_types(printer: &mut Printer<'_>, types: &[Type], is_variadic: bool) {
    print_short_types(printer, types, DIALECT);
    printer.write(match (is_variadic, types) {
        (false, _) => ")",
        (true, []) => "...)",
        (true, _) => ", ...)",
    });
}

/// Reads `i32, f32, 1, 2`: the types and then the numbers of a target's type.
pub fn parse_ext_type_params(parser: &mut Parser<'_>) -> Result<(Vec<Type>, Vec<u32>)> {
    let (mut types, mut numbers) = (Vec::new(), Vec::new());
    parser.collect_separated::<(), ()>(|parser| {
        match numbers.is_empty() && !parser.at_number() {
            true => types.push(parser.type_in(DIALECT)?),
            false => numbers.push(parser.integer()?),
        }
        Ok(())
    })?;
    Ok((types, numbers))
}

/// Prints the types and then the numbers of a target's type.
pub fn print_ext_type_params(printer: &mut Printer<'_>, types: &[Type], numbers: &[u32]) {
    printer.types(types.iter().copied());
    printer.write(if types.is_empty() || numbers.is_empty() { "" } else { ", " });
    printer.comma_separated(numbers, |printer, &number| printer.integer(number));
}

/// Reads `"name", packed (i8, i32)`, where name and `packed` may be missing, or `"name", opaque`.
/// It gives the name, the members, whether they are packed, and whether the struct is opaque.
pub fn parse_struct_body(
    parser: &mut Parser<'_>,
) -> Result<(Option<String>, Vec<Type>, bool, bool)> {
    let name = parser.at(TokenKind::String).then(|| parser.string()).transpose()?.map(String::from);
    if name.is_some() {
        parser.expect(TokenKind::Comma)?;
        if parser.eat_keyword("opaque") {
            return Ok((name, Vec::new(), false, true));
        }
    }
    let is_packed = parser.eat_keyword("packed");
    Ok((
        name,
        parser.enclosed(Delimiter::Paren, |parser| parse_short_types(parser, DIALECT))?,
        is_packed,
        false,
    ))
}

/// Prints the body of a struct.
pub fn print_struct_body(
    printer: &mut Printer<'_>,
    name: Option<&str>,
    members: &[Type],
    is_packed: bool,
    is_opaque: bool,
) {
    if let Some(name) = name {
        printer.string(name);
        printer.write(", ");
        if is_opaque {
            return printer.write("opaque");
        }
    }
    printer.write(if is_packed { "packed (" } else { "(" });
    print_short_types(printer, members, DIALECT);
    printer.write(")");
}

/// The struct of `members` that has no name.
pub fn literal_struct(ctx: &Context, members: Vec<Type>) -> Result<Type> {
    NamedParameters::new().with("body", members).into_type(ctx, "llvm.struct")
}

/// The array of bytes that `value` fills, if it is a string.
fn type_of_string(ctx: &Context, value: Option<Attr>) -> Option<Type> {
    let length = value?.cast::<StringAttr>(ctx)?.bytes(ctx).len() as u64;
    NamedParameters::new()
        .with("element_type", Type::I8)
        .with("num_elements", length)
        .into_type(ctx, "llvm.array")
        .ok()
}

/// Reads `: type`, which a global with a string for its `value` need not have.
pub fn parse_global_type(parser: &mut OpParser<'_>, value: Option<Attr>) -> Result<Attr> {
    let ctx = parser.context();
    let implied = type_of_string(ctx, value).filter(|_| !parser.at(TokenKind::Colon));
    Ok(Attr::of_type(ctx, implied.map_or_else(|| parser.colon_type(), Ok)?))
}

/// Prints ` : type`, unless that follows from the `value`.
pub fn print_global_type(printer: &mut OpPrinter<'_>, _: Op, ty: Attr, value: Option<Attr>) {
    let ctx = printer.context();
    if let Some(ty) = ty.as_type(ctx).filter(|&ty| Some(ty) != type_of_string(ctx, value)) {
        printer.write(" : ");
        printer.ty(ty);
    }
}
