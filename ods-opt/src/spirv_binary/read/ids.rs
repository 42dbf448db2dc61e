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
    pub fn new(dense_limit: usize) -> Self {
        Self { dense: Vec::new(), dense_limit, sparse: FxHashMap::default() }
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

    pub fn entries(&self) -> impl Iterator<Item = (Id, T)> {
        let dense = (0..).zip(&self.dense).filter_map(|(id, &entry)| Some((id, entry?)));
        dense.chain(self.sparse.iter().map(|(&id, &entry)| (id, entry)))
    }
}
