//! Which value stands for which, where the one that stands in may be replaced in its turn.
//!
//! No chain of replacements is a ring, and following one shortens it.

use rustc_hash::FxHashMap;

use crate::Value;

pub(crate) type Replacements = FxHashMap<Value, Value>;

/// The end of the chain that starts at `value`. `relinked` is told of each value that now skips a
/// link, and of the replacement that it had before.
pub(crate) fn follow(
    replacements: &mut Replacements,
    mut value: Value,
    mut relinked: impl FnMut(Value, Value),
) -> Value {
    while let Some(&next) = replacements.get(&value) {
        let Some(&after_next) = replacements.get(&next) else {
            return next;
        };
        replacements.insert(value, after_next);
        relinked(value, next);
        value = after_next;
    }
    value
}
