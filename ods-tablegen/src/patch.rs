//! Changes to the fields of finished records, whose new values may come from another file.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::records::{Record, Records};
use super::store::{RecordId, Val};
use super::value::Value;

/// A value together with the records that it lives in.
pub(super) struct OwnedValue {
    records: Records,
    val: Val,
}

impl OwnedValue {
    fn new(value: Value<'_>) -> Self {
        let (store, unit) = (Arc::clone(&value.records.store), Arc::clone(&value.records.unit));
        Self { records: Records { store, unit, patches: Patches::default() }, val: value.val }
    }

    pub fn get(&self) -> Value<'_> {
        Value::new(&self.records, self.val)
    }
}

pub(super) enum Change {
    /// The field has this value, or is gone.
    Replace(Option<OwnedValue>),
    /// The list goes on with these elements.
    Append(Vec<OwnedValue>),
}

/// A change to one field of one record, to be [applied](Records::apply) to the records that hold it.
pub struct Patch {
    record: RecordId,
    field: &'static str,
    change: Change,
}

#[derive(Default)]
pub(super) struct Patches(FxHashMap<RecordId, Vec<(&'static str, Change)>>);

impl Patches {
    pub fn get(&self, record: Record<'_>, field: &str) -> Option<&Change> {
        if self.0.is_empty() {
            return None;
        }
        let changes = self.0.get(&record.original())?;
        changes.iter().find(|(name, _)| *name == field).map(|(_, change)| change)
    }
}

impl Record<'_> {
    /// The patch that gives `field` this `value`, or removes it.
    pub fn replace(self, field: &'static str, value: Option<Value<'_>>) -> Patch {
        Patch {
            record: self.original(),
            field,
            change: Change::Replace(value.map(OwnedValue::new)),
        }
    }

    /// The patch that adds `elements` to what [`Self::list`] gives for `field`.
    pub fn append<'v>(
        self,
        field: &'static str,
        elements: impl Iterator<Item = Value<'v>>,
    ) -> Patch {
        let change = Change::Append(elements.map(OwnedValue::new).collect());
        Patch { record: self.original(), field, change }
    }
}

impl Records {
    /// Makes a change to one of these records.
    pub fn apply(&mut self, Patch { record, field, change }: Patch) {
        let changes = self.patches.0.entry(record).or_default();
        match (changes.iter_mut().find(|(name, _)| *name == field), change) {
            (Some((_, Change::Append(earlier))), Change::Append(more)) => earlier.extend(more),
            (Some((_, earlier)), change) => *earlier = change,
            (None, change) => changes.push((field, change)),
        }
    }
}
