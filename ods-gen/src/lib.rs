//! Generates Rust dialects from MLIR's op-definition language.
//!
//! A build script calls [`Build::generate`]. Any other program calls [`Build::load`], and gets the
//! code and the docs of each dialect as text.

mod build;
mod bundled;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod embedded;
mod emit;
mod expr;
mod format;
mod lower;
#[cfg(feature = "lsp")]
mod lsp;
mod model;
mod naming;
mod overlay;
mod ports;
mod prelude;
mod rust;
#[cfg(feature = "cli")]
mod scaffold;
mod settings;
mod watch;

use ods_tablegen::{self as tablegen, diagnostic, source, threads};

pub use build::{Build, Definitions, Generated};
#[doc(inline)]
pub use diagnostic::located::{Diagnostic, Location, Note, Position};
#[doc(inline)]
pub use diagnostic::{Error, Severity};
pub use model::ConstraintCounts;
