//! The declared parts of an op.
//!
//! Groups and slots are numbered as the runtime numbers them: by their position in the op.

use std::sync::Arc;

use super::{AttrKind, Constraint, SlotEncoding, TypeConstraint};
use crate::source::Span;

/// An entry of `arguments`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Argument {
    /// An index into [`Op::operands`](super::Op::operands).
    Operand(usize),
    /// An index into [`Op::attributes`](super::Op::attributes).
    Attribute(usize),
}

/// How many values, regions or successors a group holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Arity {
    /// Exactly one.
    Single,
    /// None or one.
    Optional,
    /// Any number.
    Variadic,
    /// Any number of lists.
    Nested {
        /// The attribute slot that holds the length of each list.
        sizes: usize,
    },
}

impl Arity {
    /// Whether it allows more than one.
    pub fn is_list(self) -> bool {
        matches!(self, Self::Variadic | Self::Nested { .. })
    }
}

/// How a flat list of operands or results is split into groups.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Default)]
pub enum GroupSizes {
    /// Every group holds one value.
    #[default]
    Fixed,
    /// One group varies, and takes what the others leave.
    OneVaries,
    /// The groups that vary are all of one size.
    Equal,
    /// An attribute holds the size of each group.
    Segments {
        /// The attribute's slot.
        slot: usize,
    },
}

/// What operands, results, regions and successors have in common.
#[derive(Clone, Debug)]
pub struct Group {
    /// The name without its `$`; empty if there is none.
    pub td_name: String,
    /// The name of the getter, which is an identifier that is unique in the op.
    pub rust_name: String,
    /// The `$name`, or else the constraint.
    pub span: Span,
    /// What `Arg` or `Res` says of it.
    pub summary: String,
    /// How many it holds.
    pub arity: Arity,
}

/// A group of operands or results.
#[derive(Clone, Debug)]
pub struct ValueGroup {
    /// Its names and arity.
    pub group: Group,
    /// What the type of each value must be.
    pub constraint: Arc<TypeConstraint>,
    /// Whether it and all groups before it hold one value, which is so at the group's own index.
    pub is_fixed: bool,
}

impl std::ops::Deref for ValueGroup {
    type Target = Group;

    fn deref(&self) -> &Group {
        &self.group
    }
}

/// A region or a successor, or a variadic list of them.
#[derive(Clone, Debug)]
pub struct PartGroup {
    /// Its names and arity.
    pub group: Group,
    /// The check, unless everything passes.
    pub check: Option<Arc<Constraint>>,
}

impl std::ops::Deref for PartGroup {
    type Target = Group;

    fn deref(&self) -> &Group {
        &self.group
    }
}

/// An inherent attribute or a property.
#[derive(Clone, Debug)]
pub struct AttrSlot {
    /// The name in the IR.
    pub td_name: String,
    /// The name of the getter, which is an identifier that is unique in the op.
    pub rust_name: String,
    /// The `$name`; for a slot that a trait adds, the trait.
    pub span: Span,
    /// What `Arg` says of it.
    pub summary: String,
    /// What the slot is for.
    pub role: SlotRole,
    /// Whether it may be absent.
    pub presence: Presence,
    /// What it holds.
    pub kind: Arc<AttrKind>,
    /// How bytecode holds it.
    pub encoding: SlotEncoding,
}

/// What an attribute slot is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum SlotRole {
    /// An `Attr` among the arguments.
    Attribute,
    /// A `Property` among the arguments, stored as the attribute that it converts to.
    Property,
    /// The lengths of the lists of a `VariadicOfVariadic` operand.
    NestedSizes,
    /// `operandSegmentSizes`.
    OperandSegments,
    /// `resultSegmentSizes`.
    ResultSegments,
}

/// Whether an attribute may be absent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Presence {
    /// It must be given.
    Required,
    /// `OptionalAttr` and `UnitAttr`.
    Optional,
    /// `DefaultValuedAttr`: the default is stored when the op is made.
    Default,
    /// `DefaultValuedOptionalAttr`: it may stay absent, and then reads as the default.
    OptionalDefault,
}

impl SlotRole {
    /// Whether builders and parsers compute the attribute, so that nobody gives it.
    pub fn is_computed(self) -> bool {
        !matches!(self, Self::Attribute | Self::Property)
    }
}
