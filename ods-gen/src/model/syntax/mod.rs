//! The checked formats of ops, types and attributes, as data.
//!
//! The `format` stage makes them, and `emit` turns each into a parser and a printer.

mod element;
mod lookahead;

pub use element::*;
pub use lookahead::{Brackets, Unit};

use super::{Arity, Group as Declaration, Op, TypeStep, ValueGroup};

/// The checked format of an op.
#[derive(Debug)]
pub struct OpFormat {
    /// What is read and printed.
    pub layout: Layout,
    /// How the types that are not read follow from those that are.
    pub steps: Vec<TypeStep>,
    /// Whether the result types are left to the op's inference.
    pub infers_results: bool,
    /// The attributes that the dictionaries leave out.
    pub elisions: Vec<Elision>,
    /// Whether it has `prop-dict`, so that `attr-dict` shows no inherent attribute.
    pub has_prop_dict: bool,
    /// The slots that `prop-dict` can read in a short form, with that form.
    pub short_forms: Vec<(usize, Syntax)>,
    /// The ops that it has no text for: those that meet every condition of one list.
    pub gaps: Vec<Vec<Condition>>,
}

/// An attribute that needs no place in a dictionary.
#[derive(Debug)]
pub struct Elision {
    /// Its slot.
    pub slot: usize,
    /// What must all hold for that.
    pub when: Vec<Condition>,
}

/// The checked format of a type or an attribute.
#[derive(Debug)]
pub struct DefFormat {
    /// What is read and printed.
    pub layout: Layout,
    /// Whether it calls a method of `Hooks`.
    pub calls_hooks: bool,
}

impl Op {
    /// The operands or results whose values or types `place` holds, if it is one group.
    pub fn value_group(&self, place: Place) -> Option<&ValueGroup> {
        match place {
            Place::Operands(group) | Place::OperandTypes(group) => Some(&self.operands[group?]),
            Place::ResultTypes(group) => Some(&self.results[group?]),
            _ => None,
        }
    }

    /// The operands, results, regions or successors of `place`, if it is one group.
    pub fn declaration(&self, place: Place) -> Option<&Declaration> {
        match place {
            Place::Regions(index) => Some(&self.regions[index?]),
            Place::Successors(index) => Some(&self.successors[index?]),
            _ => self.value_group(place).map(|group| &group.group),
        }
    }

    /// How many values `place` holds.
    pub fn arity_of(&self, place: Place) -> Arity {
        match place {
            Place::Attribute(_) | Place::Parameter(_) => Arity::Single,
            _ => self.declaration(place).map_or(Arity::Variadic, |group| group.arity),
        }
    }
}
