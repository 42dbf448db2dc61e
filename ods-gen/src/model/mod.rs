//! Ops, types, attributes, enums and interfaces as plain data, each with its place in the source.
//!
//! A model has passed every check, and every Rust name in it is final, so emission cannot fail.

mod def;
mod enums;
mod hook;
mod op;
mod relations;

pub use def::{Def, DefKind, DefRef, Parameter};
pub use enums::{Enum, EnumCase, EnumKind};
pub use hook::{Hook, HookKind};
pub use op::{
    Argument, Arity, AttrKind, AttrSlot, Group, GroupSizes, Inference, Op, Presence, RegionGroup,
    SlotRole, TypeConstraint, ValueGroup,
};
pub use relations::{TypeRelation, TypeSource, TypeStep, Typed};

/// What a definition says about itself.
#[derive(Clone, Debug, Default)]
pub struct Docs {
    /// One line, or nothing.
    pub summary: String,
    /// Markdown as written, with its indentation.
    pub description: String,
}
