//! Tells the runtime how bytecode holds a slot.

use crate::model::{PropertyEncoding, SlotEncoding};

/// The call to put after an `rt::AttrSlot`; nothing for the usual encoding.
pub fn encoded(encoding: &SlotEncoding) -> String {
    let variant = match encoding {
        SlotEncoding::Attribute => return String::new(),
        SlotEncoding::InDictionary => "InDictionary".to_owned(),
        SlotEncoding::Own => "Own".to_owned(),
        SlotEncoding::Property(native) => return format!(".property({})", property(native)),
    };
    format!(".encoded(rt::bytecode::SlotEncoding::{variant})")
}

fn property(encoding: &PropertyEncoding) -> String {
    let variant = match encoding {
        PropertyEncoding::Attribute => "Attribute".to_owned(),
        PropertyEncoding::Unit => "Unit".to_owned(),
        PropertyEncoding::Bool => "Bool".to_owned(),
        PropertyEncoding::String => "String".to_owned(),
        PropertyEncoding::Integer(width) => format!("Integer({width})"),
        PropertyEncoding::DenseArray(width) => format!("DenseArray({width})"),
        PropertyEncoding::Array(element) => format!("Array(&{})", property(element)),
        PropertyEncoding::Optional(inner) => format!("Optional(&{})", property(inner)),
        PropertyEncoding::Case { enumeration, def, getter } => {
            let (enumeration, def) = (&enumeration.path, &def.path);
            return format!("rt::case_encoding!({enumeration}, {def}, {getter})");
        }
    };
    format!("rt::bytecode::PropertyEncoding::{variant}")
}
