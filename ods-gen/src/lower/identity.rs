//! What kind of definition a record is, and what it is called in C++ and in the IR.

use super::fields::text;
use crate::expr;
use crate::source::Span;
use crate::tablegen::Record;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum ItemKind {
    Op,
    Def,
    Enum,
    Interface,
}

pub(super) fn kind_of(record: Record<'_>) -> Option<ItemKind> {
    record.superclasses().find_map(|class| match class {
        "Op" => Some(ItemKind::Op),
        "AttrOrTypeDef" => Some(ItemKind::Def),
        _ if expr::ENUM_CLASSES.contains(&class) => Some(ItemKind::Enum),
        "OpInterface" | "TypeInterface" | "AttrInterface" | "DialectInterface" => {
            Some(ItemKind::Interface)
        }
        _ => None,
    })
}

/// What is equal for the records that are one definition.
pub(super) fn identity(record: Record<'_>, kind: ItemKind) -> (ItemKind, Option<Span>, String) {
    let qualified =
        || format!("{}::{}", cpp_name(text(record, "cppNamespace")), class_name(record, kind));
    match kind {
        ItemKind::Interface => (kind, None, qualified()),
        ItemKind::Enum => {
            let symbols = record.list("enumerants").records().map(|case| text(case, "symbol"));
            (kind, None, symbols.fold(qualified(), |all, symbol| all + " " + symbol))
        }
        _ if !record.is_anonymous() => (kind, Some(record.span()), record.name().to_owned()),
        ItemKind::Op => (kind, Some(record.span()), op_name(record)),
        ItemKind::Def => {
            (kind, None, format!("{}.{}", dialect_name(record), class_name(record, kind)))
        }
    }
}

/// The name of the C++ class.
pub(super) fn class_name(record: Record<'_>, kind: ItemKind) -> &str {
    match kind {
        ItemKind::Op => match record.name().split_once('_') {
            Some((prefix, class)) if !prefix.is_empty() && !class.is_empty() => class,
            _ => record.name(),
        },
        ItemKind::Def => text(record, "cppClassName"),
        ItemKind::Enum => text(record, "className"),
        ItemKind::Interface => text(record, "cppInterfaceName"),
    }
}

pub(super) fn dialect_name(record: Record<'_>) -> &str {
    let dialect = record.record("opDialect").or_else(|| record.record("dialect"));
    dialect.map_or("", |dialect| text(dialect, "name"))
}

pub(super) fn op_name(op: Record<'_>) -> String {
    format!("{}.{}", dialect_name(op), op.string("opName").unwrap_or_default())
}

/// A C++ name without the leading `::` and `mlir`, which authors write or leave out freely.
pub(super) fn cpp_name(name: &str) -> &str {
    let name = name.trim().trim_start_matches("::");
    if name == "mlir" { "" } else { name.strip_prefix("mlir::").unwrap_or(name) }
}
