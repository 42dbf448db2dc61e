//! The values of integer and float attributes, with the arithmetic that folders need.
//!
//! Each value has one representation, so values compare and hash by their bits.

mod float;
mod float_kind;
mod float_text;
mod int;

pub use float::FloatValue;
pub use float_kind::{FloatKind, Rounding};
pub use int::IntValue;
