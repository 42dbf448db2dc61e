//! The `arith` dialect: integer and floating-point arithmetic.

mod build;
mod canonicalize;
mod cast;
mod constant;
mod fold;
pub(crate) mod rules;
#[rustfmt::skip]
mod generated;
pub(crate) mod meaning;
mod select;

pub use build::{Arithmetic, fast_math_of};
pub use constant::{constant, constant_index, constant_int};
pub use generated::*;
