//! Imported rules and passes.

use ods_runtime::prelude::*;

ods_runtime::include_dialect!("legacy");

impl Hooks for LegacyDialect {
    fn is_safe(_: &Ir, _: Value) -> Option<bool> {
        Some(true)
    }
}
