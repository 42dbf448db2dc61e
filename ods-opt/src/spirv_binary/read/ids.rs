//! A table by id whose size does not depend on how large the ids are.

use rustc_hash::FxHashMap;

use crate::spirv_binary::format::Id;

/// Ids are usually numbered without gaps, and are then found by their position.
pub(super) struct IdTable<T> {
    dense: Vec<Option<T>>,
    /// The most entries of `dense`.
    dense_limit: usize,
    sparse: FxHashMap<Id, T>,
}

impl<T: Copy> IdTable<T> {
    /// A table for a binary of so many words, of which it takes two or more to define an id.
    pub fn new(word_count: usize) -> Self {
        Self {
            dense: Vec::with_capacity(word_count / 2),
            dense_limit: word_count,
            sparse: FxHashMap::default(),
        }
    }

    pub fn get(&self, id: Id) -> Option<T> {
        match self.dense.get(id as usize) {
            Some(entry) => *entry,
            None => self.sparse.get(&id).copied(),
        }
    }

    /// Returns the entry that the id had.
    pub fn insert(&mut self, id: Id, entry: T) -> Option<T> {
        let index = id as usize;
        if index >= self.dense_limit {
            return self.sparse.insert(id, entry);
        }
        if index >= self.dense.len() {
            self.dense.resize(index + 1, None);
        }
        self.dense[index].replace(entry)
    }
}
