//! Reads TableGen and evaluates it to records.
//!
//! `preprocess` makes one text of a file and its includes. `syntax` parses that into
//! statements, `lower` resolves its names and checks its types, and `eval` runs it into the `store`,
//! which [`Records`] then offers to read. Every value keeps its place in the source.

mod ahead;
mod damage;
mod eval;
#[cfg(feature = "cli")]
mod json;
mod limits;
mod lower;
mod operator;
mod patch;
mod preprocess;
mod print;
mod program;
mod records;
mod store;
mod syntax;
mod token;
mod tree;
mod types;
mod unit;
mod value;

use std::path::PathBuf;

pub use patch::Patch;
pub use records::{Record, Records};
pub use value::{Dag, DagArg, Value, ValueKind};

use crate::diagnostic::Diagnostics;
use crate::source::{FileId, SourceMap};

/// Evaluates `file`. After an error, some records are missing or [damaged](Records::damaged).
///
/// An include is looked for beside the including file, then in `include_dirs`, then in the
/// prelude. The limits on nesting assume a [deep stack](crate::threads::with_deep_stack).
pub fn load(
    sources: &mut SourceMap,
    file: FileId,
    include_dirs: &[PathBuf],
    diagnostics: &mut Diagnostics,
) -> Records {
    let errors = diagnostics.error_count();
    let unit = preprocess::preprocess(sources, file, include_dirs, diagnostics);
    // Without a file, every name that it defines would be one more error.
    let is_complete = diagnostics.error_count() == errors;
    let store = if is_complete { lower::evaluate(&unit, diagnostics) } else { store::Store::new() };
    Records { store: store.into(), unit: unit.into(), patches: Default::default() }
}
