//! The tables that own every name, value, shape and record.
//!
//! Tables only grow and values never change, so a value is three plain words that are copied
//! freely, and passing a list or a string along costs nothing.

use std::iter;
use std::ops::Range;
use std::sync::OnceLock;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::damage::Damage;
use super::types::{Base, Shape, ShapeId, Type};
use super::unit::Place;

/// An interned name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Symbol(u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct RecordId(pub u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct TextId(u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct SequenceId(u32);

#[derive(Clone, Copy, Debug)]
pub(super) struct SiteId(u32);

/// Neighbouring entries of a table.
#[derive(Clone, Copy, Debug)]
pub(super) struct Run {
    start: u32,
    end: u32,
}

impl Run {
    fn new(range: Range<usize>) -> Self {
        Self { start: range.start as u32, end: range.end as u32 }
    }

    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Data {
    Unset,
    /// An `int` or a `bit`.
    Int(i64),
    /// The least significant bit first.
    Bits(SequenceId),
    /// A bit of another field, which is unset there.
    FieldBit(Symbol, u32),
    String(TextId),
    List(SequenceId),
    /// A value and its name for the operator, then for each argument.
    Dag(SequenceId),
    Record(RecordId),
}

/// A value, and where it was written.
#[derive(Clone, Copy, Debug)]
pub(super) struct Val {
    pub data: Data,
    pub place: Place,
}

impl Data {
    pub fn at(self, place: Place) -> Val {
        Val { data: self, place }
    }
}

/// Where the characters of a string come from.
#[derive(Clone, Copy)]
pub(super) enum Origin {
    /// They are this place, byte for byte.
    Verbatim(Place),
    /// They are this place, with its escapes replaced.
    Escaped(Place),
    /// They are these strings, joined.
    Pieces(Run),
    Computed,
}

pub(super) struct Text {
    bytes: Run,
    pub origin: Origin,
    /// Written as `[{ }]`, at least in part.
    pub is_code: bool,
}

/// How far a walk over a value has to go. Values share their parts, so this can far exceed the
/// memory that they take.
#[derive(Clone, Copy)]
pub(super) struct Extent {
    pub size: usize,
    pub depth: usize,
}

struct Sequence {
    elements: Run,
    extent: Extent,
}

/// A `def`, `defm` or `Class<...>` being evaluated, within the one before it.
struct Site {
    place: Place,
    outer: Option<SiteId>,
}

/// Where a record's field values are, in the order of its shape.
#[derive(Clone, Copy)]
pub(super) enum Fields {
    /// In the evaluator's slots, from this one on.
    Pending(usize),
    Done(Run),
}

pub(super) struct RecordData {
    pub name: Symbol,
    pub is_anonymous: bool,
    /// The record's identity: itself, or an earlier instance of the class with equal arguments
    /// whose strings were written elsewhere.
    pub original: RecordId,
    pub shape: ShapeId,
    pub site: SiteId,
    pub fields: Fields,
}

#[derive(Default)]
pub(super) struct Store {
    names: IndexSet<Box<str>, FxBuildHasher>,
    characters: String,
    texts: Vec<Text>,
    values: Vec<Val>,
    sequences: Vec<Sequence>,
    sites: Vec<Site>,
    shapes: Vec<Shape>,
    pub classes: FxHashMap<Symbol, ShapeId>,
    pub records: Vec<RecordData>,
    pub defs: FxHashMap<Symbol, RecordId>,
    pub damage: Damage,
    /// The records of each class, gathered once all are made.
    members: OnceLock<FxHashMap<Symbol, Vec<RecordId>>>,
}

impl Store {
    pub fn new() -> Self {
        Self { shapes: vec![Shape::default()], ..Self::default() }
    }

    pub fn intern(&mut self, name: &str) -> Symbol {
        self.symbol(name).unwrap_or_else(|| Symbol(self.names.insert_full(name.into()).0 as u32))
    }

    pub fn symbol(&self, name: &str) -> Option<Symbol> {
        self.names.get_index_of(name).map(|index| Symbol(index as u32))
    }

    pub fn name(&self, symbol: Symbol) -> &str {
        &self.names[symbol.0 as usize]
    }

    pub fn add_string(&mut self, text: &str, origin: Origin, is_code: bool) -> Data {
        let start = self.characters.len();
        self.characters.push_str(text);
        self.finish_string(start, origin, is_code)
    }

    /// Joins `pieces`, which are strings.
    pub fn join(&mut self, pieces: &[Val]) -> Data {
        let (start, mut is_code) = (self.characters.len(), false);
        for piece in pieces {
            if let Data::String(id) = piece.data {
                let text = &self.texts[id.0 as usize];
                self.characters.extend_from_within(text.bytes.range());
                is_code |= text.is_code;
            }
        }
        let pieces = self.add_values(pieces);
        self.finish_string(start, Origin::Pieces(pieces), is_code)
    }

    fn finish_string(&mut self, start: usize, origin: Origin, is_code: bool) -> Data {
        self.texts.push(Text { bytes: Run::new(start..self.characters.len()), origin, is_code });
        Data::String(TextId(self.texts.len() as u32 - 1))
    }

    pub fn text(&self, id: TextId) -> &Text {
        &self.texts[id.0 as usize]
    }

    pub fn str(&self, id: TextId) -> &str {
        &self.characters[self.text(id).bytes.range()]
    }

    pub fn add_values(&mut self, values: &[Val]) -> Run {
        let start = self.values.len();
        self.values.extend_from_slice(values);
        Run::new(start..self.values.len())
    }

    pub fn values(&self, run: Run) -> &[Val] {
        &self.values[run.range()]
    }

    pub fn add_sequence(&mut self, elements: &[Val]) -> SequenceId {
        let mut extent = Extent { size: 1, depth: 1 };
        for element in elements {
            let inner = self.extent(element.data);
            extent.size += inner.size;
            extent.depth = extent.depth.max(inner.depth + 1);
        }
        let elements = self.add_values(elements);
        self.sequences.push(Sequence { elements, extent });
        SequenceId(self.sequences.len() as u32 - 1)
    }

    pub fn elements(&self, id: SequenceId) -> &[Val] {
        self.values(self.sequences[id.0 as usize].elements)
    }

    pub fn extent(&self, data: Data) -> Extent {
        match data {
            Data::Bits(id) | Data::List(id) | Data::Dag(id) => self.sequences[id.0 as usize].extent,
            Data::String(id) => Extent { size: 1 + self.text(id).bytes.range().len(), depth: 0 },
            _ => Extent { size: 1, depth: 0 },
        }
    }

    /// How many values there are, and how many bytes of strings.
    pub fn usage(&self) -> (usize, usize) {
        (self.values.len() + self.sequences.len() + self.texts.len(), self.characters.len())
    }

    /// The number in an `int`, a `bit`, or `bits` that are all set and fit.
    pub fn int(&self, data: Data) -> Option<i64> {
        match data {
            Data::Int(int) => Some(int),
            Data::Bits(id) => {
                self.elements(id).iter().rev().try_fold(0, |high: i64, bit| match bit.data {
                    Data::Int(bit) if high >= 0 => Some(high << 1 | bit),
                    _ => None,
                })
            }
            _ => None,
        }
    }

    pub fn type_of(&self, data: Data) -> Type {
        match data {
            Data::Unset => Type::ANY,
            Data::Int(_) => Type::INT,
            Data::Bits(id) => Type::of(Base::Bits(self.elements(id).len() as u32)),
            Data::FieldBit(..) => Type::BIT,
            Data::String(_) => Type::STRING,
            Data::List(id) => {
                Type::common(self.elements(id).iter().map(|element| self.type_of(element.data)))
                    .list()
            }
            Data::Dag(_) => Type::DAG,
            Data::Record(id) => Type::of(Base::Record(self.record(id).shape)),
        }
    }

    pub fn add_site(&mut self, place: Place, outer: Option<SiteId>) -> SiteId {
        self.sites.push(Site { place, outer });
        SiteId(self.sites.len() as u32 - 1)
    }

    /// The place of `site`, then those of the sites around it.
    pub fn places(&self, site: Option<SiteId>) -> impl Iterator<Item = Place> {
        let get = |site: Option<SiteId>| site.map(|id| &self.sites[id.0 as usize]);
        iter::successors(get(site), move |site| get(site.outer)).map(|site| site.place)
    }

    pub fn add_shape(&mut self, shape: Shape) -> ShapeId {
        self.shapes.push(shape);
        ShapeId(self.shapes.len() as u32 - 1)
    }

    pub fn shape(&self, id: ShapeId) -> &Shape {
        &self.shapes[id.0 as usize]
    }

    pub fn shape_mut(&mut self, id: ShapeId) -> &mut Shape {
        &mut self.shapes[id.0 as usize]
    }

    pub fn record(&self, id: RecordId) -> &RecordData {
        &self.records[id.0 as usize]
    }

    /// Where the record was defined.
    pub fn record_place(&self, id: RecordId) -> Place {
        self.sites[self.record(id).site.0 as usize].place
    }

    /// What is equal for records that are the same; see [`RecordData::original`].
    pub fn identity(&self, id: RecordId) -> RecordId {
        self.record(id).original
    }

    pub fn record_name(&self, id: RecordId) -> &str {
        self.name(self.record(id).name)
    }

    pub fn record_shape(&self, id: RecordId) -> &Shape {
        self.shape(self.record(id).shape)
    }

    /// The values of a record's fields; none while it is being evaluated.
    pub fn field_values(&self, id: RecordId) -> &[Val] {
        match self.record(id).fields {
            Fields::Pending(_) => &[],
            Fields::Done(run) => self.values(run),
        }
    }

    pub fn is_a(&self, id: RecordId, class: Symbol) -> bool {
        self.record_shape(id).classes.contains(&class)
    }

    /// The record called `name`.
    pub fn def(&self, name: &str) -> Option<RecordId> {
        self.defs.get(&self.symbol(name)?).copied()
    }

    /// Each distinct record once, in the order of definition.
    pub fn originals(&self) -> impl Iterator<Item = RecordId> {
        (0..self.records.len() as u32).map(RecordId).filter(|&id| self.identity(id) == id)
    }

    /// Those of [`Self::originals`] that derive from `class`. No record may be added after this.
    pub fn members(&self, class: Symbol) -> Option<&[RecordId]> {
        let gather = || {
            let mut members = FxHashMap::<_, Vec<_>>::default();
            for id in self.originals() {
                for &class in &self.record_shape(id).classes {
                    members.entry(class).or_default().push(id);
                }
            }
            members
        };
        self.members.get_or_init(gather).get(&class).map(Vec::as_slice)
    }
}
