//! Finds what a definition says twice.

use std::hash::Hash;

use rustc_hash::FxHashMap;

/// Each of `items` whose `key` an earlier one has, with the first that has it.
pub(super) fn repeats<'a, T, K: Hash + Eq>(
    items: impl IntoIterator<Item = &'a T>,
    key: impl Fn(&'a T) -> K,
) -> Vec<(&'a T, &'a T)> {
    let mut firsts = FxHashMap::default();
    let pairs = items.into_iter().map(|item| (item, *firsts.entry(key(item)).or_insert(item)));
    pairs.filter(|&(item, first)| !std::ptr::eq(item, first)).collect()
}
