//! What the record of an enum says. Before version 21, MLIR's base files had only enums that are attributes.

use crate::tablegen::Record;

/// The classes that an enum derives from one of.
pub const ENUM_CLASSES: [&str; 2] = ["EnumInfo", "EnumAttrInfo"];

/// Whether a value of `enumeration` is a set of flags.
pub fn is_flag_set(enumeration: Record<'_>) -> bool {
    enumeration.is_a("BitEnumBase") || enumeration.is_a("BitEnumAttr")
}

/// The number of bits in a value of `enumeration`.
pub fn enum_width(enumeration: Record<'_>) -> i64 {
    let of_attribute = || enumeration.record("valueType")?.int("bitwidth");
    enumeration.int("bitwidth").or_else(of_attribute).unwrap_or(32)
}
