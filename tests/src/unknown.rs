//! An imported dialect of whose C++ only one function is ported, and that in part.

use ods_runtime::prelude::*;

ods_runtime::include_dialect!("unknown");

impl Hooks for UnknownDialect {
    fn is_wide(ctx: &Context, ty: Type) -> Option<bool> {
        Some(ty.float_kind(ctx)?.width() > 32)
    }
}
