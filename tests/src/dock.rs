//! An imported dialect that uses the types, attributes and enums of `yard`.

use ods_runtime::prelude::*;

ods_runtime::include_dialect!("dock");

impl Hooks for DockDialect {
    fn tug_for(_: &Context, _: Type) -> Result<Type> {
        Ok(Type::I8)
    }
}
