//! The `arith` dialect: integer and floating-point arithmetic.

mod cast;
mod constant;
mod fold;
#[rustfmt::skip]
mod generated;
mod select;

pub use constant::{constant, constant_index, constant_int};
pub use generated::*;
