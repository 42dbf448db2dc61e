//! Warns of each use of a `Deprecated` record.

use rustc_hash::FxHashSet;

use super::fields::text;
use super::traits::class_of;
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::source::Span;
use crate::tablegen::{Record, Records, Value, ValueKind};

pub(super) fn warn_of_uses(files: &[Records], diagnostics: &mut Diagnostics) {
    let mut warned = FxHashSet::default();
    for file in files.iter().filter(|file| file.derived_from("Deprecated").next().is_some()) {
        let mut warn = |deprecated: Record<'_>, at: Span| {
            if deprecated.is_a("Deprecated") && !at.in_base_file() && warned.insert(at) {
                let name = if deprecated.is_anonymous() {
                    class_of(deprecated)
                } else {
                    deprecated.name()
                };
                let reason = text(deprecated, "odsDeprecated");
                diagnostics
                    .push(Diagnostic::warning(at, format!("`{name}` is deprecated: {reason}")));
            }
        };
        let mut pending: Vec<Value<'_>> =
            file.iter().flat_map(Record::fields).map(|(_, value)| value).collect();
        while let Some(value) = pending.pop() {
            match value.kind() {
                ValueKind::Record(record) => warn(record, value.span()),
                ValueKind::List(list) => pending.extend(list),
                ValueKind::Dag(dag) => pending
                    .extend(dag.args().map(|argument| argument.value).chain([dag.operator()])),
                ValueKind::Unset | ValueKind::Int(_) | ValueKind::String(_) => {}
            }
        }
    }
}
