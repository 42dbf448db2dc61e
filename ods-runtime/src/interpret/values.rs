//! What each value of the IR holds.

use rustc_hash::FxHashMap;

use crate::Value;
use crate::eval::Datum;

/// Where the [`ValueTable`] keeps one value.
#[derive(Clone, Copy)]
pub(super) struct Slot(usize);

/// Has a slot for each value that a run has met, so a small function in large IR starts at once.
#[derive(Default)]
pub(super) struct ValueTable {
    slots: FxHashMap<Value, Slot>,
    data: Vec<Option<Datum>>,
}

impl ValueTable {
    pub fn slot(&mut self, value: Value) -> Slot {
        *self.slots.entry(value).or_insert_with(|| {
            self.data.push(None);
            Slot(self.data.len() - 1)
        })
    }

    pub fn find(&self, value: Value) -> Option<&Datum> {
        self.get(*self.slots.get(&value)?)
    }

    #[inline]
    pub fn get(&self, slot: Slot) -> Option<&Datum> {
        self.data[slot.0].as_ref()
    }

    #[inline]
    pub fn set(&mut self, slot: Slot, datum: Datum) {
        self.data[slot.0] = Some(datum);
    }

    #[inline(always)]
    pub fn set_to_clone(&mut self, slot: Slot, datum: &Datum) {
        match &mut self.data[slot.0] {
            Some(old) => old.overwrite(datum),
            unset => *unset = Some(datum.clone()),
        }
    }
}
