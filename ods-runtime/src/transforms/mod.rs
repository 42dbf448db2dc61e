//! The general passes. They ask only traits and interfaces, so they work on any dialect, and every
//! driver has them.

mod canonicalize;
pub mod cse;
#[rustfmt::skip]
mod generated;
mod inline;
mod licm;
mod mem2reg;
mod sccp;
mod strip_debuginfo;
mod symbol_dce;

pub use generated::*;
pub use inline::{InlineMode, inline_call};
pub use licm::hoist_invariants;
