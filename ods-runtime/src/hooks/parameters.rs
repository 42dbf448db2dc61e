//! The hooks of types and attributes.

use super::declared;
use crate::{Context, Parser, Printer, Result};

/// The check in the constructor of a type or attribute.
#[diagnostic::on_unimplemented(
    message = "`{Self}` lacks the verifier of its parameters",
    note = "write `impl ods_runtime::hooks::VerifyParameters for {Self} {{ fn verify_parameters(self, context: &Context) -> Result {{ .. }} }}`"
)]
pub trait VerifyParameters: Copy + declared::VerifyParameters {
    /// Checks the parameters. If they fail, the constructor returns the error.
    fn verify_parameters(self, context: &Context) -> Result;
}

/// The whole custom syntax of a type or attribute.
#[diagnostic::on_unimplemented(
    message = "`{Self}` lacks its parser and printer",
    note = "write `impl ods_runtime::hooks::ParameterSyntax for {Self} {{ fn parse(parser: &mut Parser<'_>) -> Result<Self> {{ .. }} fn print(self, printer: &mut Printer<'_>) {{ .. }} }}`"
)]
pub trait ParameterSyntax: Copy + declared::ParameterSyntax {
    /// Reads what follows the mnemonic.
    fn parse(parser: &mut Parser<'_>) -> Result<Self>;

    /// Prints what follows the mnemonic.
    fn print(self, printer: &mut Printer<'_>);
}

/// A short name for a type or attribute, defined once at the top of a file.
#[diagnostic::on_unimplemented(
    message = "`{Self}` lacks its alias",
    note = "write `impl ods_runtime::hooks::Alias for {Self} {{ fn alias(self, context: &Context) -> Option<String> {{ .. }} }}`"
)]
pub trait Alias: Copy + declared::Alias {
    /// The name, or `None` to print it in full. The printer numbers names that repeat.
    fn alias(self, context: &Context) -> Option<String>;
}
