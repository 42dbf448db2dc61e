//! The random ops and attributes whose formats `ods-gen` accepted.

use ods_runtime::{Attr, Context, Type};

ods_runtime::include_dialect!("random");

/// Each op for each choice of its optional parts, in generic form, one on a line. `RESULTS` stands
/// for the name of its results.
pub const OPS: &str = include_str!(concat!(env!("OUT_DIR"), "/random_ops.mlir"));

/// Each attribute for each choice of its optional parts.
pub fn attributes(ctx: &Context) -> Vec<Attr> {
    include!(concat!(env!("OUT_DIR"), "/random_attrs.rs"))
}
