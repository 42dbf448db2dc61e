//! The lists of regions in the formats of `scf.index_switch` and `scf.reduce`.

use ods_runtime::{OperandRef, RegionStyle, prelude::*};

use super::{Hooks, ScfDialect};

impl Hooks for ScfDialect {
    fn parse_cases(parser: &mut OpParser<'_>) -> Result<(Attr, Vec<Region>)> {
        let (mut cases, mut regions) = (Vec::new(), Vec::new());
        while parser.eat_keyword("case") {
            cases.push(parser.integer()?);
            regions.push(parser.region(&[])?);
        }
        Ok((Attr::i64s(parser.context(), &cases), regions))
    }

    fn print_cases(printer: &mut OpPrinter<'_>, _: Op, cases: Attr, regions: &[Region]) {
        for (case, &region) in
            cases.as_i64s(printer.context()).unwrap_or_default().iter().zip(regions)
        {
            printer.newline();
            write!(printer, "case {case} ");
            printer.region(region, RegionStyle::BODY);
        }
    }

    // Only an op with operands has regions, which tells a region from the attributes after it.
    fn parse_reductions(parser: &mut OpParser<'_>, operands: &[OperandRef]) -> Result<Vec<Region>> {
        if operands.is_empty() {
            Ok(Vec::new())
        } else {
            parser.comma_separated(|parser| parser.region(&[]))
        }
    }

    fn print_reductions(printer: &mut OpPrinter<'_>, _: Op, _: &[Value], regions: &[Region]) {
        printer.comma_separated(regions, |printer, &region| {
            printer.region(region, RegionStyle::DEFAULT)
        });
    }
}
