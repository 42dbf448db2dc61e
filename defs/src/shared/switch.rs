//! Ops that branch to a default block or to one of their cases.
//!
//! Their groups of operands are the selector, the default's operands and the cases' operands.

use std::ops::Range;

use ods_runtime::prelude::*;
use ods_runtime::{
    DenseElementsAttr, DenseIntElementsAttr, IntValue, IntegerAttr, TokenKind, VectorType,
};

const DEFAULT_GROUP: usize = 1;
const CASES_GROUP: usize = 2;

/// The attribute with the number of operands for each case.
const CASE_SIZES: &str = "case_operand_segments";

/// What tells one dialect's switch from another's.
pub(crate) struct Switch {
    /// The name of the attribute that holds the value of each case.
    pub attribute: &'static str,
    // What messages call the parts.
    pub selector: &'static str,
    pub value_type: &'static str,
    pub values: &'static str,
    pub targets: &'static str,
    /// Reads the value of a case, given the selector's width.
    pub parse_value: fn(&mut Parser<'_>, u32) -> Result<IntValue>,
}

impl Switch {
    fn case_values(&self, op: Op, ir: &Ir) -> Option<DenseIntElementsAttr> {
        op.attr(ir, self.attribute)?.cast(ir)
    }

    pub fn verify(&self, op: Op, ir: &Ir) -> Result {
        let Self { selector, value_type, values, targets, .. } = self;
        let (ty, listed) = (op.operand(ir, 0).ty(ir), self.case_values(op, ir));
        let element = listed.map_or(ty, |listed| listed.element_type(ir));
        ensure!(
            element == ty,
            "'{selector}' type ('{}') should match {value_type} ('{}')",
            ty.display(ir),
            element.display(ir)
        );
        let (count, cases) =
            (listed.map_or(0, |listed| listed.len(ir)), op.successors(ir).len() - 1);
        ensure!(
            count == cases,
            "number of {values} ({count}) should match number of {targets} ({cases})"
        );
        ensure!(
            op.operand_subgroups(ir, CASES_GROUP).len() == cases,
            "needs one list of operands for each case"
        );
        Ok(())
    }

    /// Reads `%selector : type, [default: ^block, 1: ^block(operands), ..]`, and the attributes.
    pub fn parse(&self, parser: &mut OpParser<'_>, state: &mut OpState) -> Result {
        let (ctx, selector, ty) = (parser.context(), parser.operand()?, parser.colon_type()?);
        parser.expect(TokenKind::Comma)?;
        parser.expect(TokenKind::LSquare)?;
        let Some(width) = ty.bit_width(ctx).filter(|_| ty.is_integer(ctx)) else {
            return Err(
                parser.error(format!("expected the {} to have an integer type", self.selector))
            );
        };
        state.add_operand_group(&[parser.resolve(selector, ty)?]);
        parser.expect_keyword("default")?;
        let default = parse_target(parser, state)?;
        state.add_operand_group(&default);
        let (mut values, mut operands) = (Vec::new(), Vec::new());
        while parser.eat(TokenKind::Comma) {
            values.push(*IntegerAttr::from_value(ctx, ty, (self.parse_value)(parser, width)?));
            operands.push(parse_target(parser, state)?);
        }
        parser.expect(TokenKind::RSquare)?;
        state.add_operand_subgroups(ctx, &operands);
        if !values.is_empty() {
            let vector = VectorType::new(ctx, &[values.len() as i64], ty);
            state.set_attr(ctx, self.attribute, DenseElementsAttr::new(ctx, *vector, &values)?);
        }
        parser.attr_dict(state)
    }

    pub fn print(&self, op: Op, printer: &mut OpPrinter<'_>) {
        let ir = printer.ir();
        let (selector, cases) = (op.operand(ir, 0), &op.successors(ir)[1..]);
        printer.write(" ");
        printer.operand(selector);
        printer.write(" : ");
        printer.value_type(selector);
        printer.write(", [");
        printer.newline();
        printer.write("  default: ");
        printer.successor_with_operands(op.successor(ir, 0), op.operand_group(ir, DEFAULT_GROUP));
        let values = self.case_values(op, ir).into_iter().flat_map(|values| values.int_values(ir));
        for ((value, &block), operands) in
            values.zip(cases).zip(op.operand_subgroups(ir, CASES_GROUP))
        {
            printer.write(",");
            printer.newline();
            printer.write("  ");
            printer.wide_integer(&value, true);
            printer.write(": ");
            printer.successor_with_operands(block, operands);
        }
        if !cases.is_empty() {
            printer.newline();
        }
        printer.write("]");
        printer.attr_dict(op, &[self.attribute, CASE_SIZES, "operandSegmentSizes"]);
    }
}

/// Reads `: ^block(operands)`, adds the block and gives the operands.
fn parse_target(parser: &mut OpParser<'_>, state: &mut OpState) -> Result<Values> {
    parser.expect(TokenKind::Colon)?;
    let (block, operands) = parser.successor_with_operands()?;
    state.successors.push(block);
    Ok(operands)
}

/// The operands for the successor at `index`.
pub(crate) fn successor_operands(op: Op, ir: &Ir, index: usize) -> Range<usize> {
    let Some(case) = index.checked_sub(1) else {
        return op.operand_range(ir, DEFAULT_GROUP);
    };
    let cases = op.operand_range(ir, CASES_GROUP).start;
    let starts = ir.memoize(op.attr(ir, CASE_SIZES), |ctx, sizes| {
        let sizes = sizes.and_then(|sizes| sizes.as_i32s(ctx));
        let ends = sizes.into_iter().flatten().scan(0, |end, &size| {
            *end += size.max(0) as usize;
            Some(*end)
        });
        [0].into_iter().chain(ends).collect::<Vec<usize>>()
    });
    let start = |case: usize| cases + starts[case.min(starts.len() - 1)];
    start(case)..start(case + 1)
}

/// The index of the successor for the constant `selector`.
pub(crate) fn chosen_successor(op: Op, ir: &Ir, selector: Attr) -> Option<usize> {
    let selector = selector.as_int_value(ir)?;
    let listed = op.inherent_attrs(ir).find_map(|(_, attr)| attr.cast::<DenseIntElementsAttr>(ir));
    let mut values = listed.into_iter().flat_map(|listed| listed.int_values(ir));
    Some(values.position(|value| value == *selector).map_or(0, |case| case + 1))
}
