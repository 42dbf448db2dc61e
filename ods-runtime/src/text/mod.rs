//! The IR as text.
#![allow(missing_docs)]
pub struct Parser<'a>(pub &'a ());
pub struct Printer<'a>(pub &'a ());
pub struct OpParser<'a>(pub &'a ());
pub struct OpPrinter<'a>(pub &'a ());
