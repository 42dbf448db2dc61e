//! What generated checks and conversions call.
//!
//! Nothing here panics. A question that has no answer, such as the rank of `i32`, gives `None`,
//! and that makes the check around it false. Numbers are `i64`, as in the definitions.

mod attributes;
mod hidden_shape;
mod matchers;
mod spelling;
mod types;

pub use attributes::*;
pub use hidden_shape::*;
pub use matchers::Matcher;
pub use spelling::*;
pub use types::*;

use crate::{Error, Ir, Op, Region, Result, Type, Value};

/// The longest list that a definition can ask for.
const MAX_LENGTH: usize = 1 << 24;

/// Whether `check` gets as far as an answer, and that is yes.
pub fn holds(check: impl FnOnce() -> Option<bool>) -> bool {
    check() == Some(true)
}

/// Runs `compute`, so that a `?` in it goes no further.
pub fn attempt<T>(compute: impl FnOnce() -> Option<T>) -> Option<T> {
    compute()
}

/// Whether `derive` gives an error, as it does when it calls a hook that is not written.
pub fn fails(derive: impl FnOnce() -> Result) -> bool {
    derive().is_err()
}

/// Whether the types of the results of `op` cannot be inferred.
pub fn cannot_infer(op: Op, ir: &Ir) -> bool {
    op.info(ir).infer.is_none_or(|inference| (inference.infer)(op, ir).is_err())
}

/// The type that a rule gave, or an error that quotes the rule.
pub fn derived<T>(derived: Option<T>, rule: &str) -> Result<T> {
    derived.ok_or_else(|| Error::new(format!("failed to verify that {rule}")))
}

/// The element at `index`.
pub fn at<T: Copy>(list: &[T], index: i64) -> Option<T> {
    list.get(usize::try_from(index).ok()?).copied()
}

/// Whether every element is `value`.
pub fn all_are<T: PartialEq>(list: &[T], value: T) -> bool {
    list.iter().all(|element| *element == value)
}

/// How many elements are `value`.
pub fn count<T: PartialEq>(list: &[T], value: T) -> i64 {
    list.iter().filter(|element| **element == value).count() as i64
}

/// `count` times `element`.
pub fn repeated<T: Copy>(count: i64, element: T) -> Option<Vec<T>> {
    let count = usize::try_from(count).ok().filter(|&count| count <= MAX_LENGTH)?;
    Some(vec![element; count])
}

/// The list without its first `front` and its last `back` elements.
pub fn without_ends<T: Copy>(list: &[T], front: i64, back: i64) -> Option<Vec<T>> {
    let end = list.len().checked_sub(usize::try_from(back).ok()?)?;
    Some(list.get(usize::try_from(front).ok()?..end)?.to_vec())
}

/// The type of each value.
pub fn types_of(values: &[Value], ir: &Ir) -> Vec<Type> {
    values.iter().map(|value| value.ty(ir)).collect()
}

/// The number of blocks.
pub fn block_count(region: Region, ir: &Ir) -> i64 {
    region.blocks(ir).len() as i64
}
