//! The `torch` dialect of torch-mlir.

use ods_runtime::constraints::is_spelled;
use ods_runtime::{
    Attr, Context, Delimiter, Ir, NamedParameters, Op, OpParser, OpPrinter, OperandRef, Parser,
    Printer, Result, TokenKind, Type, Types, Value,
};

/// The size of a dimension that is written `?`.
const UNKNOWN_SIZE: i64 = -1;

/// What is known of a tensor: its sizes, the type of its elements, and how it is sparse.
pub type TensorBody = (Option<Vec<i64>>, Option<Type>, Option<Attr>);

/// Reads `<[2,?],f32>`, `<*,unk>`, the same with a sparsity at the end, or nothing.
pub fn parse_tensor_body(parser: &mut Parser<'_>) -> Result<TensorBody> {
    if !parser.at(TokenKind::Less) {
        return Ok((None, None, None));
    }
    let size = |parser: &mut Parser<'_>| match parser.eat(TokenKind::Question) {
        true => Ok(UNKNOWN_SIZE),
        false if parser.at(TokenKind::Minus) => Err(parser.expected("a size or '?'")),
        false => parser.integer(),
    };
    parser.enclosed(Delimiter::Angle, |parser| {
        let sizes = (!parser.eat(TokenKind::Star))
            .then(|| parser.delimited(Delimiter::Square, size))
            .transpose()?;
        parser.expect(TokenKind::Comma)?;
        let element = (!parser.eat_keyword("unk")).then(|| parser.ty()).transpose()?;
        Ok((sizes, element, parser.eat(TokenKind::Comma).then(|| parser.attr()).transpose()?))
    })
}

/// Prints what is known of a tensor, if anything is.
pub fn print_tensor_body(
    printer: &mut Printer<'_>,
    sizes: Option<&[i64]>,
    element: Option<Type>,
    sparsity: Option<Attr>,
) {
    match sizes {
        None if element.is_none() && sparsity.is_none() => return,
        None => printer.write("<*,"),
        Some(sizes) => {
            printer.write("<[");
            printer.separated(",", sizes, |printer, &size| match size {
                UNKNOWN_SIZE => printer.write("?"),
                _ => printer.integer(size),
            });
            printer.write("],");
        }
    }
    match element {
        Some(element) => printer.ty(element),
        None => printer.write("unk"),
    }
    if let Some(sparsity) = sparsity {
        printer.write(",");
        printer.attr(sparsity);
    }
    printer.write(">");
}

/// Reads `[@slot(%value : type) ..]`.
pub fn parse_slots(parser: &mut OpParser<'_>) -> Result<(Attr, Vec<OperandRef>, Vec<Type>)> {
    let (mut names, mut values, mut types) = (Vec::new(), Vec::new(), Vec::new());
    parser.expect(TokenKind::LSquare)?;
    while !parser.eat(TokenKind::RSquare) {
        names.push(Attr::symbol(parser.context(), &parser.symbol_name()?));
        parser.expect(TokenKind::LParen)?;
        values.push(parser.operand()?);
        types.push(parser.colon_type()?);
        parser.expect(TokenKind::RParen)?;
    }
    Ok((Attr::array(parser.context(), &names), values, types))
}

/// Prints each slot and its value on a line.
pub fn print_slots(printer: &mut OpPrinter<'_>, _: Op, names: Attr, values: &[Value], _: &[Type]) {
    let ctx = printer.context();
    let names = names.as_array(ctx).unwrap_or_default();
    if names.len() != values.len() || names.iter().any(|name| name.as_symbol(ctx).is_none()) {
        return printer.use_generic_form();
    }
    printer.write("[");
    for (&name, &value) in names.iter().zip(values) {
        printer.newline();
        printer.write("  ");
        printer.attr(name);
        printer.write("(");
        printer.operand(value);
        printer.write(" : ");
        printer.value_type(value);
        printer.write(")");
    }
    printer.newline();
    printer.write("]");
}

/// Calls a constant after its value: `%int3`, `%true`, `%none`.
pub fn name_constant(op: Op, ir: &Ir, name: &mut dyn FnMut(Value, &str)) {
    let kind = op.name(ir).rsplit('.').next().unwrap_or_default();
    let value = op.attr(ir, "value").map(|value| value.display(ir)).unwrap_or_default();
    let number = value.split(' ').next().unwrap_or_default().replace('+', "");
    let text = match kind {
        "bool" => number,
        "int" | "float" => format!("{kind}{number}"),
        _ => kind.to_owned(),
    };
    op.results(ir).iter().for_each(|&result| name(result, &text));
}

fn tensor(ctx: &Context, name: &str, (sizes, element, sparsity): TensorBody) -> Result<Type> {
    let given =
        NamedParameters::new().with("optional_sizes", sizes).with("optional_dtype", element);
    given.with("optional_sparsity", sparsity).into_type(ctx, name)
}

/// The tensor type `!name` that knows what `ty` does.
pub fn tensor_like(ty: Type, ctx: &Context, name: &str) -> Option<Type> {
    let sizes = ty.parameter::<Option<Vec<i64>>>(ctx, "optional_sizes")?.clone();
    tensor(
        ctx,
        name,
        (sizes, *ty.parameter(ctx, "optional_dtype")?, *ty.parameter(ctx, "optional_sparsity")?),
    )
    .ok()
}

fn infer_literal(op: Op, ir: &Ir, name: &str) -> Result<Types> {
    let ty = op.type_of_property(ir, 0)?;
    Ok(Types::from_elem(
        tensor(ir, name, (ty.shape(ir).map(<[i64]>::to_vec), ty.element_type(ir), None))?,
        1,
    ))
}

/// The `!torch.tensor` for the op's elements.
pub fn infer_tensor(op: Op, ir: &Ir) -> Result<Types> {
    infer_literal(op, ir, "torch.tensor")
}

/// The `!torch.vtensor` for the op's elements.
pub fn infer_value_tensor(op: Op, ir: &Ir) -> Result<Types> {
    infer_literal(op, ir, "torch.vtensor")
}

/// Whether `ty` is a tensor, with value semantics or without.
pub fn is_tensor(ty: Type, ctx: &Context) -> bool {
    ["tensor", "vtensor"].iter().any(|mnemonic| is_spelled(ty, ctx, "torch", mnemonic))
}

/// Whether every value of `ty` is one of `of`.
pub fn is_subtype(ty: Type, of: Type, ctx: &Context) -> bool {
    let is = |ty, mnemonic| is_spelled(ty, ctx, "torch", mnemonic);
    let members = |ty: Type, mnemonic| {
        ty.parameter::<Vec<Type>>(ctx, "contained_types").filter(|_| is(ty, mnemonic))
    };
    if ty == of || is(of, "any") {
        true
    } else if let Some(choices) = members(ty, "union") {
        choices.iter().all(|&choice| is_subtype(choice, of, ctx))
    } else if let Some(choices) = members(of, "union") {
        choices.iter().any(|&choice| is_subtype(ty, choice, ctx))
    } else if let Some(&inner) = of.parameter(ctx, "contained_type").filter(|_| is(of, "optional"))
    {
        is(ty, "none") || is_subtype(ty, inner, ctx)
    } else if let Some((own, others)) = members(ty, "tuple").zip(members(of, "tuple")) {
        own.len() == others.len()
            && own.iter().zip(others).all(|(&own, &other)| is_subtype(own, other, ctx))
    } else if is_tensor(of, ctx)
        && ty.info(ctx).map(|info| info.mnemonic) == of.info(ctx).map(|info| info.mnemonic)
    {
        // A tensor of which nothing is known may be any.
        of.parameter(ctx, "optional_sizes") == Some(&None::<Vec<i64>>)
            && of.parameter(ctx, "optional_dtype") == Some(&None::<Type>)
    } else {
        is(of, "number") && (is(ty, "int") || is(ty, "float"))
    }
}
