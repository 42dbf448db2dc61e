//! The C++ by which an attribute or a property of the user's own converts its value.

use std::iter::successors;

use heck::ToSnakeCase;

use super::evaluate::on_one_line;
use super::{AttrValue, Hook, RustType, Storage, Translator};
use crate::rust::{Expr, Ty};
use crate::tablegen::{Record, Value};

/// The methods that give the value of a builtin attribute as it is.
const PLAIN_GETTERS: &[&str] = &[
    "asArrayRef()",
    "convertToDouble()",
    "convertToFloat()",
    "getAffineMap()",
    "getInt()",
    "getSExtValue()",
    "getSInt()",
    "getUInt()",
    "getValue()",
    "getValueAsDouble()",
    "getZExtValue()",
    "str()",
    "strref()",
];

/// `record`, and the attributes or properties that it wraps.
pub(super) fn layers(record: Record<'_>) -> impl Iterator<Item = Record<'_>> {
    successors(Some(record), |outer| {
        outer.record("baseAttr").or_else(|| outer.record("baseProperty"))
    })
}

/// The C++ that gets the value of `record` from its attribute, unless that is MLIR's own.
pub(super) fn own_conversion(record: Record<'_>) -> Option<Value<'_>> {
    let own = |field| {
        let mut written = layers(record).filter_map(|layer| layer.filled(field));
        written.find(|code| !code.span().in_base_file())
    };
    let from_storage = own("convertFromStorage");
    let code = from_storage.and_then(Value::as_str).unwrap_or_default().trim();
    if !record.is_a("Property") {
        let is_plain = code.strip_prefix("$_self").is_some_and(|calls| {
            calls.split('.').all(|call| call.is_empty() || PLAIN_GETTERS.contains(&call))
        });
        return from_storage.filter(|_| !is_plain);
    }
    // Between two C++ types it only undoes the way in which C++ keeps the value.
    let changes_value =
        code != "$_storage" && record.string("interfaceType") == record.string("storageType");
    (own("convertFromAttribute").or_else(|| own("convertToAttribute")))
        .or(from_storage.filter(|_| changes_value))
}

impl<'r> Translator<'r> {
    /// `usual`, with its conversions left to hooks since `record` has its own in `code`.
    ///
    /// Where hooks may be missing, or could not lend the value, the value is the attribute itself.
    pub(super) fn converted_by_hooks(
        &mut self,
        record: Record<'r>,
        code: Value<'r>,
        usual: AttrValue,
    ) -> AttrValue {
        let ty = &usual.ty;
        if usual.storage == Storage::Itself {
            return usual;
        }
        if self.names.import || !(ty.is_copy() || *ty == RustType::String) {
            let hand_written_syntax = record.is_a("Property");
            return AttrValue {
                ty: RustType::Attr,
                storage: Storage::Itself,
                hand_written_syntax,
                ..usual
            };
        }
        let named =
            layers(record).find(|layer| !layer.is_anonymous() && !layer.span().in_base_file());
        let stem =
            named.map(Record::name).or(record.string("summary")).unwrap_or("value").to_snake_case();
        let key = code.as_str().unwrap_or_default();
        let mut declare = |name: String, input: (&str, Ty), result, snippet| {
            let parameters =
                vec![("ctx".to_owned(), "&Context".into()), (input.0.to_owned(), input.1)];
            let hook =
                Hook { name, parameters, result, fallback: None, snippet, span: code.span() };
            Expr::hook(self.hooks.declare(key, hook))
        };
        let inverse = layers(record).find_map(|layer| {
            layer
                .filled("convertToAttribute")
                .or_else(|| layer.filled("constBuilderCall"))?
                .as_str()
        });
        let storage = Storage::Hooks {
            read: declare(
                format!("{stem}_from_attribute"),
                ("attr", "Attr".into()),
                ty.borrowed().option(),
                on_one_line(key),
            ),
            write: declare(
                format!("{stem}_to_attribute"),
                ("value", ty.borrowed()),
                "Attr".into(),
                on_one_line(inverse.unwrap_or("convertToAttribute")),
            ),
        };
        AttrValue { storage, ..usual }
    }
}
