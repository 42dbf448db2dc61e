//! The hooks of dialects.

use super::declared;
use crate::rewrite::Patterns;
use crate::{Attr, Builder, Ir, NamedAttr, Op, Result, Type, Value};

/// Turns the constants that the dialect's ops fold to into ops.
#[diagnostic::on_unimplemented(
    message = "`{Self}` lacks its constant materializer",
    note = "write `impl ods_runtime::hooks::MaterializeConstant for {Self} {{ fn materialize_constant(builder: &mut Builder<'_>, value: Attr, ty: Type) -> Option<Value> {{ .. }} }}`"
)]
pub trait MaterializeConstant: declared::MaterializeConstant {
    /// Builds an op that yields `value` with type `ty`, if the dialect has one.
    fn materialize_constant(builder: &mut Builder<'_>, value: Attr, ty: Type) -> Option<Value>;
}

/// Checks attributes whose names have the dialect's prefix, on any op.
#[diagnostic::on_unimplemented(
    message = "`{Self}` lacks the verifier of its attributes on ops",
    note = "write `impl ods_runtime::hooks::VerifyOpAttribute for {Self} {{ fn verify_op_attribute(op: Op, ir: &Ir, attr: NamedAttr) -> Result {{ .. }} }}`"
)]
pub trait VerifyOpAttribute: declared::VerifyOpAttribute {
    /// Checks `attr` on `op`.
    fn verify_op_attribute(op: Op, ir: &Ir, attr: NamedAttr) -> Result;
}

/// Checks attributes whose names have the dialect's prefix, on the arguments of functions.
#[diagnostic::on_unimplemented(
    message = "`{Self}` lacks the verifier of its attributes on arguments",
    note = "write `impl ods_runtime::hooks::VerifyArgumentAttribute for {Self} {{ fn verify_argument_attribute(function: Op, ir: &Ir, index: usize, attr: NamedAttr) -> Result {{ .. }} }}`"
)]
pub trait VerifyArgumentAttribute: declared::VerifyArgumentAttribute {
    /// Checks `attr` on argument `index` of `function`.
    fn verify_argument_attribute(function: Op, ir: &Ir, index: usize, attr: NamedAttr) -> Result;
}

/// Checks attributes whose names have the dialect's prefix, on the results of functions.
#[diagnostic::on_unimplemented(
    message = "`{Self}` lacks the verifier of its attributes on results",
    note = "write `impl ods_runtime::hooks::VerifyResultAttribute for {Self} {{ fn verify_result_attribute(function: Op, ir: &Ir, index: usize, attr: NamedAttr) -> Result {{ .. }} }}`"
)]
pub trait VerifyResultAttribute: declared::VerifyResultAttribute {
    /// Checks `attr` on result `index` of `function`.
    fn verify_result_attribute(function: Op, ir: &Ir, index: usize, attr: NamedAttr) -> Result;
}

/// Adds what `--canonicalize` applies for an op or a dialect with `hasCanonicalizer`, besides the
/// rules that are marked `Canonical`. It need not be written.
pub trait Canonicalize: declared::Canonicalize {
    /// Adds the patterns.
    fn canonicalizations(patterns: &mut Patterns<'_>);
}
