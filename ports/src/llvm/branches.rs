//! Lists of destinations, and the clauses of a landing pad.

use ods_runtime::constraints::is_spelled;
use ods_runtime::{
    Attr, Block, Delimiter, DenseElementsAttr, DenseIntElementsAttr, IntegerAttr, Op, OpParser,
    OpPrinter, OperandRef, Result, TokenKind, Type, Value, VectorType,
};

/// Several lists of operands, and their types.
#[derive(Default)]
pub(super) struct Lists {
    pub operands: Vec<Vec<OperandRef>>,
    pub types: Vec<Vec<Type>>,
}

impl Lists {
    /// Reads `(%a, %b : A, B)`, `()` or nothing as one more list.
    pub fn parse(&mut self, parser: &mut OpParser<'_>) -> Result {
        let (mut operands, mut types) = (Vec::new(), Vec::new());
        if parser.eat(TokenKind::LParen) && !parser.eat(TokenKind::RParen) {
            operands = parser.operand_list()?.to_vec();
            parser.expect(TokenKind::Colon)?;
            types = parser.type_list()?.to_vec();
            if types.len() != operands.len() {
                return Err(parser.error("expected a type for each operand"));
            }
            parser.expect(TokenKind::RParen)?;
        }
        self.operands.push(operands);
        self.types.push(types);
        Ok(())
    }
}

/// The values of the cases of a switch, their blocks, and the operands of those with their types.
pub type Cases = (Option<Attr>, Vec<Block>, Vec<Vec<OperandRef>>, Vec<Vec<Type>>);

/// Reads `[1: ^a(%x : i32), 2: ^b]`, for a switch on a value of type `ty`.
pub fn parse_switch_op_cases(parser: &mut OpParser<'_>, ty: Type) -> Result<Cases> {
    let (ctx, mut lists, mut blocks) = (parser.context(), Lists::default(), Vec::new());
    if !ty.is_signless_integer(ctx) {
        return Err(parser.error("expected an integer to switch on"));
    }
    let values = parser.delimited(Delimiter::Square, |parser| {
        let value = parser.attr_of_type(ty)?;
        let value = *parser.narrow_attr::<IntegerAttr>(value)?;
        parser.expect(TokenKind::Colon)?;
        blocks.push(parser.successor()?);
        lists.parse(parser).map(|()| value)
    })?;
    let dense = || {
        DenseElementsAttr::new(ctx, *VectorType::new(ctx, &[values.len() as i64], ty), &values)
            .map(Attr::from)
    };
    Ok(((!values.is_empty()).then(dense).transpose()?, blocks, lists.operands, lists.types))
}

/// Prints each case of a switch on a line.
pub fn print_switch_op_cases(
    printer: &mut OpPrinter<'_>,
    _: Op,
    ty: Type,
    values: Option<Attr>,
    blocks: &[Block],
    operands: &[Vec<Value>],
    _: &[Vec<Type>],
) {
    let ctx = printer.context();
    let expected = (!blocks.is_empty()).then(|| *VectorType::new(ctx, &[blocks.len() as i64], ty));
    if values.and_then(|values| values.ty(ctx)) != expected || blocks.len() != operands.len() {
        return printer.use_generic_form();
    }
    let values = values.and_then(|values| values.cast::<DenseIntElementsAttr>(ctx));
    let values = values.into_iter().flat_map(|values| values.int_values(ctx));
    printer.write("[");
    printer.separated(
        ",",
        values.zip(blocks).zip(operands),
        |printer, ((value, &block), operands)| {
            printer.newline();
            printer.write("  ");
            printer.wide_integer(&value, false);
            printer.write(": ");
            printer.successor_with_operands(block, operands);
        },
    );
    printer.newline();
    printer.write("]");
}

/// Some blocks, and the operands of those with their types.
pub type Destinations = (Vec<Block>, Vec<Vec<OperandRef>>, Vec<Vec<Type>>);

/// Reads `[^a(%x : i32), ^b]`.
pub fn parse_indirect_br_op_sucessors(parser: &mut OpParser<'_>, _: Type) -> Result<Destinations> {
    let mut lists = Lists::default();
    let blocks = parser.delimited(Delimiter::Square, |parser| {
        let block = parser.successor()?;
        lists.parse(parser).map(|()| block)
    })?;
    Ok((blocks, lists.operands, lists.types))
}

/// Prints each destination on a line.
pub fn print_indirect_br_op_sucessors(
    printer: &mut OpPrinter<'_>,
    _: Op,
    _: Type,
    blocks: &[Block],
    operands: &[Vec<Value>],
    _: &[Vec<Type>],
) {
    if blocks.len() != operands.len() {
        return printer.use_generic_form();
    }
    printer.write("[");
    printer.separated(",", blocks.iter().zip(operands), |printer, (&block, operands)| {
        printer.newline();
        printer.successor_with_operands(block, operands);
    });
    if !blocks.is_empty() {
        printer.newline();
    }
    printer.write("]");
}

/// Reads `(catch %a : A) (filter %b : B)`, any number of times.
pub fn parse_clauses(parser: &mut OpParser<'_>) -> Result<(Vec<OperandRef>, Vec<Type>)> {
    let (mut operands, mut types) = (Vec::new(), Vec::new());
    while parser.eat(TokenKind::LParen) {
        if !parser.eat_keyword("filter") {
            parser.expect_keyword("catch")?;
        }
        operands.push(parser.operand()?);
        types.push(parser.colon_type()?);
        parser.expect(TokenKind::RParen)?;
    }
    Ok((operands, types))
}

/// Prints each clause after a space. An array is a filter.
pub fn print_clauses(printer: &mut OpPrinter<'_>, _: Op, operands: &[Value], types: &[Type]) {
    for (&operand, &ty) in operands.iter().zip(types) {
        let is_filter = is_spelled(ty, printer.context(), "llvm", "array");
        printer.write(if is_filter { " (filter " } else { " (catch " });
        printer.operand(operand);
        printer.write(" : ");
        printer.ty(ty);
        printer.write(")");
    }
}
