//! The tables that own every name, value, class and record.
//!
//! Tables only grow, so a value is a few plain words that can be copied freely.

use std::ops::Range;

use indexmap::{IndexMap, IndexSet};
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::unit::Place;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Symbol(pub u32);
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct RecordId(pub u32);

#[derive(Clone, Copy, Debug)]
pub(super) struct Run {
    pub start: u32,
    pub len: u32,
}

impl Run {
    pub fn range(self) -> Range<usize> {
        self.start as usize..(self.start + self.len) as usize
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Data {
    Unset,
    Int(i64),
    String(Run),
    List(Run),
    Dag(Run),
    Record(RecordId),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Val {
    pub data: Data,
    pub place: Place,
}

pub(super) struct RecordData {
    pub name: Symbol,
    pub anonymous: bool,
    pub places: Vec<Place>,
    pub classes: Vec<Symbol>,
    pub fields: IndexMap<Symbol, Val, FxBuildHasher>,
}

#[derive(Default)]
pub(super) struct Store {
    pub names: IndexSet<String, FxBuildHasher>,
    pub text: String,
    pub values: Vec<Val>,
    pub records: Vec<RecordData>,
    pub by_name: FxHashMap<Symbol, RecordId>,
}

impl Store {
    pub fn symbol(&self, name: &str) -> Option<Symbol> {
        self.names
            .get_index_of(name)
            .map(|index| Symbol(index as u32))
    }

    pub fn name(&self, symbol: Symbol) -> &str {
        &self.names[symbol.0 as usize]
    }
}
