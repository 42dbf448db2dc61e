//! What the definitions of `values` leave to Rust.

use ods_runtime::{self as rt, Context, Result};

use super::*;

impl rt::hooks::VerifyParameters for GridType {
    /// Checks the parameters.
    fn verify_parameters(self, _ctx: &Context) -> Result {
        Err(rt::hooks::unwritten("GridType::verify_parameters"))
    }
}

impl rt::hooks::Alias for NodeType {
    /// Gives a short name to use in text.
    fn alias(self, _ctx: &Context) -> Option<String> {
        None
    }
}

impl rt::hooks::ParameterSyntax for NodeType {
    /// Reads what follows the mnemonic.
    fn parse(_parser: &mut rt::Parser<'_>) -> Result<Self> {
        Err(rt::hooks::unwritten("NodeType::parse"))
    }
    /// Prints what follows the mnemonic.
    fn print(self, _printer: &mut rt::Printer<'_>) {
        panic!("{}", rt::hooks::unwritten("NodeType::print").message())
    }
}
