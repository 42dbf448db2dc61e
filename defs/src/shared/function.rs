//! The syntax of ops that are written as `func.func` is.

use ods_runtime::prelude::*;

pub(crate) fn parse(parser: &mut OpParser<'_>, state: &mut OpState) -> Result {
    parser.function(state)
}

pub(crate) fn print(op: Op, printer: &mut OpPrinter<'_>) {
    printer.function(op);
}
