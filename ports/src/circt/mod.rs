//! CIRCT's `hw`, `comb` and `seq`.

mod aggregates;
mod attributes;
mod fields;
pub mod module;
mod sequential;
mod types;

pub use aggregates::*;
pub use attributes::*;
pub use fields::*;
use ods_runtime::{Op, OpPrinter};
pub use sequential::*;
pub use types::*;

/// Prints `op` in generic form unless its custom form `reads_back`.
fn require(printer: &mut OpPrinter<'_>, reads_back: bool) {
    if !reads_back {
        printer.use_generic_form();
    }
}

/// Prints ` {attributes} : ` for an op whose syntax shows the attributes `elided`.
fn print_up_to_type(printer: &mut OpPrinter<'_>, op: Op, elided: &[&str]) {
    printer.attr_dict(op, elided);
    printer.write(" : ");
}
