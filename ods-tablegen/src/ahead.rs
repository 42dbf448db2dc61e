//! Parses the chunks of a unit on several threads, ahead of their reader.
//!
//! That is sound because a statement reads the same whatever came before it.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::syntax;
use super::tree::Node;
use super::unit::Unit;
use crate::threads::with_helpers;

/// Parsing takes about twice as long as all that its reader does.
const MOST_HELPERS: usize = 2;

pub(super) struct Chunks<'u> {
    unit: &'u Unit,
    parsed: Vec<OnceLock<Vec<Node>>>,
    /// The first chunk that no thread has taken.
    next: AtomicUsize,
}

impl<'u> Chunks<'u> {
    /// Runs `read` while other threads parse.
    pub fn with<T>(unit: &'u Unit, read: impl FnOnce(&Self) -> T) -> T {
        let count = unit.chunk_count();
        let chunks = Self { unit, parsed: vec![OnceLock::new(); count], next: AtomicUsize::new(0) };
        let help = || while chunks.parse_next() {};
        with_helpers(MOST_HELPERS.min(count - 1), &help, || {
            let result = read(&chunks);
            chunks.next.store(count, Ordering::Relaxed);
            result
        })
    }

    /// The statements of chunk `index`, up to the first that is broken. Rather than wait for
    /// them, the caller parses later chunks.
    pub fn get(&self, index: usize) -> Option<&[Node]> {
        while self.parsed.get(index)?.get().is_none() && self.parse_next() {}
        self.parse(index)
    }

    fn parse_next(&self) -> bool {
        self.parse(self.next.fetch_add(1, Ordering::Relaxed)).is_some()
    }

    fn parse(&self, index: usize) -> Option<&[Node]> {
        let statements = || syntax::statements(&self.unit.text, self.unit.chunk(index));
        Some(self.parsed.get(index)?.get_or_init(statements))
    }
}
