//! MLIR's core dialects and SPIR-V, each behind the cargo feature of its name.
//!
//! A dialect's folder holds its `.td` file, the code generated from it, and its hooks.

use ods_runtime::Context;

/// Registers every dialect whose feature is on.
pub fn register_all(context: &mut Context) {
    _ = context;
}
