//! Checks `assemblyFormat` strings against their ops, types and attributes.
//!
//! `tree` reads the string; `op` and `def` resolve it to the `element`s that both share; and
//! `readback` decides how a parser makes each choice. In a checked format every value appears at
//! most once, every type is read or follows from others, and all that is printed reads back.

mod brackets;
mod def;
mod directives;
mod draft;
pub mod element;
mod op;
mod readback;
mod spacing;
mod tree;
mod values;

pub use def::DefFormat;
pub use op::OpFormat;
pub use readback::{Brackets, Unit};

use self::directives::Directives;
use self::readback::Outlines;
use self::tree::Source;
use crate::diagnostic::Diagnostic;
use crate::model::{Def, Hook, Op};
use crate::tablegen::{Records, Value};

/// What came of checking a format.
#[derive(Debug)]
pub struct Checked<F> {
    /// The format, unless it makes no sense. One that may not read back is here all the same.
    pub format: Option<F>,
    /// Why the format is refused; empty if it is not.
    pub errors: Vec<Diagnostic>,
}

impl<F> Checked<F> {
    fn senseless(errors: Vec<Diagnostic>) -> Self {
        Self { format: None, errors }
    }
}

/// Checks the formats of one dialect: first those of its types and attributes, then its ops'.
#[derive(Debug)]
pub struct Formats {
    directives: Directives,
    outlines: Outlines,
}

impl Formats {
    /// A checker that knows the `RustDirective`s of `files`.
    pub fn new(files: &[Records]) -> Self {
        Self { directives: Directives::new(files), outlines: Outlines::default() }
    }

    /// Checks the `assemblyFormat` of `op`.
    pub fn check_op(&mut self, op: &Op, format: Value<'_>) -> Checked<OpFormat> {
        op::check(op, Source::new(format), self)
    }

    /// Checks the `assemblyFormat` of `def`.
    pub fn check_def(&mut self, def: &Def, format: Value<'_>) -> Checked<DefFormat> {
        def::check(def, Source::new(format), self)
    }

    /// The methods of `Hooks` that the formats call.
    pub fn into_hooks(self) -> Vec<Hook> {
        self.directives.into_hooks()
    }
}
