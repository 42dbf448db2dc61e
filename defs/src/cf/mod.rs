//! The `cf` dialect: branches between blocks.

mod canonicalize;
#[rustfmt::skip]
mod generated;
mod meaning;

pub use generated::*;
use ods_runtime::prelude::*;

use crate::shared::switch::Switch;

const SWITCH: Switch = Switch {
    attribute: "case_values",
    selector: "flag",
    value_type: "case value type",
    values: "case values",
    targets: "case destinations",
    // As in MLIR, a value that is too wide loses its high bits.
    parse_value: |parser, _| parser.wide_integer(),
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
