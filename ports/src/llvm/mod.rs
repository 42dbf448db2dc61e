//! MLIR's `llvm` dialect.

mod aggregates;
mod attributes;
mod branches;
mod calls;
pub mod function;
mod keywords;
mod types;

pub use aggregates::*;
pub use attributes::*;
pub use branches::*;
pub use calls::*;
pub use keywords::*;
pub use types::*;
