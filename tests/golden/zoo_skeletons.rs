//! What the definitions of `zoo` leave to Rust.

use ods_runtime::{self as rt, Context, Ir, Op, Result};

use super::*;

impl Hooks for ZooDialect {
    /// Checks what `Fed` checks in C++.
    fn verify_fed(_op: Op, _ir: &Ir) -> Result {
        Err(rt::hooks::unwritten("Hooks::verify_fed"))
    }
}

impl Sign for WarningAttr {
    fn wording(self, _ctx: &Context) -> String {
        panic!("{}", rt::hooks::unwritten("WarningAttr::wording").message())
    }
}

impl Animal for SnakeOp {
    fn legs(self, _ir: &Ir) -> i32 {
        panic!("{}", rt::hooks::unwritten("SnakeOp::legs").message())
    }
    fn voice(self, _ir: &Ir, _times: usize) -> String {
        panic!("{}", rt::hooks::unwritten("SnakeOp::voice").message())
    }
}
