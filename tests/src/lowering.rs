//! Rules and a pass with no dialect of their own.

use ods_defs::func::FuncOp;
use ods_runtime::prelude::*;
use ods_runtime::rewrite::Patterns;

ods_runtime::include_dialect!("lowering");

impl Hooks for Rules {
    fn is_cheap(ir: &Ir, value: Value) -> bool {
        value.defining_op(ir).is_none()
    }
}

impl Run for Expand {
    fn run(&self, function: FuncOp, ir: &mut Ir) -> Result {
        Patterns::new().add_rules(LOWERING_RULES).apply_greedily(ir, *function).map(drop)
    }
}
