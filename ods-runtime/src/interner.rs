//! Stores each distinct value once and names it by its index.
//!
//! Values are never moved or removed, so reading one takes no lock. Nor does finding one that was
//! asked for lately.

use std::hash::{BuildHasher, Hash};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, PoisonError};

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

const RECENT_SLOTS: usize = 1024;

pub(crate) struct Interner<T> {
    values: boxcar::Vec<T>,
    /// For each remainder of a hash, the hash and the index of the value last asked for.
    recent: Box<[AtomicU64]>,
    table: Mutex<HashTable<Entry>>,
}

/// The hash is kept so that growing the table does not read the values again.
#[derive(Clone, Copy)]
struct Entry {
    hash: u32,
    index: u32,
}

impl Entry {
    /// The table takes its bucket from the low bits and its tag from the high ones.
    fn spread(hash: u32) -> u64 {
        u64::from(hash) << 32 | u64::from(hash)
    }

    /// Apart from `intern`, so that the growing of tables is not compiled for each type of key.
    fn add_to(self, table: &mut HashTable<Self>) {
        table.insert_unique(Self::spread(self.hash), self, |entry| Self::spread(entry.hash));
    }
}

impl<T> Default for Interner<T> {
    fn default() -> Self {
        Self {
            values: boxcar::Vec::new(),
            recent: (0..RECENT_SLOTS).map(|_| u64::MAX.into()).collect(),
            table: Mutex::default(),
        }
    }
}

impl<T> Interner<T> {
    /// The index of the value that `matches` the key, from which `make` builds it if it is new.
    ///
    /// Equal values must come with keys that hash alike. Neither closure may intern.
    pub(crate) fn intern<K: Hash>(
        &self,
        key: K,
        matches: impl Fn(&K, &T) -> bool,
        make: impl FnOnce(K) -> T,
    ) -> u32 {
        let hash = FxBuildHasher.hash_one(&key) as u32;
        let recent = &self.recent[hash as usize % RECENT_SLOTS];
        let guess = recent.load(Ordering::Relaxed);
        let (known_hash, index) = ((guess >> 32) as u32, guess as u32);
        let is_known = |known| matches(&key, known);
        if known_hash == hash && self.values.get(index as usize).is_some_and(is_known) {
            return index;
        }
        let index = self.find_or_add(hash, key, matches, make);
        recent.store(u64::from(hash) << 32 | u64::from(index), Ordering::Relaxed);
        index
    }

    fn find_or_add<K>(
        &self,
        hash: u32,
        key: K,
        matches: impl Fn(&K, &T) -> bool,
        make: impl FnOnce(K) -> T,
    ) -> u32 {
        let mut table = self.table.lock().unwrap_or_else(PoisonError::into_inner);
        let is_match = |entry: &Entry| entry.hash == hash && matches(&key, self.get(entry.index));
        if let Some(entry) = table.find(Entry::spread(hash), is_match) {
            return entry.index;
        }
        let index = u32::try_from(self.values.push(make(key))).expect("fewer than 2^32 values");
        Entry { hash, index }.add_to(&mut table);
        index
    }

    #[inline]
    pub(crate) fn get(&self, index: u32) -> &T {
        self.values.get(index as usize).expect("the handle belongs to this context")
    }
}
