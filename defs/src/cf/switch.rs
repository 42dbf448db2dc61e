//! `cf.switch` and its list of cases.

use std::ops::Range;

use ods_runtime::interfaces::BranchOpInterface;
use ods_runtime::{
    DenseElementsAttr, DenseIntElementsAttr, IntegerAttr, OperandRef, TokenKind, VectorType,
    prelude::*,
};

use super::{CfDialect, Hooks, SwitchOp};
use crate::shared::switch::{self, CASE_SIZES};

impl SwitchOp {
    /// How many operands each case has.
    fn case_sizes(self, ir: &Ir) -> &[i32] {
        self.attr(ir, CASE_SIZES).and_then(|sizes| sizes.as_i32s(ir)).unwrap_or_default()
    }
}

impl BranchOpInterface for SwitchOp {
    fn successor_operands(self, ir: &Ir, index: usize) -> Range<usize> {
        switch::successor_operands(*self, ir, index)
    }
}

impl Verify for SwitchOp {
    fn verify(self, ir: &Ir) -> Result {
        let (flag, destinations) = (self.flag(ir).ty(ir), self.case_destinations(ir).len());
        let values =
            self.case_values_attr(ir).and_then(|values| values.cast::<DenseElementsAttr>(ir));
        if let Some(element) = values.map(|values| values.element_type(ir)) {
            ensure!(
                element == flag,
                "'flag' type ('{}') should match case value type ('{}')",
                flag.display(ir),
                element.display(ir)
            );
        }
        let count = values.map_or(0, |values| values.len(ir));
        ensure!(
            count == destinations,
            "number of case values ({count}) should match number of case destinations ({destinations})"
        );
        ensure!(
            self.case_sizes(ir).len() == destinations,
            "needs one list of operands for each case"
        );
        Ok(())
    }
}

/// Reads `: ^block` or `: ^block(%a : type)`.
fn parse_target(parser: &mut OpParser<'_>) -> Result<(Block, Vec<OperandRef>, Vec<Type>)> {
    parser.expect(TokenKind::Colon)?;
    let block = parser.successor()?;
    if !parser.eat(TokenKind::LParen) {
        return Ok((block, Vec::new(), Vec::new()));
    }
    let operands = parser.operand_list()?.to_vec();
    parser.expect(TokenKind::Colon)?;
    let types = parser.type_list()?.to_vec();
    parser.expect(TokenKind::RParen)?;
    Ok((block, operands, types))
}

type ParsedCases = (
    Block,
    Vec<OperandRef>,
    Vec<Type>,
    Option<Attr>,
    Vec<Block>,
    Vec<Vec<OperandRef>>,
    Vec<Vec<Type>>,
);

impl Hooks for CfDialect {
    fn parse_cases(parser: &mut OpParser<'_>, flag_type: Type) -> Result<ParsedCases> {
        let context = parser.context();
        let Some(width) = flag_type.bit_width(context).filter(|_| flag_type.is_integer(context))
        else {
            return Err(parser.error("expected the flag to have an integer type"));
        };
        parser.expect_keyword("default")?;
        let (default, default_operands, default_types) = parse_target(parser)?;
        let (mut values, mut targets) = (Vec::new(), (Vec::new(), Vec::new(), Vec::new()));
        while parser.eat(TokenKind::Comma) {
            let value = parser.wide_integer()?.resize_signed(width);
            values.push(IntegerAttr::from_value(context, flag_type, value).into());
            targets.extend([parse_target(parser)?]);
        }
        let ty = VectorType::new(context, &[values.len() as i64], flag_type).into();
        let values = (!values.is_empty())
            .then(|| DenseElementsAttr::new(context, ty, &values))
            .transpose()?;
        Ok((
            default,
            default_operands,
            default_types,
            values.map(Into::into),
            targets.0,
            targets.1,
            targets.2,
        ))
    }

    fn print_cases(
        printer: &mut OpPrinter<'_>,
        _: Op,
        _: Type,
        default: Block,
        default_operands: &[Value],
        _: &[Type],
        values: Option<Attr>,
        destinations: &[Block],
        operands: &[Vec<Value>],
        _: &[Vec<Type>],
    ) {
        let context = printer.context();
        printer.write("  default: ");
        printer.successor_with_operands(default, default_operands);
        let Some(values) = values.and_then(|values| values.cast::<DenseIntElementsAttr>(context))
        else {
            return;
        };
        for ((value, &destination), operands) in
            values.int_values(context).zip(destinations).zip(operands)
        {
            printer.write(",");
            printer.newline();
            printer.write("  ");
            printer.wide_integer(&value, true);
            printer.write(": ");
            printer.successor_with_operands(destination, operands);
        }
        printer.newline();
    }
}
