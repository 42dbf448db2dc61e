//! Checks `assemblyFormat` strings against their ops, types and attributes.

use crate::diagnostic::Diagnostic;
use crate::model::{Def, Hook, Op};
use crate::tablegen::{Records, Value};

/// The checked format of an op.
#[derive(Debug)]
pub struct OpFormat;

/// The checked format of a type or an attribute.
#[derive(Debug)]
pub struct DefFormat {
    /// Whether it calls a method of `Hooks`.
    pub calls_hooks: bool,
}

/// What came of checking a format.
#[derive(Debug)]
pub struct Checked<F> {
    /// The format, unless it makes no sense. One that may not read back is here all the same.
    pub format: Option<F>,
    /// Why the format is refused; empty if it is not.
    pub errors: Vec<Diagnostic>,
}

/// Checks the formats of one dialect: first those of its types and attributes, then its ops'.
#[derive(Debug)]
pub struct Formats;

impl Formats {
    /// A checker that knows the `RustDirective`s of `files`.
    pub fn new(_files: &[Records]) -> Self {
        Self
    }

    /// Checks the `assemblyFormat` of `op`.
    pub fn check_op(&mut self, _op: &Op, _format: Value<'_>) -> Checked<OpFormat> {
        Checked {
            format: None,
            errors: Vec::new(),
        }
    }

    /// Checks the `assemblyFormat` of `def`.
    pub fn check_def(&mut self, _def: &Def, _format: Value<'_>) -> Checked<DefFormat> {
        Checked {
            format: None,
            errors: Vec::new(),
        }
    }

    /// The methods of `Hooks` that the formats call.
    pub fn into_hooks(self) -> Vec<Hook> {
        Vec::new()
    }
}
