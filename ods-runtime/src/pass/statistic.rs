//! What a pass counts while it runs.

use std::cell::Cell;

/// A counter of a pass.
#[derive(Clone, Debug)]
pub struct Statistic {
    /// Its name in the report.
    pub name: &'static str,
    /// What it counts.
    pub description: &'static str,
    value: Cell<u64>,
}

impl Statistic {
    /// A counter at zero.
    pub const fn new(name: &'static str, description: &'static str) -> Self {
        Self { name, description, value: Cell::new(0) }
    }

    /// Counts `count` more.
    pub fn add(&self, count: usize) {
        self.value.set(self.value() + count as u64);
    }

    /// Counts one more.
    pub fn increment(&self) {
        self.add(1);
    }

    /// What it has counted.
    pub fn value(&self) -> u64 {
        self.value.get()
    }
}
