//! How bytecode holds the inherent attributes and properties of ops.

use crate::expr::Item;

/// How bytecode holds the contents of a slot.
#[derive(Clone, Debug, Default)]
pub enum SlotEncoding {
    /// As an attribute among the op's properties.
    #[default]
    Attribute,
    /// In the op's attribute dictionary.
    InDictionary,
    /// As a native property.
    Property(PropertyEncoding),
    /// As only C++, or the dialect's hooks, know.
    Own,
}

/// How bytecode holds a native property. The runtime's enum of this name tells the bytes.
#[derive(Clone, Debug)]
pub enum PropertyEncoding {
    /// As the attribute that stands for it.
    Attribute,
    /// A `UnitProp`.
    Unit,
    /// A `BoolProp`.
    Bool,
    /// An integer or an enum of this width.
    Integer(u32),
    /// A `StringProp`.
    String,
    /// An enum that an `EnumAttr` stands for.
    Case {
        /// The enum.
        enumeration: Item,
        /// The `EnumAttr`.
        def: Item,
        /// The getter of its value.
        getter: String,
    },
    /// An `ArrayProp`.
    Array(Box<Self>),
    /// An `IntArrayProp` of this width.
    DenseArray(u32),
    /// An `OptionalProp`.
    Optional(Box<Self>),
}
