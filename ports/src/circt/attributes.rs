//! Parameters of modules, inner symbols, and the cases of enums.

use ods_runtime::{
    Attr, Delimiter, FlatSymbolRefAttr, NamedParameters, Op, OpParser, OpPrinter, OpState, Parser,
    Printer, Result, StringAttr, SymbolRefAttr, TextValue, TokenKind, Type,
};

use super::require;

/// Reads `"N": i32 = 4`, where the quotes and the value may be missing.
pub fn parse_declaration(parser: &mut Parser<'_>) -> Result<(StringAttr, Type, Option<Attr>)> {
    let name = StringAttr::new(parser.context(), &parser.keyword_or_string()?);
    let ty = parser.colon_type()?;
    Ok((name, ty, parser.eat(TokenKind::Equal).then(|| parse_as(parser, ty)).transpose()?))
}

/// Prints `"N": i32 = 4`.
pub fn print_declaration(
    printer: &mut Printer<'_>,
    name: StringAttr,
    ty: Type,
    value: Option<Attr>,
) {
    printer.attr_without_type(name);
    print_type_and_value(printer, ty, value);
}

fn print_type_and_value(printer: &mut Printer<'_>, ty: Type, value: Option<Attr>) {
    printer.write(": ");
    printer.ty(ty);
    if let Some(value) = value {
        printer.write(" = ");
        print_as(printer, value, ty);
    }
}

/// Reads a value that has the type `ty` unless it is a literal that shows its own.
fn parse_as(parser: &mut Parser<'_>, ty: Type) -> Result<Attr> {
    let start = parser.mark();
    parser.eat(TokenKind::Minus);
    parser.advance();
    let shows_type = parser.at(TokenKind::Colon);
    parser.reset(start);
    if shows_type { parser.attr() } else { parser.attr_of_type(ty) }
}

/// Prints a value that is read with the type `ty` unless it shows its own.
fn print_as(printer: &mut Printer<'_>, value: Attr, ty: Type) {
    match value.ty(printer.context()) == Some(ty) {
        true => printer.attr_without_type(value),
        false => printer.attr(value),
    }
}

/// Reads `<N: i32 = 4, M: i8>` if it comes next, and gives an array of declarations.
pub fn parse_parameters(parser: &mut OpParser<'_>) -> Result<Attr> {
    let ctx = parser.context();
    let declaration = |parser: &mut OpParser<'_>| {
        let (name, ty, value) = parse_declaration(parser)?;
        let parameters =
            NamedParameters::new().with("name", name).with("type_", ty).with("value", value);
        parameters.into_attr(ctx, "hw.param.decl")
    };
    let list = parser.at(TokenKind::Less).then(|| parser.delimited(Delimiter::Angle, declaration));
    Ok(Attr::array(ctx, &list.transpose()?.unwrap_or_default()))
}

/// Prints `<N: i32 = 4, M: i8>`, unless the array is empty.
pub fn print_parameters(printer: &mut OpPrinter<'_>, _: Op, list: Attr) {
    let ctx = printer.context();
    let parts = |declaration: &Attr| {
        let name = declaration.parameter::<StringAttr>(ctx, "name")?.as_str(ctx)?;
        Some((name, *declaration.parameter(ctx, "type_")?, *declaration.parameter(ctx, "value")?))
    };
    match list.as_array(ctx).and_then(|list| list.iter().map(parts).collect::<Option<Vec<_>>>()) {
        Some(list) if list.is_empty() => {}
        Some(list) => printer.delimited("<", ">", list, |printer, (name, ty, value)| {
            printer.keyword_or_string(name);
            print_type_and_value(printer, ty, value);
        }),
        None => printer.use_generic_form(),
    }
}

/// Reads `i8 = 4`.
pub fn parse_param_value(parser: &mut OpParser<'_>) -> Result<(Attr, Type)> {
    let ty = parser.ty()?;
    parser.expect(TokenKind::Equal)?;
    Ok((parse_as(parser, ty)?, ty))
}

/// Prints `i8 = 4`.
pub fn print_param_value(printer: &mut OpPrinter<'_>, _: Op, value: Attr, ty: Type) {
    printer.ty(ty);
    printer.write(" = ");
    print_as(printer, value, ty);
}

/// Reads `@name`, or `[<@name,1,private>, ..]` with a field and a visibility for each name.
pub fn parse_inner_symbols(
    parser: &mut Parser<'_>,
) -> Result<(Vec<String>, Vec<u64>, Vec<String>)> {
    if !parser.at(TokenKind::LSquare) {
        return Ok((vec![parser.symbol_name()?.into_owned()], vec![0], vec!["public".to_owned()]));
    }
    parser.collect_delimited(Delimiter::Square, |parser| {
        parser.enclosed(Delimiter::Angle, |parser| {
            let name = parser.symbol_name()?.into_owned();
            let field: u64 = parser.expect(TokenKind::Comma).and_then(|()| parser.integer())?;
            parser.expect(TokenKind::Comma)?;
            Ok((name, field, parser.keyword()?.to_owned()))
        })
    })
}

/// Prints inner symbols, as `@name` if there is only a public one for the whole.
pub fn print_inner_symbols(
    printer: &mut Printer<'_>,
    names: &[String],
    fields: &[u64],
    visibilities: &[String],
) {
    if let ([name], [0]) = (names, fields)
        && visibilities == ["public"]
    {
        return printer.symbol_name(name);
    }
    printer.delimited(
        "[",
        "]",
        names.iter().zip(fields).zip(visibilities),
        |printer, ((name, field), visibility)| {
            printer.write("<");
            printer.symbol_name(name);
            write!(printer, ",{field},{visibility}>");
        },
    );
}

/// A name that is written without quotes where it can be.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Word(pub String);

impl TextValue for Word {
    fn parse(parser: &mut Parser<'_>) -> Result<Self> {
        Ok(Self(parser.keyword_or_string()?.into_owned()))
    }

    fn print(&self, printer: &mut Printer<'_>) {
        printer.keyword_or_string(&self.0);
    }
}

/// Reads `A : !hw.enum<A, B>`.
pub fn parse_enum_field(parser: &mut OpParser<'_>) -> Result<(Attr, Type)> {
    let (field, ty) = (Word::parse(parser)?, parser.colon_type()?);
    let parameters = NamedParameters::new().with("field", field).with("type_", ty);
    Ok((parameters.into_attr(parser.context(), "hw.enum.field")?, ty))
}

/// Prints `A : !hw.enum<A, B>`.
pub fn print_enum_field(printer: &mut OpPrinter<'_>, _: Op, field: Attr, ty: Type) {
    let ctx = printer.context();
    require(printer, field.parameter(ctx, "type_") == Some(&ty));
    field.parameter::<Word>(ctx, "field").inspect(|word| word.print(printer));
    printer.write(" : ");
    printer.ty(ty);
}

/// `hw.hierpath private @name [@Top::@child, @Leaf]`.
pub mod path {
    use super::*;

    /// Reads what follows the op's name.
    pub fn parse(parser: &mut OpParser<'_>, state: &mut OpState) -> Result {
        parser.visibility(state);
        parser.defined_symbol(state)?;
        let ctx = parser.context();
        let steps = parser.delimited(Delimiter::Square, |parser| {
            let step: SymbolRefAttr = parser.attr_as()?;
            match step.is::<FlatSymbolRefAttr>(ctx) {
                true => Ok(*step),
                false => {
                    NamedParameters::new().with("path", step).into_attr(ctx, "hw.innerNameRef")
                }
            }
        })?;
        state.set_attr(ctx, "namepath", Attr::array(ctx, &steps));
        parser.attr_dict(state)
    }

    /// Prints what follows the op's name.
    pub fn print(op: Op, printer: &mut OpPrinter<'_>) {
        let ir = printer.ir();
        let steps =
            op.attr(ir, "namepath").and_then(|steps| steps.as_array(ir)).unwrap_or_default();
        require(printer, ods_runtime::stock::has_plain_visibility(op, ir));
        printer.visibility(op);
        printer.defined_symbol(op);
        printer.delimited(" [", "]", steps, |printer, &step| {
            let inner = step.parameter::<SymbolRefAttr>(ir, "path");
            require(printer, inner.is_none_or(|path| !path.is::<FlatSymbolRefAttr>(ir)));
            printer.attr(inner.map_or(step, |path| **path));
        });
        printer.attr_dict(op, &["sym_visibility", "sym_name", "namepath"]);
    }
}
