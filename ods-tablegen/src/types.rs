//! The types of values and the shapes of records.
//!
//! Types are checked twice. Before evaluation, a check refuses only what can never fit, and
//! [`Base::Any`] stands for whatever is not known yet. Evaluation then converts each value whose
//! type was not already the declared one.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::store::{Store, Symbol};

/// A type that is no list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Base {
    Any,
    Bit,
    Bits(u32),
    Int,
    String,
    Dag,
    /// Any record that derives from the class.
    Class(Symbol),
    /// One `def`.
    Record(ShapeId),
}

/// A base type inside some number of `list<>`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Type {
    pub base: Base,
    pub lists: u32,
}

impl Type {
    pub const ANY: Type = Type::of(Base::Any);
    pub const BIT: Type = Type::of(Base::Bit);
    pub const INT: Type = Type::of(Base::Int);
    pub const STRING: Type = Type::of(Base::String);
    pub const DAG: Type = Type::of(Base::Dag);
    pub const LIST: Type = Type::ANY.list();

    pub const fn of(base: Base) -> Type {
        Type { base, lists: 0 }
    }

    pub const fn list(self) -> Type {
        Type { lists: self.lists + 1, ..self }
    }

    /// The type of this list's elements; unknown if this is no list.
    pub fn element(self) -> Type {
        self.lists.checked_sub(1).map_or(Type::ANY, |lists| Type { lists, ..self })
    }

    pub fn is_list(self) -> bool {
        self.lists > 0
    }

    /// This type without its class. A computed record may well be of a more derived class than
    /// the one declared, and TableGen lets it be used as what it turns out to be.
    pub fn without_class(self) -> Type {
        match self.base {
            Base::Class(_) | Base::Record(_) => Type { base: Base::Any, ..self },
            _ => self,
        }
    }

    /// What is known of a value that has one of `types`.
    pub fn common(types: impl IntoIterator<Item = Type>) -> Type {
        let join = |a: Type, b: Type| {
            if a == b { a } else { Type { base: Base::Any, lists: a.lists.min(b.lists) } }
        };
        types.into_iter().reduce(join).unwrap_or(Type::ANY)
    }
}

/// A [`Shape`] in the [`Store`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct ShapeId(pub u32);

impl ShapeId {
    /// No class and no field.
    pub const EMPTY: ShapeId = ShapeId(0);
}

#[derive(Clone, Copy)]
pub(super) struct Field {
    pub ty: Type,
    /// Declared with `field`, which allows a value that cannot be worked out.
    pub may_be_unknown: bool,
}

/// The classes and fields of a record. All records that add nothing to one class share its shape.
#[derive(Clone, Default)]
pub(super) struct Shape {
    /// Bases first. A class that is inherited along two paths is listed twice.
    pub classes: Vec<Symbol>,
    pub fields: IndexMap<Symbol, Field, FxBuildHasher>,
}

impl Shape {
    pub fn inherit(&mut self, parent: &Shape) {
        self.classes.extend(&parent.classes);
        if self.fields.is_empty() {
            self.fields.clone_from(&parent.fields);
            return;
        }
        for (&name, &field) in &parent.fields {
            self.fields.entry(name).or_insert(field);
        }
    }
}

impl Store {
    /// The shape that every record of type `ty` has at least.
    pub(super) fn shape_of(&self, ty: Type) -> Option<&Shape> {
        match ty.base {
            _ if ty.is_list() => None,
            Base::Class(class) => Some(self.shape(self.classes[&class])),
            Base::Record(shape) => Some(self.shape(shape)),
            _ => None,
        }
    }

    /// Whether some value of type `from` converts to `to`.
    pub(super) fn may_convert(&self, from: Type, to: Type) -> bool {
        if from == to || from == Type::ANY || to == Type::ANY {
            return true;
        }
        if from.is_list() || to.is_list() {
            return from.is_list()
                && to.is_list()
                && self.may_convert(from.element(), to.element());
        }
        match (from.base, to.base) {
            (Base::Int, Base::Bit | Base::Bits(_)) | (Base::Bit | Base::Bits(_), Base::Int) => true,
            (Base::Bit, Base::Bits(1)) | (Base::Bits(1), Base::Bit) => true,
            (_, Base::Class(class)) => {
                self.shape_of(from).is_some_and(|shape| shape.classes.contains(&class))
            }
            _ => false,
        }
    }

    /// The type as TableGen writes it.
    pub(super) fn type_name(&self, ty: Type) -> String {
        let base = match ty.base {
            Base::Any if ty.is_list() => "...".to_owned(),
            Base::Any => "?".to_owned(),
            Base::Bit => "bit".to_owned(),
            Base::Bits(width) => format!("bits<{width}>"),
            Base::Int => "int".to_owned(),
            Base::String => "string".to_owned(),
            Base::Dag => "dag".to_owned(),
            Base::Class(class) => self.name(class).to_owned(),
            Base::Record(shape) => self
                .shape(shape)
                .classes
                .last()
                .map_or("record", |&class| self.name(class))
                .to_owned(),
        };
        let lists = ty.lists as usize;
        format!("{}{base}{}", "list<".repeat(lists), ">".repeat(lists))
    }
}
