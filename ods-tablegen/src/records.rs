//! The result of evaluation, as later stages read it.
//!
//! Handles are `Copy` and borrow from [`Records`].

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use super::patch::{Change, Patches};
use super::store::{RecordData, RecordId, Store};
use super::unit::Unit;
use super::value::{Dag, List, Value};
use crate::source::{FileId, Span};

/// Every record that one file defines, with its includes.
pub struct Records {
    pub(super) store: Arc<Store>,
    pub(super) unit: Arc<Unit>,
    pub(super) patches: Patches,
}

impl Records {
    /// Every record, anonymous ones too, in the order of definition.
    pub fn iter(&self) -> impl Iterator<Item = Record<'_>> {
        self.store.originals().map(|id| self.record(id))
    }

    /// The records that derive from `class`, anonymous ones too, in the order of definition.
    pub fn derived_from<'r>(&'r self, class: &str) -> impl Iterator<Item = Record<'r>> + use<'r> {
        let members = self.store.symbol(class).and_then(|class| self.store.members(class));
        members.unwrap_or_default().iter().map(|&id| self.record(id))
    }

    /// Whether `file` is the one that was evaluated, or one that it includes.
    pub fn draws_on(&self, file: FileId) -> bool {
        self.unit.draws_on(file)
    }

    pub(super) fn record(&self, id: RecordId) -> Record<'_> {
        Record { records: self, id }
    }
}

/// A `def`, or an instance of a class such as `Variadic<I32>`.
///
/// Instances of one class with equal arguments are equal, though each keeps the places of its
/// own strings. A typed getter gives `None` for a field that is missing, unset or of another type.
#[derive(Clone, Copy)]
pub struct Record<'r> {
    records: &'r Records,
    id: RecordId,
}

impl<'r> Record<'r> {
    fn data(self) -> &'r RecordData {
        self.records.store.record(self.id)
    }

    /// What is equal for equal records.
    pub(super) fn original(self) -> RecordId {
        self.data().original
    }

    /// The record's name; `anonymous_7` or the like if it was given none.
    pub fn name(self) -> &'r str {
        self.records.store.name(self.data().name)
    }

    /// Whether the record was given no name.
    pub fn is_anonymous(self) -> bool {
        self.data().is_anonymous
    }

    /// The name in the `def`, or a `Class<...>` that made the record. To point at one
    /// use of an anonymous record, take [`Value::span`].
    pub fn span(self) -> Span {
        self.records.unit.span(self.records.store.record_place(self.id))
    }

    /// The `defm`s, or the records, whose evaluation made this one, innermost first.
    pub fn instantiated_at(self) -> impl Iterator<Item = Span> + use<'r> {
        let places = self.records.store.places(Some(self.data().site));
        places.skip(1).map(move |place| self.records.unit.span(place))
    }

    /// The names of all the classes that the record derives from, bases first.
    pub fn superclasses(self) -> impl DoubleEndedIterator<Item = &'r str> + use<'r> {
        let store = &self.records.store;
        store.record_shape(self.id).classes.iter().map(|&class| store.name(class))
    }

    /// Whether the record derives from `class`.
    pub fn is_a(self, class: &str) -> bool {
        let store = &self.records.store;
        store.symbol(class).is_some_and(|class| store.is_a(self.id, class))
    }

    /// The names and values of all fields, inherited ones first.
    pub fn fields(self) -> impl Iterator<Item = (&'r str, Value<'r>)> + use<'r> {
        let (records, store) = (self.records, &self.records.store);
        let names = store.record_shape(self.id).fields.keys().map(|&name| store.name(name));
        names.zip(store.field_values(self.id).iter().map(|&val| Value::new(records, val)))
    }

    /// The value of the field `name`, which may be unset.
    pub fn field(self, name: &str) -> Option<Value<'r>> {
        if let Some(Change::Replace(value)) = self.records.patches.get(self, name) {
            return value.as_ref().map(|value| value.get());
        }
        let store = &self.records.store;
        let index = store.record_shape(self.id).fields.get_index_of(&store.symbol(name)?)?;
        Some(Value::new(self.records, store.field_values(self.id)[index]))
    }

    /// The `string` or `code` field `name`.
    pub fn string(self, name: &str) -> Option<&'r str> {
        self.field(name)?.as_str()
    }

    /// The value of the field `name`, if it is a string that is not blank.
    pub fn filled(self, name: &str) -> Option<Value<'r>> {
        self.field(name).filter(|value| value.as_str().is_some_and(|text| !text.trim().is_empty()))
    }

    /// The `int`, `bit` or `bits` field `name`.
    pub fn int(self, name: &str) -> Option<i64> {
        self.field(name)?.as_int()
    }

    /// The `bit` field `name`.
    pub fn bool(self, name: &str) -> Option<bool> {
        self.field(name)?.as_bool()
    }

    /// The record in the field `name`.
    pub fn record(self, name: &str) -> Option<Record<'r>> {
        self.field(name)?.as_record()
    }

    /// The `dag` field `name`.
    pub fn dag(self, name: &str) -> Option<Dag<'r>> {
        self.field(name)?.as_dag()
    }

    /// The elements of the `list` field `name`; none if it is missing or unset.
    pub fn list(self, name: &str) -> List<'r> {
        let own = self.field(name).and_then(Value::as_list).unwrap_or(List::new(self.records, &[]));
        match self.records.patches.get(self, name) {
            Some(Change::Append(more)) => own.followed_by(more),
            _ => own,
        }
    }
}

impl PartialEq for Record<'_> {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.records.store, &other.records.store)
            && self.data().original == other.data().original
    }
}

impl Eq for Record<'_> {}

impl Hash for Record<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.data().original.hash(state);
    }
}

impl fmt::Debug for Record<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.name())
    }
}
