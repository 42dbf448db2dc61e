//! What a function does with the buffers that it is given, and what its callers get back.

use std::collections::BTreeMap;

use ods_runtime::prelude::*;
use rustc_hash::FxHashMap;

use super::plan::Column;

/// How much a function may depart from the contract.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    /// It returns allocations of their own, and may free an argument if it does so on every path.
    Fixed,
    /// The same, but its callers may be planned before it, so it must free no argument.
    Recursive,
    /// All of its calls are known, so it may tell them anything through more results.
    Dynamic,
}

/// The default is the contract: arguments stay the caller's, and each result is the caller's to free.
#[derive(Default)]
pub(super) struct Convention {
    /// Whether `columns` tell who owns the results.
    pub describes_results: bool,
    /// What holds when it returns, of its own arguments. A column that varies is one more result.
    pub columns: Vec<Column>,
    /// The arguments that no caller can safely free, each with the reason.
    pub escapes: BTreeMap<usize, Error>,
}

/// Those of the functions that have been planned.
#[derive(Default)]
pub(super) struct Conventions(FxHashMap<Op, Convention>);

impl Conventions {
    pub fn of(&self, function: Op) -> Option<&Convention> {
        self.0.get(&function)
    }

    /// Tells whether more arguments escape than was known.
    pub fn record(&mut self, function: Op, convention: Convention) -> bool {
        let count = convention.escapes.len();
        count > self.0.insert(function, convention).map_or(0, |old| old.escapes.len())
    }
}
