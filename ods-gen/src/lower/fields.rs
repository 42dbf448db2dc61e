//! Reads the fields of records, and finds the places at which their author wrote them.

use crate::model::Docs;
use crate::source::Span;
use crate::tablegen::{Record, Value};

pub(super) fn docs(record: Record<'_>) -> Docs {
    Docs {
        summary: text(record, "summary").to_owned(),
        description: record.string("description").unwrap_or_default().to_owned(),
    }
}

/// The string in `field`, trimmed; empty if there is none.
pub(super) fn text<'r>(record: Record<'r>, field: &str) -> &'r str {
    record.string(field).unwrap_or_default().trim()
}

pub(super) fn assembly_format(record: Record<'_>) -> Option<Value<'_>> {
    record.field("assemblyFormat").filter(|format| !format.is_unset())
}

/// Where the bit `field` was set, if it is.
pub(super) fn set_bit(record: Record<'_>, field: &str) -> Option<Span> {
    let value = record.field(field)?;
    value.as_bool()?.then(|| user_span(value.span(), record))
}

/// Where the value of `field` was written, or else where `record` was.
pub(super) fn field_span(record: Record<'_>, field: &str) -> Span {
    record.field(field).map_or(record.span(), |value| user_span(value.span(), record))
}

fn user_span(span: Span, record: Record<'_>) -> Span {
    if span.in_prelude() { record.span() } else { span }
}
