//! The hooks of the ops that go to other blocks.

use ods_runtime::prelude::*;
use ods_runtime::{Delimiter, IntValue, TokenKind};

use super::syntax::word;
use super::{BranchConditionalOp, SwitchOp, UnreachableOp};
use crate::shared::switch::Switch;

impl Verify for BranchConditionalOp {
    fn verify(self, ir: &Ir) -> Result {
        match self.branch_weights(ir).as_deref() {
            Some([0, 0]) => bail!("branch weights cannot both be zero"),
            None | Some([_, _]) => Ok(()),
            Some(_) => bail!("must have exactly two branch weights"),
        }
    }
}

impl Syntax for BranchConditionalOp {
    fn parse(parser: &mut OpParser<'_>, state: &mut OpState) -> Result {
        let (ctx, condition) = (parser.context(), parser.operand()?);
        state.add_operand_group(&[parser.resolve(condition, Type::I1)?]);
        if parser.at(TokenKind::LSquare) {
            state.set_attr(
                ctx,
                "branch_weights",
                Attr::array(ctx, &Parser::delimited(parser, Delimiter::Square, word)?),
            );
        }
        for _ in 0..2 {
            parser.expect(TokenKind::Comma)?;
            let (block, operands) = parser.successor_with_operands()?;
            state.successors.push(block);
            state.add_operand_group(&operands);
        }
        parser.attr_dict(state)
    }

    fn print(self, printer: &mut OpPrinter<'_>) {
        let ir = printer.ir();
        printer.write(" ");
        printer.operand(self.condition(ir));
        if let Some(weights) = self.branch_weights(ir) {
            printer.delimited(" [", "]", weights, |printer, weight| printer.integer(weight));
        }
        for (index, &block) in self.successors(ir).iter().enumerate() {
            printer.write(", ");
            printer.successor_with_operands(block, self.operand_group(ir, index + 1));
        }
        printer.attr_dict(*self, &["branch_weights", "operandSegmentSizes"]);
    }
}

const SWITCH: Switch = Switch {
    attribute: "literals",
    selector: "selector",
    value_type: "literals type",
    values: "literals",
    targets: "targets",
    parse_value: parse_literal,
};

impl Verify for SwitchOp {
    fn verify(self, ir: &Ir) -> Result {
        SWITCH.verify(*self, ir)
    }
}

impl Syntax for SwitchOp {
    fn parse(parser: &mut OpParser<'_>, state: &mut OpState) -> Result {
        SWITCH.parse(parser, state)
    }

    fn print(self, printer: &mut OpPrinter<'_>) {
        SWITCH.print(*self, printer);
    }
}

/// Reads the bits of a case, which may be written as signed or as unsigned.
fn parse_literal(parser: &mut Parser<'_>, width: u32) -> Result<IntValue> {
    let (start, value) = (parser.offset(), parser.integer::<i128>()?);
    if (1..=64).contains(&width) && (-(1 << (width - 1))..1 << width).contains(&value) {
        return Ok(IntValue::new(width, value as i64));
    }
    Err(parser.error_at(start, "the literal does not fit the selector's type"))
}

impl Verify for UnreachableOp {
    fn verify(self, ir: &Ir) -> Result {
        ensure!(
            !self.parent_block(ir).is_some_and(|block| block.is_entry(ir)),
            "cannot be used in reachable block"
        );
        Ok(())
    }
}
