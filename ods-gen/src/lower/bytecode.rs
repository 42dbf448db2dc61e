//! Decides how bytecode holds each slot of an op, as `mlir-tblgen` does.
//!
//! A property's encoding follows from its value. If it has C++ for bytecode, that must make the
//! calls which this encoding stands for; any other is left to the dialect's hooks.

use crate::expr::{AttrValue, RustType, Storage};
use crate::model::{AttrKind, Op, PropertyEncoding, SlotEncoding, SlotRole};
use crate::tablegen::{Record, Value};

/// The encoding of an argument whose constraint is `record`.
pub(super) fn argument_encoding(record: Record<'_>, kind: &AttrKind) -> SlotEncoding {
    if !record.is_a("Property") {
        return SlotEncoding::Attribute;
    }
    let derived = encoding_of(&kind.value, kind.enumeration.as_ref().map(|cases| cases.width));
    let Some(code) = record.filled("writeToMlirBytecode").and_then(Value::as_str) else {
        return SlotEncoding::Property(derived);
    };
    let calls: Vec<&str> = code.split("$_writer").skip(1).map(method_name).collect();
    let fits = |encoding: &PropertyEncoding| match encoding {
        PropertyEncoding::Attribute if !code.contains("convertToAttribute") => false,
        _ => calls == writer_calls(encoding),
    };
    let known = [derived, PropertyEncoding::Attribute].into_iter().find(fits);
    known.map_or(SlotEncoding::Own, SlotEncoding::Property)
}

/// Applies what the op `record` and its dialect say of all its slots.
pub(super) fn apply_op_encoding(op: &mut Op, record: Record<'_>) {
    let dialect = record.record("opDialect");
    let encoding = if record.bool("useCustomPropertiesEncoding") == Some(true) {
        SlotEncoding::Own
    } else if dialect.and_then(|dialect| dialect.bool("usePropertiesForAttributes")) == Some(false)
        && op.attributes.iter().all(|slot| slot.role != SlotRole::Property)
    {
        SlotEncoding::InDictionary
    } else {
        return;
    };
    op.attributes.iter_mut().for_each(|slot| slot.encoding = encoding.clone());
}

fn encoding_of(value: &AttrValue, enum_width: Option<u32>) -> PropertyEncoding {
    let inside = |inner| Box::new(encoding_of(inner, enum_width));
    let width = |ty: &RustType| match *ty {
        RustType::Bool => Some(1),
        RustType::Int { bits, .. } => Some(bits),
        _ => None,
    };
    let plain = match (&value.storage, &value.ty) {
        (Storage::UnitProp, _) => Some(PropertyEncoding::Unit),
        (Storage::Bool, _) => Some(PropertyEncoding::Bool),
        (Storage::String, _) => Some(PropertyEncoding::String),
        (Storage::Integer, ty) => width(ty).map(PropertyEncoding::Integer),
        (Storage::IntEnum { .. }, _) => enum_width.map(PropertyEncoding::Integer),
        (Storage::DenseArray(_), RustType::List(ty)) => width(ty).map(PropertyEncoding::DenseArray),
        (Storage::Array(element), _) => Some(PropertyEncoding::Array(inside(element))),
        (Storage::Optional { inner, .. }, _) => Some(PropertyEncoding::Optional(inside(inner))),
        (Storage::Wrapper { def, getter }, RustType::Enum(enumeration)) => {
            let (enumeration, def, getter) = (enumeration.clone(), def.clone(), getter.clone());
            Some(PropertyEncoding::Case { enumeration, def, getter })
        }
        _ => None,
    };
    plain.unwrap_or(PropertyEncoding::Attribute)
}

/// The methods of MLIR's writer that `encoding` stands for, in the order of the text.
fn writer_calls(encoding: &PropertyEncoding) -> Vec<&'static str> {
    use PropertyEncoding::*;
    let (own, inner) = match encoding {
        Attribute => ("writeAttribute", None),
        Unit | Bool => ("writeOwnedBool", None),
        Integer(_) | Case { .. } => ("writeVarInt", None),
        String => ("writeOwnedString", None),
        Array(element) => ("writeVarInt", Some(&**element)),
        DenseArray(1) => ("writeVarInt", Some(&Bool)),
        DenseArray(width) => ("writeVarInt", Some(&Integer(*width))),
        Optional(inner) => ("writeOwnedBool", Some(&**inner)),
    };
    [vec![own], inner.map(writer_calls).unwrap_or_default()].concat()
}

/// The name of the method in C++ that starts as `.name(`; empty for anything else.
fn method_name(code: &str) -> &str {
    let call = code.trim_start().strip_prefix('.').and_then(|call| call.split_once('('));
    call.map_or("", |(name, _)| name.trim())
}
