//! Interfaces.

use ods_runtime::prelude::*;

ods_runtime::include_dialect!("zoo");

/// The scientific name of an op, which its definition lists as plain data.
pub struct Latin(pub &'static str);

impl Animal for SnakeOp {
    fn legs(self, _: &Ir) -> i32 {
        0
    }

    fn voice(self, _: &Ir, times: usize) -> String {
        "s".repeat(times)
    }
}

impl Sign for WarningAttr {
    fn wording(self, _: &Context) -> String {
        "keep out".to_owned()
    }
}

impl Hooks for ZooDialect {
    fn verify_fed(op: Op, ir: &Ir) -> Result {
        let food = op.cast::<DynFed>(ir).map(|fed| fed.food(ir).ty(ir));
        ensure!(food != Some(Type::INDEX), "cannot eat an index");
        Ok(())
    }
}
