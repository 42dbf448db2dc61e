//! What an op's traits say about types, and the order in which unknown types follow from known ones.
//!
//! Result-type inference and assembly formats both solve the same relations.

use super::{Arity, Op};
use crate::expr::TypeExpr;

/// Something of an op that has a type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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
        let operands = self
            .operands
            .iter()
            .enumerate()
            .map(|(index, group)| (Typed::Operand(index), &group.td_name));
        let results = self
            .results
            .iter()
            .enumerate()
            .map(|(index, group)| (Typed::Result(index), &group.td_name));
        let attributes = self
            .attributes
            .iter()
            .enumerate()
            .map(|(index, slot)| (Typed::Attribute(index), &slot.td_name));
        operands.chain(results).chain(attributes)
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
            Typed::Attribute(slot)
                if self.attributes[slot].presence == super::Presence::Optional =>
            {
                Arity::Optional
            }
            Typed::Attribute(_) => Arity::Single,
        }
    }

    /// The types that follow from those of `known`, each step after the ones that it needs.
    ///
    /// A group that no step targets does not follow. The number of values of an operand group is
    /// taken as known, and that of a result group is not.
    pub fn solve_types(&self, known: &[Typed]) -> Vec<TypeStep> {
        let mut known = known.to_vec();
        let operands = (0..self.operands.len()).map(Typed::Operand);
        let mut open: Vec<Typed> = operands
            .chain((0..self.results.len()).map(Typed::Result))
            .filter(|typed| !known.contains(typed))
            .collect();
        let mut steps = Vec::new();
        // A source that may be empty is a last resort, since it can fail.
        while let Some(step) = [false, true].into_iter().find_map(|fallible| {
            open.iter().find_map(|&target| {
                let source = self.source_of(target, &known, fallible)?;
                Some(TypeStep { target, source })
            })
        }) {
            open.retain(|&typed| typed != step.target);
            known.push(step.target);
            steps.push(step);
        }
        steps
    }

    fn source_of(&self, target: Typed, known: &[Typed], fallible: bool) -> Option<TypeSource> {
        let is_single = |typed| self.arity(typed) == Arity::Single;
        let (counted, constraint) = match target {
            Typed::Operand(index) => (true, &self.operands[index].constraint),
            Typed::Result(index) => (is_single(target), &self.results[index].constraint),
            Typed::Attribute(_) => return None,
        };
        let first_known = |members: &[Typed], usable: &dyn Fn(Typed) -> bool| {
            let mut sources = members.iter().copied();
            members
                .contains(&target)
                .then(|| sources.find(|&source| known.contains(&source) && usable(source)))?
        };
        let related =
            self.relations.iter().enumerate().find_map(|(index, relation)| match relation {
                TypeRelation::Uniform(members) if counted => {
                    first_known(members, &|source| fallible || is_single(source))
                        .map(TypeSource::FirstOf)
                }
                TypeRelation::Uniform(_) => None,
                TypeRelation::Equal(members) => {
                    let single = first_known(members, &|source| counted && is_single(source));
                    let alike =
                        || first_known(members, &|source| !is_single(source) && !is_single(target));
                    let any = || first_known(members, &|_| counted && fallible);
                    (single.map(TypeSource::FirstOf))
                        .or_else(|| alike().map(TypeSource::SameAs))
                        .or_else(|| any().map(TypeSource::FirstOf))
                }
                TypeRelation::Transform { from, to, .. } => {
                    (*to == target && known.contains(from)).then_some(TypeSource::Transform(index))
                }
            });
        if counted && constraint.buildable.is_some() {
            return Some(TypeSource::Buildable);
        }
        related
    }
}
