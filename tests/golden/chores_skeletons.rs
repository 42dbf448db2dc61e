//! What the definitions of `chores` leave to Rust.

use ods_runtime::{self as rt, Ir, Op, Result};

use super::*;

impl rt::pass::Run for Describe {
    /// Does the work of `--describe`.
    fn run(&self, _root: Op, _ir: &mut Ir) -> Result {
        Err(rt::hooks::unwritten("Describe::run"))
    }
}

impl rt::pass::Run for CountOps {
    /// Does the work of `--count-ops`.
    fn run(
        &self,
        _root: rt::interfaces::DynFunctionOpInterface,
        _ir: &mut Ir,
    ) -> Result {
        Err(rt::hooks::unwritten("CountOps::run"))
    }
}

impl rt::pass::Run for Touch {
    /// Does the work of `--touch`.
    fn run(&self, _root: Op, _ir: &mut Ir) -> Result {
        Err(rt::hooks::unwritten("Touch::run"))
    }
}
