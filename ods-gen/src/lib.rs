//! Generates Rust dialects from MLIR's op-definition language.

pub mod diagnostic;
pub mod expr;
pub mod format;
pub mod model;
mod prelude;
pub mod source;
pub mod tablegen;

pub use diagnostic::Error;
