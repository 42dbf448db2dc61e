//! The ops that run one of their regions once: `execute_region`, `if` and `index_switch`.

use ods_runtime::interfaces::{RegionSuccessor, RegionSuccessors};
use ods_runtime::{RegionStyle, prelude::*};
use rustc_hash::FxHashSet;

use super::{ExecuteRegionOp, IfOp, IndexSwitchOp};

/// Control enters any one region, or skips an empty one, and then leaves the op.
pub(super) fn choose_one(op: Op, ir: &Ir, from: Option<Region>) -> RegionSuccessors {
    let leave = || RegionSuccessor::leave(op.results(ir));
    let choose = |&region: &Region| {
        if region.is_empty(ir) {
            leave()
        } else {
            RegionSuccessor::enter(region, &[])
        }
    };
    match from {
        Some(_) => smallvec![leave()],
        None => op.regions(ir).iter().map(choose).collect(),
    }
}

impl Verify for ExecuteRegionOp {
    fn verify(self, ir: &Ir) -> Result {
        ensure!(
            !self.region(ir).is_empty(ir),
            "region needs to have at least one block"
        );
        ensure!(
            self.region(ir).arguments(ir).is_empty(),
            "region cannot have any arguments"
        );
        Ok(())
    }
}

impl Syntax for ExecuteRegionOp {
    fn parse(parser: &mut OpParser<'_>, state: &mut OpState) -> Result {
        state
            .result_types
            .extend(parser.optional_arrow_type_list()?);
        if parser.eat_keyword("no_inline") {
            state.set_attr(parser.context(), "no_inline", Attr::UNIT);
        }
        state.regions.push(parser.region(&[])?);
        parser.attr_dict(state)
    }

    fn print(self, printer: &mut OpPrinter<'_>) {
        let ir = printer.ir();
        printer.optional_arrow_type_list(self.result_types(ir));
        printer.write(if self.no_inline(ir) {
            " no_inline "
        } else {
            " "
        });
        printer.region(self.region(ir), RegionStyle::BODY);
        printer.attr_dict(*self, &["no_inline"]);
    }
}

impl Verify for IfOp {
    fn verify(self, ir: &Ir) -> Result {
        ensure!(
            self.results(ir).is_empty() || !self.else_region(ir).is_empty(ir),
            "must have an else block if defining values"
        );
        Ok(())
    }
}

impl Syntax for IfOp {
    fn parse(parser: &mut OpParser<'_>, state: &mut OpState) -> Result {
        let condition = parser.operand()?;
        state.operands.push(parser.resolve(condition, Type::I1)?);
        state
            .result_types
            .extend(parser.optional_arrow_type_list()?);
        parser.terminated_region(&[], state)?;
        if parser.eat_keyword("else") {
            parser.terminated_region(&[], state)?;
        } else {
            state.regions.push(parser.ir_mut().create_region());
        }
        parser.attr_dict(state)
    }

    fn print(self, printer: &mut OpPrinter<'_>) {
        let ir = printer.ir();
        let style = RegionStyle::BODY.with_terminator(!self.results(ir).is_empty());
        printer.write(" ");
        printer.operand(self.condition(ir));
        printer.parenthesized_results(*self);
        printer.write(" ");
        printer.region(self.then_region(ir), style);
        if !self.else_region(ir).is_empty(ir) {
            printer.write(" else ");
            printer.region(self.else_region(ir), style);
        }
        printer.attr_dict(*self, &[]);
    }
}

impl Verify for IndexSwitchOp {
    fn verify(self, ir: &Ir) -> Result {
        let (cases, regions) = (self.cases(ir), self.case_regions(ir));
        ensure!(
            cases.len() == regions.len(),
            "has {} case regions but {} case values",
            regions.len(),
            cases.len()
        );
        let mut seen = FxHashSet::default();
        for case in cases {
            ensure!(seen.insert(case), "has duplicate case value: {case}");
        }
        Ok(())
    }
}
