//! The constraints on the parts of ops, which ops share.

use std::sync::Arc;

use super::{DefRef, Enum};
use crate::expr::{AttrValue, Condition, RustType, Storage, TypeExpr};

/// What a constraint is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Subject {
    /// The type of an operand or a result.
    Type,
    /// An attribute or a property.
    Attr,
    /// A region.
    Region,
    /// A successor.
    Successor,
}

/// A condition, with the words that describe it in an error.
#[derive(Debug)]
pub struct Constraint {
    /// What it is about.
    pub subject: Subject,
    /// The name of its `static`.
    pub rust_name: String,
    /// What it asks for.
    pub summary: String,
    /// The condition.
    pub condition: Condition,
}

/// A constraint on the type of one value, with `Variadic` and `Optional` peeled off.
#[derive(Debug)]
pub struct TypeConstraint {
    /// What it asks for, in words.
    pub summary: String,
    /// The check, unless every type passes.
    pub check: Option<Arc<Constraint>>,
    /// The definition that `cppType` names, if its Rust code is at hand.
    pub def: Option<Arc<DefRef>>,
    /// The one type that satisfies it, if that can be built.
    pub buildable: Option<TypeExpr>,
}

/// What an attribute slot holds.
#[derive(Debug)]
pub struct AttrKind {
    /// What the constraint asks for, in words.
    pub summary: String,
    /// The check, unless every attribute passes.
    pub check: Option<Arc<Constraint>>,
    /// The `storageType` field, trimmed.
    pub storage_type: String,
    /// The same of each attribute that an `AnyAttrOf` allows.
    pub alternatives: Vec<String>,
    /// The definition that `storageType` names, if its Rust code is at hand.
    pub def: Option<Arc<DefRef>>,
    /// The enum of an integer attribute or a property that holds its cases, also in an array or
    /// as an option. An `EnumAttr` has a `def` instead.
    pub enumeration: Option<Arc<Enum>>,
    /// Its plain Rust value, its type and its default.
    pub value: AttrValue,
}

impl AttrKind {
    /// The enum, if the plain value is one of its cases.
    pub fn plain_enum(&self) -> Option<&Arc<Enum>> {
        let wrapped = self.def.as_ref().and_then(|def| def.enumeration.as_ref());
        wrapped.or(self.enumeration.as_ref()).filter(|_| matches!(self.value.ty, RustType::Enum(_)))
    }

    /// What `operandSegmentSizes` and `resultSegmentSizes` hold, which the runtime checks itself.
    pub fn segment_sizes() -> Self {
        Self {
            summary: "i32 dense array attribute".to_owned(),
            check: None,
            storage_type: "::mlir::DenseI32ArrayAttr".to_owned(),
            alternatives: Vec::new(),
            def: None,
            enumeration: None,
            value: AttrValue {
                ty: RustType::List(Box::new(RustType::Int { signed: true, bits: 32 })),
                storage: Storage::DenseArray("rt::DenseI32ArrayAttr".into()),
                value_type: None,
                optional: false,
                default: None,
                hand_written_syntax: false,
            },
        }
    }
}
