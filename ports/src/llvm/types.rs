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

/// The name of a struct, its members, and whether it is packed, opaque, or stands for the struct of
/// that name which encloses it.
type StructBody = (Option<String>, Vec<Type>, bool, bool, bool);

/// Reads `"name", packed (i8, i32)`, where name and `packed` may be missing, or `"name", opaque`.
/// Among the members of a struct, its name alone refers to it.
pub fn parse_struct_body(parser: &mut Parser<'_>) -> Result<StructBody> {
    let members = |parser: &mut Parser<'_>| {
        let is_packed = parser.eat_keyword("packed");
        let members =
            parser.enclosed(Delimiter::Paren, |parser| parse_short_types(parser, DIALECT));
        Ok((members?, is_packed))
    };
    if !parser.at(TokenKind::String) {
        return members(parser)
            .map(|(members, is_packed)| (None, members, is_packed, false, false));
    }
    let name = parser.string()?.into_owned();
    let mark = Attr::string(parser.context(), &name);
    if parser.is_inside(mark) {
        return Ok((Some(name), Vec::new(), false, false, true));
    }
    parser.expect_in(TokenKind::Comma, "after the name of a struct that does not enclose it")?;
    if parser.eat_keyword("opaque") {
        return Ok((Some(name), Vec::new(), false, true, false));
    }
    let (members, is_packed) = parser.inside(mark, members)?;
    Ok((Some(name), members, is_packed, false, false))
}

/// Prints the body of a struct.
pub fn print_struct_body(
    printer: &mut Printer<'_>,
    name: Option<&str>,
    members: &[Type],
    is_packed: bool,
    is_opaque: bool,
    is_enclosing: bool,
) {
    if let Some(name) = name {
        printer.string(name);
        if is_enclosing {
            return;
        }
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
