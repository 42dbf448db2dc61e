//! The `math` dialect: elementary functions.

#[rustfmt::skip]
mod generated;

pub use generated::*;
