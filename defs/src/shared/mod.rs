//! Rules and queries that several dialects have in common.

mod constant;

pub use constant::{constant_int, constant_of, fold_to_value};
