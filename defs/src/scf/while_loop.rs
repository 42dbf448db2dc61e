//! `scf.while` and its `scf.condition`.

use std::ops::Range;

use ods_runtime::interfaces::{
    LoopLikeOpInterface, RegionBranchOpInterface, RegionBranchTerminatorOpInterface,
    RegionSuccessor, RegionSuccessors,
};
use ods_runtime::{RegionStyle, TokenKind, prelude::*};

use super::{ConditionOp, WhileOp, YieldOp, terminator};

impl RegionBranchTerminatorOpInterface for ConditionOp {
    fn forwarded_operands(self, ir: &Ir) -> Range<usize> {
        self.operand_range(ir, 1)
    }
}

impl LoopLikeOpInterface for WhileOp {
    fn init_operands(self, ir: &Ir) -> Range<usize> {
        self.operand_range(ir, 0)
    }

    fn iter_args(self, ir: &Ir) -> &[Value] {
        self.before(ir).arguments(ir)
    }

    fn yielded_values(self, ir: &Ir) -> Option<&[Value]> {
        Some(terminator::<YieldOp>(self.after(ir), ir)?.operands(ir))
    }
}

impl RegionBranchOpInterface for WhileOp {
    fn region_successors(self, ir: &Ir, from: Option<Region>) -> RegionSuccessors {
        let enter = |region: Region| RegionSuccessor::enter(region, region.arguments(ir));
        if from == Some(self.before(ir)) {
            smallvec![RegionSuccessor::leave(self.results(ir)), enter(self.after(ir))]
        } else {
            smallvec![enter(self.before(ir))]
        }
    }

    fn entry_operands(self, ir: &Ir, _: Option<Region>) -> Range<usize> {
        self.init_operands(ir)
    }

    fn may_branch(self, ir: &Ir, from: Op, constants: &[Option<Attr>], to: Option<Region>) -> bool {
        let goes_on = from.is::<ConditionOp>(ir).then(|| constants[0]?.as_int(ir)).flatten();
        goes_on.is_none_or(|goes_on| (goes_on != 0) == to.is_some())
    }
}

impl Verify for WhileOp {
    fn verify(self, ir: &Ir) -> Result {
        ensure!(
            terminator::<ConditionOp>(self.before(ir), ir).is_some(),
            "expects the 'before' region to terminate with 'scf.condition'"
        );
        ensure!(
            terminator::<YieldOp>(self.after(ir), ir).is_some(),
            "expects the 'after' region to terminate with 'scf.yield'"
        );
        Ok(())
    }
}

impl Syntax for WhileOp {
    fn parse(parser: &mut OpParser<'_>, state: &mut OpState) -> Result {
        let (mut arguments, initial) = if parser.at(TokenKind::LParen) {
            parser.assignment_list()?
        } else {
            Default::default()
        };
        parser.expect(TokenKind::Colon)?;
        let (inputs, results) = parser.functional_type()?;
        state.operands = parser.resolve_assignments(&mut arguments, &initial, &inputs)?;
        state.result_types.extend(results);
        state.regions.push(parser.region(&arguments)?);
        parser.expect_keyword("do")?;
        state.regions.push(parser.region(&[])?);
        parser.attr_dict_with_keyword(state)
    }

    fn print(self, printer: &mut OpPrinter<'_>) {
        let ir = printer.ir();
        if !self.inits(ir).is_empty() {
            printer.write(" ");
            printer.assignment_list(self.iter_args(ir), self.inits(ir));
        }
        printer.write(" : ");
        printer.op_type(*self);
        printer.write(" ");
        printer.region(self.before(ir), RegionStyle::BODY);
        printer.write(" do ");
        printer.region(self.after(ir), RegionStyle::DEFAULT);
        printer.attr_dict_with_keyword(*self, &[]);
    }
}
