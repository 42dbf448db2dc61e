//! The ops that run one of their regions once: `execute_region`, `if` and `index_switch`.

use ods_runtime::{RegionStyle, prelude::*};
use rustc_hash::FxHashSet;

use super::{ExecuteRegionOp, IfOp, IndexSwitchOp};
use crate::shared::choice;

impl Verify for ExecuteRegionOp {
    fn verify(self, ir: &Ir) -> Result {
        ensure!(!self.region(ir).is_empty(ir), "region needs to have at least one block");
        ensure!(self.region(ir).arguments(ir).is_empty(), "region cannot have any arguments");
        Ok(())
    }
}

impl Syntax for ExecuteRegionOp {
    fn parse(parser: &mut OpParser<'_>, state: &mut OpState) -> Result {
        state.result_types.extend(parser.optional_arrow_type_list()?);
        if parser.eat_keyword("no_inline") {
            state.set_attr(parser.context(), "no_inline", Attr::UNIT);
        }
        state.regions.push(parser.region(&[])?);
        parser.attr_dict(state)
    }

    fn print(self, printer: &mut OpPrinter<'_>) {
        let ir = printer.ir();
        printer.optional_arrow_type_list(self.result_types(ir));
        printer.write(if self.no_inline(ir) { " no_inline " } else { " " });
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
        choice::parse_branches(parser, state)
    }

    fn print(self, printer: &mut OpPrinter<'_>) {
        let ir = printer.ir();
        printer.write(" ");
        printer.operand(self.condition(ir));
        printer.parenthesized_results(*self);
        choice::print_branches(*self, printer);
    }
}

impl IndexSwitchOp {
    /// The index of the region that runs for `selector`; the default is the first.
    pub fn region_for(self, ir: &Ir, selector: i64) -> usize {
        self.cases(ir).iter().position(|&case| case == selector).map_or(0, |case| case + 1)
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
