//! `scf.parallel` and its reductions.

use ods_runtime::interfaces::{LoopLikeOpInterface, RegionSuccessor, RegionSuccessors};
use ods_runtime::{Delimiter, RegionStyle, TokenKind, prelude::*};

use super::{ParallelOp, ReduceOp, ReduceReturnOp, terminator, verify_induction_vars};
use crate::shared::constant_int;

/// The body runs any number of times, and no value is handed from one run to the next.
pub(super) fn repeat_body(op: Op, ir: &Ir, _: Option<Region>) -> RegionSuccessors {
    smallvec![RegionSuccessor::enter(op.region(ir, 0), &[]), RegionSuccessor::leave(&[])]
}

impl LoopLikeOpInterface for ParallelOp {
    fn induction_vars(self, ir: &Ir) -> &[Value] {
        self.region(ir).arguments(ir)
    }
}

impl Verify for ParallelOp {
    fn verify(self, ir: &Ir) -> Result {
        let (steps, counters) = (self.step(ir), self.induction_vars(ir));
        ensure!(
            !steps.is_empty(),
            "needs at least one tuple element for lowerBound, upperBound and step"
        );
        ensure!(
            self.lower_bound(ir).len() == steps.len() && self.upper_bound(ir).len() == steps.len(),
            "expects as many lower and upper bounds as steps"
        );
        ensure!(
            steps.iter().filter_map(|&step| constant_int(step, ir)).all(|step| step > 0),
            "constant step operand must be positive"
        );
        ensure!(
            counters.len() == steps.len(),
            "expects the same number of induction variables: {} as bound and step values: {}",
            counters.len(),
            steps.len()
        );
        verify_induction_vars(counters, ir)?;
        let Some(reduce) = terminator::<ReduceOp>(self.region(ir), ir) else {
            bail!("expects body to terminate with 'scf.reduce'");
        };
        let results = self.results(ir);
        for (noun, values) in
            [("reductions", reduce.operands(ir)), ("initial values", self.init_vals(ir))]
        {
            ensure!(
                results.len() == values.len(),
                "expects number of results: {} to be the same as number of {noun}: {}",
                results.len(),
                values.len()
            );
            ensure!(
                ir.types_of(values).eq(ir.types_of(results)),
                "expects its {noun} to have the types of its results"
            );
        }
        Ok(())
    }
}

impl Syntax for ParallelOp {
    fn parse(parser: &mut OpParser<'_>, state: &mut OpState) -> Result {
        let counters = parser.argument_list_of(Type::INDEX)?;
        parser.expect(TokenKind::Equal)?;
        for keyword in [None, Some("to"), Some("step")] {
            keyword.map_or(Ok(()), |keyword| parser.expect_keyword(keyword))?;
            let bounds = parser.delimited_operands(Delimiter::Paren)?;
            state.add_operand_group(&parser.resolve_all_as(&bounds, Type::INDEX)?);
        }
        let initial = if parser.eat_keyword("init") {
            parser.delimited_operands(Delimiter::Paren)?
        } else {
            Default::default()
        };
        state.result_types.extend(parser.optional_arrow_type_list()?);
        let initial = parser.resolve_all(&initial, &state.result_types)?;
        state.add_operand_group(&initial);
        parser.terminated_region(&counters, state)?;
        parser.attr_dict(state)
    }

    fn print(self, printer: &mut OpPrinter<'_>) {
        let ir = printer.ir();
        let lists = [
            (" (", self.induction_vars(ir)),
            (" = (", self.lower_bound(ir)),
            (" to (", self.upper_bound(ir)),
            (" step (", self.step(ir)),
            (" init (", self.init_vals(ir)),
        ];
        for (open, values) in lists.into_iter().filter(|(_, values)| !values.is_empty()) {
            printer.delimited(open, ")", values.iter().copied(), OpPrinter::operand);
        }
        printer.optional_arrow_type_list(self.result_types(ir));
        printer.write(" ");
        printer.region(self.region(ir), RegionStyle::BODY);
        printer.attr_dict(*self, &["operandSegmentSizes"]);
    }
}

impl VerifyRegions for ReduceOp {
    fn verify_regions(self, ir: &Ir) -> Result {
        let (reductions, types) = (self.reductions(ir), self.operand_types(ir));
        ensure!(
            reductions.len() == types.len(),
            "expects number of reduction regions: {} to be the same as number of reduction operands: {}",
            reductions.len(),
            types.len()
        );
        for (index, (&reduction, ty)) in reductions.iter().zip(types).enumerate() {
            ensure!(
                ir.types_of(reduction.arguments(ir)).eq([ty, ty]),
                "expected two block arguments with type '{}' in the {index}-th reduction region",
                ty.display(ir)
            );
            ensure!(
                terminator::<ReduceReturnOp>(reduction, ir).is_some(),
                "reduction bodies must be terminated with an 'scf.reduce.return' op"
            );
        }
        Ok(())
    }
}

impl Verify for ReduceReturnOp {
    fn verify(self, ir: &Ir) -> Result {
        let combined = self.parent_block(ir).and_then(|block| block.argument_types(ir).next());
        match combined {
            Some(ty) if ty != self.result(ir).ty(ir) => {
                bail!("must have type '{}' (the type of the reduction inputs)", ty.display(ir))
            }
            _ => Ok(()),
        }
    }
}
