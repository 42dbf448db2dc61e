//! Finds the records that an error has touched.
//!
//! Later stages pass over these, and so can check all others without bringing errors that only
//! follow from the first.

use rustc_hash::{FxHashMap, FxHashSet};

use super::records::{Record, Records};
use super::store::{Data, RecordId, SequenceId, Symbol, TextId, Val};

/// What the errors of a file have left behind.
#[derive(Default)]
pub(super) struct Damage {
    /// The records that were made in spite of an error.
    pub flawed: FxHashSet<RecordId>,
    /// The names whose definitions were dropped.
    pub dropped: FxHashSet<Symbol>,
}

impl Records {
    /// The records that have an error, and those that refer to one, by value or by its name in a
    /// string. Referring to a record that `is_harmless` does not count.
    pub fn damaged<'r>(&'r self, is_harmless: fn(Record<'r>) -> bool) -> Vec<Record<'r>> {
        let Damage { flawed, dropped } = &self.store.damage;
        if flawed.is_empty() && dropped.is_empty() {
            return Vec::new();
        }
        let flawed = flawed.iter().map(|&id| self.record(id));
        let names = (flawed.filter(|&record| !is_harmless(record)).map(Record::name))
            .chain(dropped.iter().map(|&name| self.store.name(name)));
        let mut search = Search {
            records: self,
            is_harmless,
            lost: names.map(stem).collect(),
            known: FxHashMap::default(),
        };
        let ids = self.store.originals().filter(|&id| search.record(id));
        ids.map(|id| self.record(id)).collect()
    }
}

/// What `Toy_BoxType`, `Toy_Box` and `BoxType` have in common.
fn stem(name: &str) -> &str {
    let name = name.split_once('_').map_or(name, |(_, class)| class);
    let suffixes = ["Type", "Attr"].iter();
    suffixes.fold(name, |name, suffix| {
        let stem = name.strip_suffix(suffix);
        stem.filter(|stem| !stem.is_empty()).unwrap_or(name)
    })
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Node {
    Record(RecordId),
    Sequence(SequenceId),
    Text(TextId),
}

struct Search<'r> {
    records: &'r Records,
    is_harmless: fn(Record<'r>) -> bool,
    lost: FxHashSet<&'r str>,
    /// Values share their parts, so each is searched once.
    known: FxHashMap<Node, bool>,
}

impl Search<'_> {
    fn once(&mut self, node: Node, search: impl FnOnce(&mut Self) -> bool) -> bool {
        if let Some(&is_damaged) = self.known.get(&node) {
            return is_damaged;
        }
        // A record may refer to itself.
        self.known.insert(node, false);
        let is_damaged = search(self);
        self.known.insert(node, is_damaged);
        is_damaged
    }

    fn record(&mut self, id: RecordId) -> bool {
        let store = &self.records.store;
        store.damage.flawed.contains(&id)
            || self.once(Node::Record(id), |this| this.any(store.field_values(id)))
    }

    fn any(&mut self, vals: &[Val]) -> bool {
        let store = &self.records.store;
        vals.iter().any(|val| match val.data {
            Data::Record(id) => !(self.is_harmless)(self.records.record(id)) && self.record(id),
            Data::List(id) | Data::Dag(id) => {
                self.once(Node::Sequence(id), |this| this.any(store.elements(id)))
            }
            Data::String(id) => self.once(Node::Text(id), |this| this.names_lost(store.str(id))),
            _ => false,
        })
    }

    fn names_lost(&self, text: &str) -> bool {
        let mut words = text.split(|c: char| !c.is_ascii_alphanumeric() && c != '_');
        words.any(|word| self.lost.contains(stem(word)))
    }
}
