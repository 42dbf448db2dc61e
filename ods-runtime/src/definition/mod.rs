//! The static tables in which generated code describes a dialect to the runtime.
//!
//! Definitions live in `static`s, and their address is their identity.

mod dialect;
mod discardable;
mod op;
mod parts;
mod traits;

pub use dialect::{
    ArgumentAttributeCheck, AttrInfo, AttributeCheck, DialectInfo, Materializer, TypeInfo,
};
pub use discardable::DiscardableAttr;
pub use op::{
    Check, Evaluator, Executor, Folder, Inference, NameBlocks, NameValues, OpInfo, ParseOp,
    PrintOp, SymbolCheck, Types,
};
pub use parts::{
    Arity, AttrConstraint, AttrSlot, Constraint, GroupSizes, PartGroup, Presence, RegionConstraint,
    RegionGroup, SuccessorConstraint, SuccessorGroup, TypeConstraint, ValueGroup,
};
pub use traits::Traits;
