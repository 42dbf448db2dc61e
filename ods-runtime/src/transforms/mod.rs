//! The general passes. They ask only traits and interfaces, so they work on any dialect, and every
//! driver has them.

pub mod cse;
#[rustfmt::skip]
mod generated;

pub use generated::*;
