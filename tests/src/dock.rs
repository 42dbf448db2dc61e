//! An imported dialect that uses the types, attributes and enums of `yard`.
//!
//! A getter of kept text does not compile:
//!
//! ```compile_fail,E0277
//! fn code(flag: ods_tests::dock::FlagAttr, ctx: &ods_runtime::Context) -> u32 { flag.code(ctx) }
//! ```
//!
//! Nor does a `build` whose inference is unwritten, though `build_typed` does:
//!
//! ```compile_fail,E0277
//! let _ = ods_tests::dock::WeighOp::build();
//! ```
//!
//! ```
//! let _ = ods_tests::dock::WeighOp::build_typed(ods_runtime::Type::I8);
//! ```

use ods_runtime::prelude::*;

ods_runtime::include_dialect!("dock");

impl Hooks for DockDialect {
    fn tug_for(_: &Context, _: Type) -> Result<Type> {
        Ok(Type::I8)
    }
}
