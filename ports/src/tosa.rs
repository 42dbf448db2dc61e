//! MLIR's `tosa` dialect.

use ods_runtime::{
    Attr, DYNAMIC, Delimiter, DenseIntElementsAttr, Op, OpParser, OpPrinter, OpState,
    RankedTensorType, RegionStyle, Result, TokenKind, Type,
};

/// The attribute that holds the enum of the entry `key`.
fn enum_of(key: &str) -> Option<&'static str> {
    match key {
        "nan_mode" => Some("tosa.nan_mode"),
        "rounding_mode" => Some("tosa.rounding_mode"),
        "block_size" => Some("tosa.block_size"),
        "mode" => Some("tosa.resize_mode"),
        _ => None,
    }
}

/// Reads `{axis = 0 : i32, nan_mode = IGNORE}`, if it is there.
pub fn parse_dictionary(parser: &mut OpParser<'_>, state: &mut OpState) -> Result {
    if !parser.at(TokenKind::LBrace) {
        return Ok(());
    }
    let ctx = parser.context();
    parser.collect_delimited::<(), ()>(Delimiter::Brace, |parser| {
        let (start, key) = (parser.offset(), parser.keyword_or_string()?);
        if state.attr(ctx, &key).is_some() {
            return Err(
                parser.error_at(start, format!("duplicate key '{key}' in dictionary attribute"))
            );
        }
        let value = match parser.eat(TokenKind::Equal).then(|| enum_of(&key)) {
            None => Attr::UNIT,
            Some(Some(name)) if !parser.at_attr() => {
                let case = Attr::from_keyword(ctx, name, parser.peek().text);
                let case = case.ok_or_else(|| parser.expected(&format!("a case of `#{name}`")))?;
                parser.advance();
                case
            }
            Some(_) => parser.attr()?,
        };
        state.set_attr(ctx, &key, value);
        Ok(())
    })
}

/// Prints the op's attributes but the `elided` ones, if there are any.
pub fn print_dictionary(printer: &mut OpPrinter<'_>, op: Op, elided: &[&str]) {
    let ir = printer.ir();
    let discardable =
        op.discardable_attrs(ir).iter().map(|entry| (entry.name.as_str(ir), entry.value));
    let mut entries: Vec<_> = discardable.collect();
    for entry in op.inherent_attrs(ir).filter(|(key, _)| !elided.contains(key)) {
        entries.push(entry);
    }
    entries.sort_by_key(|&(key, _)| key);
    if entries.is_empty() {
        return;
    }
    printer.delimited(" {", "}", entries, |printer, (key, value)| {
        printer.keyword_or_string(key);
        printer.write(" = ");
        let info = enum_of(key).and_then(|name| ir.attr_named(name));
        match value.keyword(ir).filter(|_| info.is_some_and(|info| value.is_instance_of(ir, info)))
        {
            Some(keyword) => printer.write(&keyword),
            None => printer.attr(value),
        }
    });
}

/// Reads `: tensor<2x?xf32>`, or `= dense<..> : tensor<..>`: a variable's sizes, the type of its
/// elements, and its first value.
pub fn parse_variable_op_type_or_initial_value(
    parser: &mut OpParser<'_>,
) -> Result<(Attr, Attr, Option<Attr>)> {
    let (ctx, start) = (parser.context(), parser.offset());
    let value = parser.eat(TokenKind::Equal).then(|| parser.attr()).transpose()?;
    let ty = match value {
        Some(value) => value.ty(ctx),
        None => Some(parser.colon_type()?),
    };
    let tensor = ty.and_then(|ty| ty.cast::<RankedTensorType>(ctx));
    let tensor = tensor.ok_or_else(|| parser.error_at(start, "expected a ranked tensor"))?;
    let sizes: Vec<_> =
        tensor.shape(ctx).iter().map(|&size| if size == DYNAMIC { -1 } else { size }).collect();
    Ok((
        *DenseIntElementsAttr::tensor(ctx, Type::INDEX, &sizes),
        Attr::of_type(ctx, tensor.element_type(ctx)),
        value,
    ))
}

/// Prints a variable's first value, or else its type.
pub fn print_variable_op_type_or_initial_value(
    printer: &mut OpPrinter<'_>,
    _: Op,
    sizes: Attr,
    element: Attr,
    value: Option<Attr>,
) {
    let ctx = printer.context();
    let ty = sizes.cast::<DenseIntElementsAttr>(ctx).zip(element.as_type(ctx)).map(
        |(sizes, element)| {
            let sizes: Vec<_> =
                sizes.values(ctx).map(|size| if size == -1 { DYNAMIC } else { size }).collect();
            *RankedTensorType::new(ctx, &sizes, element)
        },
    );
    match (ty.filter(|ty| ty.verify(ctx).is_ok()), value) {
        (Some(ty), None) => {
            printer.write(": ");
            printer.ty(ty);
        }
        (Some(ty), Some(value)) if value.ty(ctx) == Some(ty) => {
            printer.write("= ");
            printer.attr(value);
        }
        _ => printer.use_generic_form(),
    }
}

/// `tosa.cond_if %c (%x = %a) : tensor<i1> (A) -> R { ^bb0(%x: A): .. } else { .. }`.
pub mod cond_if {
    use super::*;

    /// Reads what follows the op's name.
    pub fn parse(parser: &mut OpParser<'_>, state: &mut OpState) -> Result {
        let condition = parser.operand()?;
        let inputs = parser.at(TokenKind::LParen).then(|| parser.assignment_list()).transpose()?;
        let ty = parser.colon_type()?;
        state.operands.push(parser.resolve(condition, ty)?);
        if let Some((_, inputs)) = inputs {
            let (types, results) = parser.functional_type()?;
            state.operands.extend(parser.resolve_all(&inputs, &types)?);
            state.result_types = results;
        } else {
            state.result_types = parser.optional_arrow_type_list()?;
        }
        state.regions.push(parser.body(state)?);
        parser.expect_keyword("else")?;
        state.regions.push(parser.body(state)?);
        parser.attr_dict(state)
    }

    /// Prints what follows the op's name.
    pub fn print(op: Op, printer: &mut OpPrinter<'_>) {
        let ir = printer.ir();
        let (&[condition, ref inputs @ ..], &[then, otherwise]) = (op.operands(ir), op.regions(ir))
        else {
            return printer.use_generic_form();
        };
        if then.arguments(ir).len() != inputs.len() {
            return printer.use_generic_form();
        }
        printer.write(" ");
        printer.operand(condition);
        if !inputs.is_empty() {
            printer.write(" ");
            printer.assignment_list(then.arguments(ir), inputs);
        }
        printer.write(" : ");
        printer.value_type(condition);
        if inputs.is_empty() {
            printer.optional_arrow_type_list(op.result_types(ir));
        } else {
            printer.write(" ");
            printer.functional_type(ir.types_of(inputs), op.result_types(ir));
        }
        for (before, region) in [(" ", then), (" else ", otherwise)] {
            printer.write(before);
            printer.region(region, RegionStyle::DEFAULT);
        }
        printer.attr_dict(op, &[]);
    }
}

/// `tosa.while_loop (%x = %a) : (A) -> A { .. } do { ^bb0(%x: A): .. }`.
pub mod while_loop {
    use super::*;

    /// Reads what follows the op's name.
    pub fn parse(parser: &mut OpParser<'_>, state: &mut OpState) -> Result {
        let assigned =
            parser.at(TokenKind::LParen).then(|| parser.assignment_list()).transpose()?;
        let (mut arguments, initial) = assigned.unwrap_or_default();
        parser.expect(TokenKind::Colon)?;
        let (types, results) = parser.functional_type()?;
        state.operands = parser.resolve_assignments(&mut arguments, &initial, &types)?;
        state.result_types = results;
        state.regions.push(parser.region(&arguments)?);
        parser.expect_keyword("do")?;
        state.regions.push(parser.region(&[])?);
        parser.attr_dict_with_keyword(state)
    }

    /// Prints what follows the op's name.
    pub fn print(op: Op, printer: &mut OpPrinter<'_>) {
        let ir = printer.ir();
        let &[condition, body] = op.regions(ir) else { return printer.use_generic_form() };
        if !ir.types_of(condition.arguments(ir)).eq(op.operand_types(ir)) {
            return printer.use_generic_form();
        }
        if !op.operands(ir).is_empty() {
            printer.write(" ");
            printer.assignment_list(condition.arguments(ir), op.operands(ir));
        }
        printer.write(" : ");
        printer.op_type(op);
        printer.write(" ");
        printer.region(condition, RegionStyle::BODY);
        printer.write(" do ");
        printer.region(body, RegionStyle::DEFAULT);
        printer.attr_dict_with_keyword(op, &[]);
    }
}
