//! Evaluated values, as later stages read them.
//!
//! A value's span is where it was written, however many template arguments, variables and
//! fields it has passed through since.

use std::ops::Range;
use std::{fmt, slice};

use super::patch::OwnedValue;
use super::records::{Record, Records};
use super::store::{Data, Origin, Val};
use super::unit::Place;
use crate::source::Span;

/// The value of a field, a list element or a dag argument.
#[derive(Clone, Copy)]
pub struct Value<'r> {
    pub(super) records: &'r Records,
    pub(super) val: Val,
}

/// What a [`Value`] holds.
#[derive(Clone, Debug)]
pub enum ValueKind<'r> {
    /// `?`, or `bits` with a `?` among them.
    Unset,
    /// An `int`, a `bit`, or `bits` that are all set.
    Int(i64),
    /// A `string` or `code`.
    String(&'r str),
    /// A `list`.
    List(List<'r>),
    /// A `dag`.
    Dag(Dag<'r>),
    /// A record.
    Record(Record<'r>),
}

impl<'r> Value<'r> {
    pub(super) fn new(records: &'r Records, val: Val) -> Self {
        Self { records, val }
    }

    /// What the value holds.
    pub fn kind(self) -> ValueKind<'r> {
        let (records, store) = (self.records, &self.records.store);
        match self.val.data {
            Data::Unset | Data::FieldBit(..) => ValueKind::Unset,
            Data::Int(int) => ValueKind::Int(int),
            Data::Bits(_) => store.int(self.val.data).map_or(ValueKind::Unset, ValueKind::Int),
            Data::String(text) => ValueKind::String(store.str(text)),
            Data::List(list) => ValueKind::List(List::new(records, store.elements(list))),
            Data::Dag(dag) => ValueKind::Dag(Dag { records, parts: store.elements(dag) }),
            Data::Record(id) => ValueKind::Record(records.record(id)),
        }
    }

    /// Where the value was written.
    pub fn span(self) -> Span {
        self.records.unit.span(self.val.place)
    }

    /// Where the bytes `range` of this string were written, through escapes and pastes.
    pub fn span_of(self, range: Range<usize>) -> Span {
        let first = self.place_of_byte(range.start);
        let place = range.last().map_or(first, |last| first.to(self.place_of_byte(last)));
        self.records.unit.span(place)
    }

    /// The place of the character that holds the byte `offset`, or of the part that computed it.
    fn place_of_byte(self, mut offset: usize) -> Place {
        let Records { store, unit, .. } = self.records;
        let mut val = self.val;
        while let Data::String(text) = val.data {
            match store.text(text).origin {
                Origin::Computed => break,
                Origin::Verbatim(place) => return unit.character(place, offset, false),
                Origin::Escaped(place) => return unit.character(place, offset, true),
                Origin::Pieces(pieces) => {
                    let Some((&last, others)) = store.values(pieces).split_last() else {
                        break;
                    };
                    let holds_offset = |piece: &Val| {
                        let length = Value::new(self.records, *piece).as_str().map_or(0, str::len);
                        offset.checked_sub(length).map(|rest| offset = rest).is_none()
                    };
                    val = others.iter().copied().find(holds_offset).unwrap_or(last);
                }
            }
        }
        val.place
    }

    /// Whether the value is `?`.
    pub fn is_unset(self) -> bool {
        matches!(self.kind(), ValueKind::Unset)
    }

    /// The text of a `string` or `code`.
    pub fn as_str(self) -> Option<&'r str> {
        if let ValueKind::String(text) = self.kind() { Some(text) } else { None }
    }

    /// The number in an `int`, a `bit` or `bits`.
    pub fn as_int(self) -> Option<i64> {
        if let ValueKind::Int(int) = self.kind() { Some(int) } else { None }
    }

    /// Whether a number is other than zero.
    pub fn as_bool(self) -> Option<bool> {
        self.as_int().map(|int| int != 0)
    }

    /// The elements of a `list`.
    pub fn as_list(self) -> Option<List<'r>> {
        if let ValueKind::List(list) = self.kind() { Some(list) } else { None }
    }

    /// The value as a `dag`.
    pub fn as_dag(self) -> Option<Dag<'r>> {
        if let ValueKind::Dag(dag) = self.kind() { Some(dag) } else { None }
    }

    /// The value as a record.
    pub fn as_record(self) -> Option<Record<'r>> {
        if let ValueKind::Record(record) = self.kind() { Some(record) } else { None }
    }
}

impl fmt::Debug for Value<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.kind().fmt(formatter)
    }
}

/// The elements of a list, as an iterator.
#[derive(Clone)]
pub struct List<'r> {
    records: &'r Records,
    elements: slice::Iter<'r, Val>,
    /// What patches add.
    more: slice::Iter<'r, OwnedValue>,
}

impl<'r> List<'r> {
    pub(super) fn new(records: &'r Records, elements: &'r [Val]) -> Self {
        Self { records, elements: elements.iter(), more: [].iter() }
    }

    pub(super) fn followed_by(self, more: &'r [OwnedValue]) -> Self {
        Self { more: more.iter(), ..self }
    }

    /// The elements that are records.
    pub fn records(self) -> impl Iterator<Item = Record<'r>> + Clone + use<'r> {
        self.filter_map(Value::as_record)
    }

    /// The elements that are strings.
    pub fn strings(self) -> impl Iterator<Item = &'r str> + Clone + use<'r> {
        self.filter_map(Value::as_str)
    }
}

impl<'r> Iterator for List<'r> {
    type Item = Value<'r>;

    fn next(&mut self) -> Option<Value<'r>> {
        let own = self.elements.next().map(|&val| Value::new(self.records, val));
        own.or_else(|| self.more.next().map(OwnedValue::get))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let length = self.elements.len() + self.more.len();
        (length, Some(length))
    }
}

impl ExactSizeIterator for List<'_> {}

impl fmt::Debug for List<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_list().entries(self.clone()).finish()
    }
}

/// An operator with arguments that may have names: `(ins I32:$lhs, I32:$rhs)`.
#[derive(Clone, Copy)]
pub struct Dag<'r> {
    records: &'r Records,
    /// A value and its name for the operator, then for each argument.
    parts: &'r [Val],
}

impl<'r> Dag<'r> {
    /// The operator, such as the record `ins`.
    pub fn operator(self) -> Value<'r> {
        Value::new(self.records, self.parts[0])
    }

    /// The operator with its name, as in `(Op:$name)`.
    pub fn head(self) -> DagArg<'r> {
        self.argument(&self.parts[..2])
    }

    fn argument(self, pair: &[Val]) -> DagArg<'r> {
        let name = Value::new(self.records, pair[1]);
        DagArg {
            value: Value::new(self.records, pair[0]),
            name: (!name.is_unset()).then_some(name),
        }
    }

    /// The arguments.
    pub fn args(self) -> impl ExactSizeIterator<Item = DagArg<'r>> + Clone + use<'r> {
        self.parts[2..].chunks_exact(2).map(move |pair| self.argument(pair))
    }
}

impl fmt::Debug for Dag<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_list().entry(&self.operator()).entries(self.args()).finish()
    }
}

/// One argument of a [`Dag`].
#[derive(Clone, Copy, Debug)]
pub struct DagArg<'r> {
    /// What stands before the colon; unset for a bare `$name`.
    pub value: Value<'r>,
    name: Option<Value<'r>>,
}

impl<'r> DagArg<'r> {
    /// The argument's name, without the `$`.
    pub fn name(self) -> Option<&'r str> {
        self.name?.as_str()
    }

    /// Where `$name` was written, or else the value.
    pub fn name_span(self) -> Span {
        self.name.unwrap_or(self.value).span()
    }
}
