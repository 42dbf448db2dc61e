//! MLIR's core dialects and SPIR-V, each behind the cargo feature of its name.
//!
//! A dialect's folder holds its `.td` file, the code generated from it, and its hooks.

#[cfg(feature = "builtin")]
pub mod builtin;
#[cfg(feature = "func")]
pub mod func;

use ods_runtime::Context;

/// Registers every dialect whose feature is on.
pub fn register_all(context: &mut Context) {
    let dialects: &[fn(&mut Context)] = &[
        #[cfg(feature = "builtin")]
        builtin::register,
        #[cfg(feature = "func")]
        func::register,
    ];
    dialects.iter().for_each(|register| register(context));
}
