//! What an op's traits say about types, and the steps by which one type follows from another.

use super::{Arity, Op, Presence};
use crate::expr::TypeExpr;

/// Something of an op that has a type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Typed {
    /// An index into [`Op::operands`].
    Operand(usize),
    /// An index into [`Op::results`].
    Result(usize),
    /// An index into [`Op::attributes`], of a typed attribute.
    Attribute(usize),
}

/// What one trait says about types.
#[derive(Debug)]
pub enum TypeRelation {
    /// Every value of every member has one type: `SameOperandsAndResultType`, `SameTypeOperands`.
    Uniform(Vec<Typed>),
    /// The members have the same list of types: `AllTypesMatch`.
    Equal(Vec<Typed>),
    /// The type of `to` is a function of the type of `from`: `TypesMatchWith`.
    Transform {
        /// The argument of the function.
        from: Typed,
        /// What the function gives the type of.
        to: Typed,
        /// The function.
        transform: TypeExpr,
    },
}

/// Where one type comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TypeSource {
    /// The target's constraint is buildable; each of its values has that type.
    Buildable,
    /// Each value of the target has the type of the first value of this, which may have none.
    FirstOf(Typed),
    /// The target has the same list of types as this.
    SameAs(Typed),
    /// The [`TypeRelation::Transform`] at this index of [`Op::relations`].
    Transform(usize),
}

/// One type that follows from those known before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TypeStep {
    /// An operand group or a result group.
    pub target: Typed,
    /// Where its type comes from.
    pub source: TypeSource,
}

impl Op {
    /// The operands, results and declared attributes, with their names.
    pub fn typed_parts(&self) -> impl Iterator<Item = (Typed, &String)> {
        let operands = self.operands.iter().map(|group| &group.td_name);
        let results = self.results.iter().map(|group| &group.td_name);
        let attributes = self.attributes.iter().map(|slot| &slot.td_name);
        ((0..).map(Typed::Operand).zip(operands))
            .chain((0..).map(Typed::Result).zip(results))
            .chain((0..).map(Typed::Attribute).zip(attributes))
    }

    /// The one type that `typed` can have, if that can be built.
    pub fn buildable(&self, typed: Typed) -> Option<&TypeExpr> {
        self.group(typed)?.constraint.buildable.as_ref()
    }

    /// The argument and the function of the [`TypeSource::Transform`] with `index`.
    pub fn transform(&self, index: usize) -> (Typed, &TypeExpr) {
        match &self.relations[index] {
            TypeRelation::Transform { from, transform, .. } => (*from, transform),
            _ => unreachable!("a step names a transform by its index"),
        }
    }

    /// How many values `typed` stands for.
    pub fn arity(&self, typed: Typed) -> Arity {
        match typed {
            Typed::Operand(index) => self.operands[index].arity,
            Typed::Result(index) => self.results[index].arity,
            Typed::Attribute(slot) if self.attributes[slot].presence == Presence::Optional => {
                Arity::Optional
            }
            Typed::Attribute(_) => Arity::Single,
        }
    }

    /// What `step` takes its type from, unless it needs nothing.
    pub fn source_of_step(&self, step: TypeStep) -> Option<Typed> {
        match step.source {
            TypeSource::Buildable => None,
            TypeSource::FirstOf(source) | TypeSource::SameAs(source) => Some(source),
            TypeSource::Transform(index) => Some(self.transform(index).0),
        }
    }
}
