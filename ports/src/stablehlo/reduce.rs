//! `stablehlo.reduce(%a init: %zero) applies stablehlo.add across dimensions = [1] : ..`, or the
//! same with `reducer(%x: t, %y: t) { .. }` at its end in place of `applies`.

use ods_runtime::stock::{parse_dimensions, print_dimensions};
use ods_runtime::{
    Attr, Builder, Context, Delimiter, Ir, Location, Op, OpName, OpParser, OpPrinter, OpState,
    RankedTensorType, Region, RegionStyle, Result, TokenKind, Traits, Type,
};

const DIMENSIONS: &str = "dimensions";
const RETURN: &str = "stablehlo.return";

/// Reads what follows the op's name.
pub fn parse(parser: &mut OpParser<'_>, state: &mut OpState) -> Result {
    let pairs = parser.comma_separated(|parser| {
        parser.enclosed(Delimiter::Paren, |parser| {
            let input = parser.operand()?;
            parser.expect_keyword("init")?;
            parser.expect(TokenKind::Colon)?;
            Ok((input, parser.operand()?))
        })
    })?;
    let applied = parser.eat_keyword("applies").then(|| parser.custom_op_name()).transpose()?;
    parser.expect_keyword("across")?;
    super::expect_key(parser, DIMENSIONS)?;
    let dimensions = Attr::i64s(parser.context(), &parse_dimensions(parser)?);
    state.set_attr(parser.context(), DIMENSIONS, dimensions);
    parser.attr_dict(state)?;
    parser.expect(TokenKind::Colon)?;
    let (types, results) = parser.functional_type()?;
    state.operands = parser.resolve_all(&firsts_then_seconds(pairs), &types)?;
    state.result_types = results;
    let body = match applied {
        Some(name) if types.len() == 2 => {
            let scalar = scalar_of(parser.context(), types[0]);
            body_applying(parser.ir_mut(), name, scalar, state.location)?
        }
        Some(_) => return Err(parser.error("a reduction with `applies` has one input")),
        None => parse_reducer(parser)?,
    };
    state.regions.push(body);
    Ok(())
}

fn firsts_then_seconds<T>(pairs: Vec<(T, T)>) -> Vec<T> {
    let (mut firsts, seconds): (Vec<_>, Vec<_>) = pairs.into_iter().unzip();
    firsts.extend(seconds);
    firsts
}

fn scalar_of(ctx: &Context, tensor: Type) -> Type {
    *RankedTensorType::new(ctx, &[], tensor.element_or_self(ctx))
}

fn parse_reducer(parser: &mut OpParser<'_>) -> Result<Region> {
    parser.expect_keyword("reducer")?;
    let mut pairs = Vec::new();
    while parser.at(TokenKind::LParen) {
        pairs.push(parser.enclosed(Delimiter::Paren, |parser| {
            let first = parser.argument()?;
            parser.expect(TokenKind::Comma)?;
            Ok((first, parser.argument()?))
        })?);
    }
    parser.region(&firsts_then_seconds(pairs))
}

/// A region that returns the op `name` of its two arguments.
fn body_applying(ir: &mut Ir, name: OpName, scalar: Type, location: Location) -> Result<Region> {
    let (region, mut builder) = (ir.create_region(), Builder::new(ir));
    builder.use_location(location);
    let block = builder.add_block(region, &[scalar; 2]);
    builder.move_to(ods_runtime::InsertPoint::End(block));
    let mut applied = OpState::new(name, location);
    applied.operands = block.arguments(&builder).into();
    applied.result_types.push(scalar);
    let applied = builder.create(applied)?;
    let mut end = OpState::new(OpName::new(&builder, RETURN)?, location);
    end.operands = applied.results(&builder).into();
    builder.create(end)?;
    Ok(region)
}

/// The op that `applies` would name, if `body` is just what that stands for.
fn applied_in(body: Region, scalar: Type, ir: &Ir) -> Option<Op> {
    let mut ops = body.ops(ir);
    let (applied, end, None) = (ops.next()?, ops.next()?, ops.next()) else { return None };
    let is_bare = |op: Op| {
        op.inherent_attrs(ir).next().is_none()
            && op.discardable_attrs(ir).is_empty()
            && op.regions(ir).is_empty()
    };
    let is_plain = applied.dialect_name(ir) == "stablehlo"
        && applied.has_trait(ir, Traits::COMMUTATIVE)
        && applied.operands(ir) == body.arguments(ir)
        && applied.operand_types(ir).eq([scalar; 2])
        && applied.result_types(ir).eq([scalar])
        && end.name(ir) == RETURN
        && end.operands(ir) == applied.results(ir);
    (is_plain && is_bare(applied) && is_bare(end)).then_some(applied)
}

/// Prints what follows the op's name.
pub fn print(op: Op, printer: &mut OpPrinter<'_>) {
    let ir = printer.ir();
    let (operands, body) = (op.operands(ir), op.region(ir, 0));
    let (count, arguments) = (operands.len() / 2, body.arguments(ir));
    let dimensions = op.attr(ir, DIMENSIONS).and_then(|list| list.as_i64s(ir));
    let Some(dimensions) = dimensions.filter(|_| count > 0 && arguments.len() == operands.len())
    else {
        return printer.use_generic_form();
    };
    printer.comma_separated(0..count, |printer, index| {
        printer.write("(");
        printer.operand(operands[index]);
        printer.write(" init: ");
        printer.operand(operands[count + index]);
        printer.write(")");
    });
    let applied = applied_in(body, scalar_of(ir, operands[0].ty(ir)), ir);
    if let Some(applied) = applied {
        write!(printer, " applies {}", applied.name(ir));
    }
    printer.write(" across dimensions = ");
    print_dimensions(printer, dimensions);
    printer.attr_dict(op, &[DIMENSIONS]);
    printer.write(" : ");
    printer.op_type(op);
    if applied.is_none() {
        printer.newline();
        printer.write(" reducer");
        for index in 0..count {
            let pair = [arguments[index], arguments[count + index]];
            printer.delimited("(", ") ", pair, |printer, argument| printer.argument(argument));
        }
        printer.write(" ");
        printer.region(body, RegionStyle::BODY);
    }
}
