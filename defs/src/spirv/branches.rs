//! The hooks of the ops that go to other blocks.

use std::ops::Range;

use ods_runtime::interfaces::BranchOpInterface;
use ods_runtime::prelude::*;
use ods_runtime::{Delimiter, DenseIntElementsAttr, TokenKind};

use super::syntax::{colon_type, word};
use super::{BranchConditionalOp, BranchOp, SwitchOp, UnreachableOp};
use crate::shared::switch::{self, CASE_SIZES};

impl BranchOpInterface for BranchOp {
    fn successor_operands(self, ir: &Ir, _: usize) -> Range<usize> {
        self.operand_range(ir, 0)
    }
}

impl BranchOpInterface for BranchConditionalOp {
    fn successor_operands(self, ir: &Ir, index: usize) -> Range<usize> {
        self.operand_range(ir, index + 1)
    }
}

impl BranchOpInterface for SwitchOp {
    fn successor_operands(self, ir: &Ir, index: usize) -> Range<usize> {
        switch::successor_operands(*self, ir, index)
    }
}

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

impl Verify for SwitchOp {
    fn verify(self, ir: &Ir) -> Result {
        let (selector, targets) = (self.selector(ir).ty(ir), self.targets(ir).len());
        let literals = self.literals(ir);
        let ty = literals.map_or(selector, |literals| literals.element_type(ir));
        ensure!(
            ty == selector,
            "'selector' type ('{}') should match literals type ('{}')",
            selector.display(ir),
            ty.display(ir)
        );
        let count = literals.map_or(0, |literals| literals.len(ir));
        ensure!(
            count == targets,
            "number of literals ({count}) should match number of targets ({targets})"
        );
        ensure!(
            self.target_operands(ir).len() == targets,
            "expected one list of operands for each target"
        );
        Ok(())
    }
}

impl Syntax for SwitchOp {
    fn parse(parser: &mut OpParser<'_>, state: &mut OpState) -> Result {
        let (ctx, selector, ty) = (parser.context(), parser.operand()?, parser.colon_type()?);
        state.add_operand_group(&[parser.resolve(selector, ty)?]);
        parser.expect(TokenKind::Comma)?;
        parser.expect(TokenKind::LSquare)?;
        parser.expect_keyword("default")?;
        let default = parse_target(parser, state)?;
        state.add_operand_group(&default);
        let (mut literals, mut operands) = (Vec::new(), Vec::new());
        while parser.eat(TokenKind::Comma) {
            literals.push(parse_literal(parser, ty)?);
            operands.push(parse_target(parser, state)?);
        }
        parser.expect(TokenKind::RSquare)?;
        state.add_operand_subgroups(ctx, &operands);
        if !literals.is_empty() {
            state.set_attr(ctx, "literals", DenseIntElementsAttr::vector(ctx, ty, &literals));
        }
        parser.attr_dict(state)
    }

    fn print(self, printer: &mut OpPrinter<'_>) {
        let ir = printer.ir();
        printer.write(" ");
        printer.operand(self.selector(ir));
        colon_type(printer, self.selector(ir).ty(ir));
        printer.write(", [");
        printer.newline();
        printer.write("  default: ");
        printer.successor_with_operands(self.default_target(ir), self.default_operands(ir));
        let literals = self.literals(ir).into_iter().flat_map(|literals| literals.int_values(ir));
        for ((literal, &block), operands) in
            literals.zip(self.targets(ir)).zip(self.target_operands(ir))
        {
            printer.write(",");
            printer.newline();
            printer.write("  ");
            printer.wide_integer(&literal, true);
            printer.write(": ");
            printer.successor_with_operands(block, operands);
        }
        if !self.targets(ir).is_empty() {
            printer.newline();
        }
        printer.write("]");
        printer.attr_dict(*self, &["literals", CASE_SIZES, "operandSegmentSizes"]);
    }
}

/// Reads the bits of a case, which may be written as signed or as unsigned.
fn parse_literal(parser: &mut Parser<'_>, ty: Type) -> Result<i64> {
    let (start, value) = (parser.offset(), parser.integer::<i128>()?);
    match ty.bit_width(parser.context()).filter(|_| ty.is_integer(parser.context())) {
        Some(width @ 1..=64) if (-(1 << (width - 1))..1 << width).contains(&value) => {
            Ok(value as i64)
        }
        _ => Err(parser.error_at(start, "the literal does not fit the selector's type")),
    }
}

/// Reads `: ^block(operands)`, adds the block and gives the operands.
fn parse_target(parser: &mut OpParser<'_>, state: &mut OpState) -> Result<Values> {
    parser.expect(TokenKind::Colon)?;
    let (block, operands) = parser.successor_with_operands()?;
    state.successors.push(block);
    Ok(operands)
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
