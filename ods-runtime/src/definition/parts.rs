//! The declared parts of an op, and the constraints on them.

use std::ops::Range;

use crate::bytecode::{PropertyEncoding, SlotEncoding};
use crate::{Attr, Block, Context, Ir, Region, Type};

/// A condition on a `T`, with the words that describe it in an error.
pub struct Constraint<T, In = Context> {
    /// What is expected, such as `32-bit signless integer`.
    pub summary: &'static str,
    /// Whether the condition holds.
    pub check: fn(T, &In) -> bool,
}

impl<T, In> Constraint<T, In> {
    /// The constraint that everything satisfies.
    pub const ANY: Self = Self { summary: "anything", check: |_, _| true };
}

/// A condition on the type of an operand or result.
pub type TypeConstraint = Constraint<Type>;
/// A condition on an attribute.
pub type AttrConstraint = Constraint<Attr>;
/// A condition on a region.
pub type RegionConstraint = Constraint<Region, Ir>;
/// A condition on a successor.
pub type SuccessorConstraint = Constraint<Block, Ir>;

/// How many values one declared operand or result stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arity {
    /// Exactly one.
    Single,
    /// None or one.
    Optional,
    /// Any number.
    Variadic,
    /// Any number of lists, whose lengths are the attribute in this slot.
    VariadicOfVariadic(usize),
}

/// One declared operand or result.
pub struct ValueGroup {
    /// Its name in the definition; empty if it has none.
    pub name: &'static str,
    /// How many values it stands for.
    pub arity: Arity,
    /// What each of their types must satisfy.
    pub constraint: &'static TypeConstraint,
}

impl ValueGroup {
    /// A group of any arity.
    pub const fn new(
        name: &'static str,
        arity: Arity,
        constraint: &'static TypeConstraint,
    ) -> Self {
        Self { name, arity, constraint }
    }

    /// A group of exactly one value.
    pub const fn single(name: &'static str, constraint: &'static TypeConstraint) -> Self {
        Self::new(name, Arity::Single, constraint)
    }

    /// A group of at most one value.
    pub const fn optional(name: &'static str, constraint: &'static TypeConstraint) -> Self {
        Self::new(name, Arity::Optional, constraint)
    }

    /// A group of any number of values.
    pub const fn variadic(name: &'static str, constraint: &'static TypeConstraint) -> Self {
        Self::new(name, Arity::Variadic, constraint)
    }

    /// How many of `groups` stand for exactly one value.
    pub(crate) fn count_singles(groups: &[Self]) -> usize {
        groups.iter().filter(|group| group.arity == Arity::Single).count()
    }
}

/// How an op's operands or results are shared out among their groups.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GroupSizes {
    /// Single groups take one value each, and the others share the rest equally.
    Even,
    /// The attribute in this slot lists the size of each group.
    Listed(usize),
}

impl GroupSizes {
    /// Where group `index` lies among `count` values that are shared out evenly.
    pub(crate) fn even_range(groups: &[ValueGroup], count: usize, index: usize) -> Range<usize> {
        let singles = ValueGroup::count_singles(groups);
        let share = count.saturating_sub(singles).checked_div(groups.len() - singles).unwrap_or(0);
        let size = |group: &ValueGroup| {
            if group.arity == Arity::Single { 1 } else { share }
        };
        let start = groups[..index].iter().map(size).sum();
        start..start + size(&groups[index])
    }

    /// Where group `index` lies, given the size of each group.
    pub(crate) fn listed_range(sizes: &[i32], index: usize) -> Range<usize> {
        let sum = |groups: usize| sizes.iter().take(groups).map(|&size| size.max(0) as usize).sum();
        sum(index)..sum(index + 1)
    }
}

/// Whether an op must have an inherent attribute, and what its absence means.
#[derive(Clone, Copy)]
pub enum Presence {
    /// The op is invalid without it.
    Required,
    /// It may be absent.
    Optional,
    /// An op that is created without it gets this value.
    Defaulted(fn(&Context) -> Attr),
    /// It may be absent, and then counts as this value.
    OptionalWithDefault(fn(&Context) -> Attr),
}

/// One inherent attribute or property.
pub struct AttrSlot {
    /// Its name in the IR.
    pub name: &'static str,
    /// Whether it may be absent.
    pub presence: Presence,
    /// What it must satisfy when present.
    pub constraint: &'static AttrConstraint,
    /// How bytecode holds it.
    pub encoding: SlotEncoding,
}

impl AttrSlot {
    /// A slot with any kind of presence.
    pub const fn new(
        name: &'static str,
        presence: Presence,
        constraint: &'static AttrConstraint,
    ) -> Self {
        Self { name, presence, constraint, encoding: SlotEncoding::Attribute }
    }

    /// The same slot, which bytecode holds in another way than as an attribute.
    #[must_use]
    pub const fn encoded(self, encoding: SlotEncoding) -> Self {
        Self { encoding, ..self }
    }

    /// The same slot, for a native property.
    #[must_use]
    pub const fn property(self, encoding: PropertyEncoding) -> Self {
        self.encoded(SlotEncoding::Property(encoding))
    }

    /// A slot that must be filled.
    pub const fn required(name: &'static str, constraint: &'static AttrConstraint) -> Self {
        Self::new(name, Presence::Required, constraint)
    }

    /// A slot that may be empty.
    pub const fn optional(name: &'static str, constraint: &'static AttrConstraint) -> Self {
        Self::new(name, Presence::Optional, constraint)
    }

    /// The slot that holds the sizes of the operand groups.
    pub const OPERAND_SIZES: Self = Self::required("operandSegmentSizes", &AttrConstraint::ANY);

    /// The slot that holds the sizes of the result groups.
    pub const RESULT_SIZES: Self = Self::required("resultSegmentSizes", &AttrConstraint::ANY);

    /// The value that stands for the attribute when it is not given.
    pub fn default_value(&self, context: &Context) -> Option<Attr> {
        match self.presence {
            Presence::Required | Presence::Optional => None,
            Presence::Defaulted(make) | Presence::OptionalWithDefault(make) => Some(make(context)),
        }
    }
}

/// One declared region or successor, or a variadic list of them.
pub struct PartGroup<T: 'static> {
    /// Its name in the definition.
    pub name: &'static str,
    /// Whether it stands for any number.
    pub is_variadic: bool,
    /// What each must satisfy.
    pub constraint: &'static Constraint<T, Ir>,
}

impl<T> PartGroup<T> {
    /// Exactly one.
    pub const fn single(name: &'static str, constraint: &'static Constraint<T, Ir>) -> Self {
        Self { name, is_variadic: false, constraint }
    }

    /// Any number.
    pub const fn variadic(name: &'static str, constraint: &'static Constraint<T, Ir>) -> Self {
        Self { name, is_variadic: true, constraint }
    }

    /// How many of `groups` stand for exactly one.
    pub(crate) fn count_singles(groups: &[Self]) -> usize {
        groups.iter().filter(|group| !group.is_variadic).count()
    }
}

/// A declared region.
pub type RegionGroup = PartGroup<Region>;
/// A declared successor.
pub type SuccessorGroup = PartGroup<Block>;
