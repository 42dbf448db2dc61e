//! Registers, queues and memories.

use ods_runtime::stock::{printed_result_name, result_name};
use ods_runtime::{
    Attr, Context, IntegerAttr, NamedParameters, Op, OpParser, OpPrinter, OpState, OperandRef,
    Result, TokenKind, Type, Value,
};

use super::types::{index_type, total_width, without_alias};
use super::{print_up_to_type, require};

fn held(ctx: &Context, ty: Type, is_immutable: bool) -> Result<Type> {
    match is_immutable {
        true => NamedParameters::new().with("inner_type", ty).into_type(ctx, "seq.immutable"),
        false => Ok(ty),
    }
}

/// Reads nothing. An `operand` that is there has the type `ty`, or holds that if it `is_immutable`.
pub fn parse_type_if_present(
    parser: &mut OpParser<'_>,
    ty: Type,
    operand: Option<OperandRef>,
    is_immutable: bool,
) -> Result<Option<Type>> {
    operand.map(|_| held(parser.context(), ty, is_immutable)).transpose()
}

/// Prints nothing, if the operand's `own` type follows from `ty`.
pub fn print_type_if_present(
    printer: &mut OpPrinter<'_>,
    _: Op,
    ty: Type,
    _: Option<Value>,
    own: Option<Type>,
    is_immutable: bool,
) {
    require(printer, own.is_none() || own == held(printer.context(), ty, is_immutable).ok());
}

/// Reads `keyword 3` if it comes next. Gives the number, and the type of the flag that it brings.
pub fn parse_threshold(
    parser: &mut OpParser<'_>,
    keyword: &str,
) -> Result<(Option<Attr>, Option<Type>)> {
    let threshold =
        parser.eat_keyword(keyword).then(|| parser.attr_of_type(Type::I64)).transpose()?;
    Ok((threshold, threshold.map(|_| Type::I1)))
}

/// Prints ` keyword 3`, if there is a threshold.
pub fn print_threshold(
    printer: &mut OpPrinter<'_>,
    _: Op,
    threshold: Option<Attr>,
    flag: Option<Type>,
    keyword: &str,
) {
    require(printer, threshold.is_some() == flag.is_some());
    if let Some(threshold) = threshold {
        write!(printer, " {keyword} ");
        printer.attr_without_type(threshold);
    }
}

fn address_types(ctx: &Context, memory: Type) -> Option<Vec<Type>> {
    let sizes = memory.parameter::<Vec<i64>>(ctx, "shape")?.iter();
    sizes.map(|&size| Some(index_type(ctx, size.try_into().ok()?))).collect()
}

/// Reads nothing, and gives the type of an index for each dimension of `memory`.
pub fn parse_address_types(parser: &mut OpParser<'_>, memory: Type) -> Result<Vec<Type>> {
    address_types(parser.context(), memory)
        .ok_or_else(|| parser.error("expected the type of a memory before this"))
}

/// Prints nothing, if `types` are those of the indices of `memory`.
pub fn print_address_types(printer: &mut OpPrinter<'_>, _: Op, memory: Type, types: &[Type]) {
    require(printer, address_types(printer.context(), memory).is_some_and(|own| own == types));
}

/// `seq.firreg %next clock %clock sym @name reset async %reset, %value preset 1 : i8`.
pub mod register {
    use super::*;

    /// Reads what follows the op's name.
    pub fn parse(parser: &mut OpParser<'_>, state: &mut OpState) -> Result {
        let (ctx, next) = (parser.context(), parser.operand()?);
        parser.expect_keyword("clock")?;
        let clock = parser.operand()?;
        if let Some(symbol) = ctx.attr_named("hw.innerSym").filter(|_| parser.eat_keyword("sym")) {
            state.set_attr(ctx, "inner_sym", parser.stripped_attr(symbol)?);
        }
        let mut reset = None;
        if parser.eat_keyword("reset") {
            match parser.eat_keyword("async") {
                true => state.set_attr(ctx, "isAsync", Attr::UNIT),
                false => parser.expect_keyword("sync")?,
            }
            let signal = parser.operand()?;
            parser.expect(TokenKind::Comma)?;
            reset = Some([signal, parser.operand()?]);
        }
        let start = parser.offset();
        let preset = parser.eat_keyword("preset").then(|| parser.wide_integer()).transpose()?;
        parser.attr_dict(state)?;
        let ty = parser.colon_type()?;
        if let Some(preset) = preset {
            let fits = |&width: &u32| {
                let cut = preset.resize_signed(width);
                [cut.signed(), cut.unsigned()].contains(&preset.signed())
            };
            let width = total_width(ctx, ty).filter(fits);
            let width = width
                .ok_or_else(|| parser.error_at(start, "the preset does not fit the register"))?;
            let preset = IntegerAttr::from_value(
                ctx,
                Type::integer(ctx, width),
                preset.resize_signed(width),
            );
            state.set_attr(ctx, "preset", *preset);
        }
        if state.attr(ctx, "name").is_none() {
            state.set_attr(ctx, "name", Attr::string(ctx, result_name(parser.result_name())));
        }
        let clock_type = parser.locate(start, Type::parse(ctx, "!seq.clock"))?;
        state.operands = parser.resolve_all(&[next, clock], &[ty, clock_type])?;
        if let Some(reset) = reset {
            state.operands.extend(parser.resolve_all(&reset, &[Type::I1, ty])?);
        }
        state.result_types.push(ty);
        Ok(())
    }

    /// Prints what follows the op's name.
    pub fn print(op: Op, printer: &mut OpPrinter<'_>) {
        let (ir, operands) = (printer.ir(), op.operands(printer.ir()));
        let (ty, mut elided) = (op.result(ir, 0).ty(ir), vec!["inner_sym", "preset"]);
        printer.write(" ");
        require(printer, operands[0].ty(ir) == ty);
        printer.operand(operands[0]);
        printer.write(" clock ");
        printer.operand(operands[1]);
        require(printer, without_alias(operands[1].ty(ir), ir) == operands[1].ty(ir));
        if let Some(symbol) = op.attr(ir, "inner_sym") {
            printer.write(" sym ");
            printer.stripped_attr(symbol);
        }
        if let [_, _, _, value] = *operands {
            require(printer, value.ty(ir) == ty);
            printer.write(if op.attr(ir, "isAsync").is_some() {
                " reset async "
            } else {
                " reset sync "
            });
            printer.operands(&operands[2..]);
            elided.push("isAsync");
        }
        if let Some(preset) =
            op.attr(ir, "preset").and_then(|preset| preset.cast::<IntegerAttr>(ir))
        {
            let width = total_width(ir, ty);
            require(printer, width.map(|width| Type::integer(ir, width)) == Some(preset.ty(ir)));
            write!(printer, " preset {}", preset.int_value(ir).unsigned());
        }
        if op.attr(ir, "name").and_then(|name| name.as_str(ir))
            == Some(printed_result_name(printer, op))
        {
            elided.push("name");
        }
        print_up_to_type(printer, op, &elided);
        printer.ty(ty);
    }
}
