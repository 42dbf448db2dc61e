//! Generates Rust dialects from MLIR's op-definition language.

mod build;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
pub mod diagnostic;
mod emit;
pub mod expr;
pub mod format;
pub mod model;
mod naming;
mod prelude;
#[cfg(feature = "cli")]
mod scaffold;
pub mod source;
pub mod tablegen;
mod threads;

pub use build::{Build, Definitions, Generated};
pub use diagnostic::Error;
