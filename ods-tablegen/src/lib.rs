//! Reads TableGen and evaluates it to records.
//!
//! `preprocess` makes one text of a file and its includes. `syntax` parses that into
//! statements, `lower` resolves its names and checks its types, and `eval` runs it into the `store`,
//! which [`Records`] then offers to read. Every value keeps its place in the source.
//!
//! This is the front of `ods-gen`, and no interface for others. It is a crate of its own because
//! it is small and takes much of the time: a build script can afford to have it optimized.

mod ahead;
mod damage;
pub mod diagnostic;
mod eval;
pub mod grammars;
#[cfg(feature = "json")]
mod json;
mod library;
mod limits;
mod lower;
mod operator;
mod patch;
mod preprocess;
mod print;
mod program;
mod records;
pub mod source;
mod store;
mod syntax;
pub mod threads;
pub mod token;
mod tree;
mod types;
mod unit;
mod value;

use std::path::PathBuf;

pub use library::{File, Library};
pub use patch::Patch;
pub use records::{Record, Records};
pub use value::{Dag, DagArg, List, Value, ValueKind};

use crate::diagnostic::Diagnostics;
use crate::source::{FileId, SourceMap};

/// Evaluates `file`. After an error, some records are missing or [damaged](Records::damaged).
///
/// An include is looked for beside the including file, then in `include_dirs`, then in the
/// [`Library`]. The limits on nesting assume a [deep stack](crate::threads::with_deep_stack).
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
    let store = if is_complete {
        lower::evaluate(&unit, sources.library(), diagnostics)
    } else {
        store::Store::new()
    };
    Records { store: store.into(), unit: unit.into(), patches: Default::default() }
}

/// Adds to `sources` the files that [`load`] would read, and evaluates nothing.
pub fn read_includes(sources: &mut SourceMap, file: FileId, include_dirs: &[PathBuf]) {
    preprocess::preprocess(sources, file, include_dirs, &mut Diagnostics::new());
}
