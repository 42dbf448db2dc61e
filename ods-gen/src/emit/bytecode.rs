//! Tells the runtime how bytecode holds a slot.

use crate::model::{PropertyEncoding, SlotEncoding};
use crate::rust::{Fragment, code, word};

/// `slot`, which is an `rt::AttrSlot`, with its `encoding`.
pub fn encoded(slot: Fragment, encoding: &SlotEncoding) -> Fragment {
    let (method, encoding) = match encoding {
        SlotEncoding::Attribute => return slot,
        SlotEncoding::InDictionary => {
            ("encoded", code!("rt::bytecode::SlotEncoding::InDictionary"))
        }
        SlotEncoding::Own => ("encoded", code!("rt::bytecode::SlotEncoding::Own")),
        SlotEncoding::Property(native) => ("property", property(native)),
    };
    code!("$slot.$method($encoding)", slot, method = word(method), encoding)
}

fn property(encoding: &PropertyEncoding) -> Fragment {
    let variant = match encoding {
        PropertyEncoding::Attribute => code!("Attribute"),
        PropertyEncoding::Unit => code!("Unit"),
        PropertyEncoding::Bool => code!("Bool"),
        PropertyEncoding::String => code!("String"),
        PropertyEncoding::Integer(width) => Fragment::word(format!("Integer({width})")),
        PropertyEncoding::DenseArray(width) => Fragment::word(format!("DenseArray({width})")),
        PropertyEncoding::Array(element) => code!("Array(&$element)", element = property(element)),
        PropertyEncoding::Optional(inner) => code!("Optional(&$inner)", inner = property(inner)),
        PropertyEncoding::Case { enumeration, def, getter } => {
            let (enumeration, def, getter) = (&enumeration.path, &def.path, word(getter));
            return code!(
                "rt::case_encoding!($enumeration, $def, $getter)",
                enumeration,
                def,
                getter
            );
        }
    };
    code!("rt::bytecode::PropertyEncoding::$variant", variant)
}
