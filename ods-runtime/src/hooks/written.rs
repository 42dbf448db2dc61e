//! Marks that unlock what an imported definition cannot do until its hooks are written.

use super::{InferResultTypes, ParameterSyntax};

/// No instance of an imported type or attribute is kept as text, so its getters have values to give.
#[diagnostic::on_unimplemented(
    message = "the parameters of `{Self}` are only kept as text, so no getter can give them",
    note = "give it a format in an overlay, or write `impl ods_runtime::hooks::ParameterSyntax for {Self}`",
    note = "if it has a format and you have written the hooks of that, add `impl ods_runtime::hooks::WrittenSyntax for {Self} {{}}`"
)]
pub trait WrittenSyntax {}

#[diagnostic::do_not_recommend]
impl<T: ParameterSyntax> WrittenSyntax for T {}

/// The result types of an imported op can be inferred, so its `build` can do without them.
#[diagnostic::on_unimplemented(
    message = "only C++ can infer the result types of `{Self}`",
    note = "give them to `build_typed`, or write `impl ods_runtime::hooks::InferResultTypes for {Self}`",
    note = "if a trait derives them and you have written the hooks of that, add `impl ods_runtime::hooks::WrittenInference for {Self} {{}}`"
)]
pub trait WrittenInference {}

#[diagnostic::do_not_recommend]
impl<T: InferResultTypes> WrittenInference for T {}
