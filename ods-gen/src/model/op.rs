//! An op and its parts.
//!
//! Groups and slots are numbered as the runtime numbers them: by their position here.

use std::sync::Arc;

use super::{DefRef, Docs, Enum, TypeRelation, TypeStep};
use crate::source::Span;

/// One op definition.
#[derive(Debug)]
pub struct Op {
    /// The name in the IR, with the dialect's: `toy.add`.
    pub name: String,
    /// The name of the typed handle: `AddOp`.
    pub rust_name: String,
    /// The name in the `def`.
    pub span: Span,
    /// The summary and the description.
    pub docs: Docs,
    /// The groups of operands.
    pub operands: Vec<ValueGroup>,
    /// The groups of results.
    pub results: Vec<ValueGroup>,
    /// Declared attributes and properties, then the segment sizes that traits add.
    pub attributes: Vec<AttrSlot>,
    /// Operands and declared attributes, in the order written.
    pub arguments: Vec<Argument>,
    /// The regions. Only the last may be variadic.
    pub regions: Vec<RegionGroup>,
    /// The successors. Only the last may be variadic.
    pub successors: Vec<Group>,
    /// How the operands are split into groups.
    pub operand_sizes: GroupSizes,
    /// How the results are split into groups.
    pub result_sizes: GroupSizes,
    /// The names of the op's traits and interfaces, without namespace or parameters, as in
    /// `NativeOpTrait<"IsTerminator">`.
    pub trait_names: Vec<String>,
    /// The handle of the op that may be left out at the end of each region.
    pub implicit_terminator: Option<String>,
    /// What the traits say about the types of operands, results and attributes.
    pub relations: Vec<TypeRelation>,
    /// Where the result types come from when nobody gives them.
    pub inference: Inference,
}

impl Op {
    /// Whether the op has the trait or interface `name`; see [`Op::trait_names`].
    pub fn has_trait(&self, name: &str) -> bool {
        self.trait_names.iter().any(|known| known == name)
    }

    /// The slot that has `role`.
    pub fn slot_with(&self, role: SlotRole) -> Option<usize> {
        self.attributes.iter().position(|slot| slot.role == role)
    }
}

/// An entry of `arguments`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Argument {
    /// An index into [`Op::operands`].
    Operand(usize),
    /// An index into [`Op::attributes`].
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

/// How a flat list of operands or results is split into groups.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum GroupSizes {
    /// Every group holds one value.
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
}

impl std::ops::Deref for ValueGroup {
    type Target = Group;

    fn deref(&self) -> &Group {
        &self.group
    }
}

/// A region, or a variadic list of them.
#[derive(Clone, Debug)]
pub struct RegionGroup {
    /// Its names and arity.
    pub group: Group,
}

impl std::ops::Deref for RegionGroup {
    type Target = Group;

    fn deref(&self) -> &Group {
        &self.group
    }
}

/// A constraint on the type of one value, with `Variadic` and `Optional` peeled off.
#[derive(Debug)]
pub struct TypeConstraint {
    /// What it asks for, in words.
    pub summary: String,
    /// The `cppType` field.
    pub cpp_type: String,
    /// The definition that `cppType` names, if its Rust code is at hand.
    pub def: Option<Arc<DefRef>>,
    /// Whether only one type satisfies it, and that type can be built.
    pub buildable: bool,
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

/// What an attribute slot holds.
#[derive(Debug)]
pub struct AttrKind {
    /// What the constraint asks for, in words.
    pub summary: String,
    /// The `storageType` field, trimmed.
    pub storage_type: String,
    /// The definition that `storageType` names, if its Rust code is at hand.
    pub def: Option<Arc<DefRef>>,
    /// The enum, for an integer attribute or a property that holds a case of one. An `EnumAttr`
    /// has a `def` instead.
    pub enumeration: Option<Arc<Enum>>,
    /// The `valueType` field.
    pub value_type: Option<Arc<TypeConstraint>>,
}

/// Where an op's result types come from when nobody gives them.
#[derive(Debug)]
pub enum Inference {
    /// They must be given.
    None,
    /// Each follows from the operands, the attributes and earlier steps.
    Steps(Vec<TypeStep>),
    /// The op's `InferResultTypes` hook, or a shared function.
    Hook,
    /// `FirstAttrDerivedResultType`, which guides builders and binds nobody.
    FirstAttribute,
}
