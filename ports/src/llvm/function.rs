//! `llvm.func internal fastcc @f(%a: i32, ...) -> i32 vscale_range(1, 2) comdat(@c::@s) { .. }`.

use ods_runtime::constraints::is_spelled;
use ods_runtime::{
    Attr, Context, Delimiter, IntegerAttr, NamedParameters, Op, OpParser, OpPrinter, OpState,
    OpaqueType, Result, TokenKind, Type,
};

use super::keywords::{UNNAMED_ADDR, VISIBILITY, parse_keyword, print_keyword};

/// The attributes that have places of their own in the text, besides those of any function.
const SHOWN: [&str; 6] =
    ["linkage", "visibility_", "unnamed_addr", "CConv", "vscale_range", "comdat"];
const RANGE: [&str; 2] = ["min_range", "max_range"];

/// Reads what follows the op's name.
pub fn parse(parser: &mut OpParser<'_>, state: &mut OpState) -> Result {
    let ctx = parser.context();
    state.set_attr(ctx, "linkage", parse_keyword(parser, "llvm.linkage", "external", false)?);
    state.set_attr(ctx, "visibility_", VISIBILITY.parse(parser));
    state.set_attr(ctx, "unnamed_addr", UNNAMED_ADDR.parse(parser));
    state.set_attr(ctx, "CConv", parse_keyword(parser, "llvm.cconv", "ccc", false)?);
    parser.defined_symbol(state)?;
    let (start, signature) = (parser.offset(), parser.variadic_signature()?);
    let result = match signature.results[..] {
        [] => *OpaqueType::new(ctx, "llvm", "void"),
        [only] => only,
        _ => {
            return Err(parser.error_at(
                start,
                "failed to construct function type: expected zero or one function result",
            ));
        }
    };
    let ty = NamedParameters::new()
        .with("return_type", result)
        .with("params", signature.inputs.to_vec());
    let ty = parser
        .locate(start, ty.with("var_arg", signature.is_variadic).into_type(ctx, "llvm.func"))?;
    signature.add_to(state, ctx);
    state.set_attr(ctx, "function_type", Attr::of_type(ctx, ty));
    if parser.eat_keyword("vscale_range") {
        parser.expect(TokenKind::LParen)?;
        let mut range = NamedParameters::new();
        for (name, end) in RANGE.into_iter().zip([TokenKind::Comma, TokenKind::RParen]) {
            range =
                range.with(name, IntegerAttr::new(ctx, Type::I32, parser.integer::<i32>()?.into()));
            parser.expect(end)?;
        }
        state.set_attr(ctx, "vscale_range", range.into_attr(ctx, "llvm.vscale_range")?);
    }
    if parser.eat_keyword("comdat") {
        state.set_attr(ctx, "comdat", parser.enclosed(Delimiter::Paren, |parser| parser.attr())?);
    }
    parser.attr_dict_with_keyword(state)?;
    state.regions.push(parser.function_body(&signature.arguments)?);
    Ok(())
}

/// The parameters of a function type, its result unless that is `void`, and whether it is variadic.
fn parts(ctx: &Context, ty: Type) -> Option<(&[Type], Option<Type>, bool)> {
    let result =
        Some(*ty.parameter(ctx, "return_type")?).filter(|&ty| !is_spelled(ty, ctx, "llvm", "void"));
    Some((ty.parameter::<Vec<Type>>(ctx, "params")?, result, *ty.parameter(ctx, "var_arg")?))
}

/// Prints what follows the op's name.
pub fn print(op: Op, printer: &mut OpPrinter<'_>) {
    let (ir, body) = (printer.ir(), op.region(printer.ir(), 0));
    let parts = op.attr(ir, "function_type").and_then(|ty| parts(ir, ty.as_type(ir)?));
    let fits = |inputs: &[Type]| {
        body.is_empty(ir) || ir.types_of(body.arguments(ir)).eq(inputs.iter().copied())
    };
    let Some((inputs, result, is_variadic)) = parts.filter(|parts| fits(parts.0)) else {
        return printer.use_generic_form();
    };
    let [linkage, visibility, unnamed_addr, convention, range, comdat] =
        SHOWN.map(|name| op.attr(ir, name));
    print_keyword(printer, op, linkage, "llvm.linkage", "external", false);
    VISIBILITY.print(printer, visibility);
    UNNAMED_ADDR.print(printer, unnamed_addr);
    print_keyword(printer, op, convention, "llvm.cconv", "ccc", false);
    printer.defined_symbol(op);
    printer.signature_of(op, inputs, result.as_slice(), is_variadic);
    if let Some(range) = range {
        match RANGE.map(|name| {
            range.parameter::<IntegerAttr>(ir, name).filter(|bound| bound.ty(ir) == Type::I32)
        }) {
            [Some(least), Some(most)] => {
                write!(printer, " vscale_range({}, {})", least.value(ir), most.value(ir))
            }
            _ => return printer.use_generic_form(),
        }
    }
    if let Some(comdat) = comdat {
        printer.delimited(" comdat(", ")", [comdat], |printer, comdat| printer.attr(comdat));
    }
    printer.function_attributes(op, &SHOWN);
    printer.function_body(op);
}
