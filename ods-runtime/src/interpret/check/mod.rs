//! Checks rewrites by running functions before and after them.
//!
//! A rewrite is right if, wherever the old code is defined, the new code is defined and gives the
//! same values; poison may become anything.

mod baseline;
mod blame;
mod example;
mod passes;
mod rounding;
mod rules;
mod samples;

pub use baseline::{Baseline, Counterexample, Liberties};
pub use passes::PassChecker;
pub use rules::{Unchecked, check_rules, check_rules_on};
