//! What the definitions of `oven` leave to Rust.

use ods_runtime::{self as rt, Context, Ir, Result, Type};

use super::*;

impl Hooks for OvenDialect {
    /// Stands for `isDough($_self)`.
    fn is_dough(_ctx: &Context, _ty: Type) -> bool {
        panic!("{}", rt::hooks::unwritten("Hooks::is_dough").message())
    }
}

impl Timed for BakeOp {
    fn minutes(self, _ir: &Ir) -> u32 {
        panic!("{}", rt::hooks::unwritten("BakeOp::minutes").message())
    }
}

impl rt::hooks::Verify for BakeOp {
    /// Checks what the definition cannot say.
    fn verify(self, _ir: &Ir) -> Result {
        Err(rt::hooks::unwritten("BakeOp::verify"))
    }
}

impl rt::hooks::Syntax for BakeOp {
    /// Reads what follows the op's name.
    fn parse(_parser: &mut rt::OpParser<'_>, _state: &mut rt::OpState) -> Result {
        Err(rt::hooks::unwritten("BakeOp::parse"))
    }
    /// Prints what follows the op's name.
    fn print(self, printer: &mut rt::OpPrinter<'_>) {
        printer.use_generic_form();
    }
}
