//! Removes scalings by one.

use ods_runtime::prelude::*;
use ods_runtime::rewrite::Patterns;

use crate::{DynScaling, RULES, ToySimplify};

/// The factor of the op that makes `value`, whichever op that is.
pub fn factor(value: Value, ir: &Ir) -> Option<f64> {
    value.defined_by::<DynScaling>(ir)?.known_factor(ir)
}

impl Run for ToySimplify {
    fn run(&self, root: Op, ir: &mut Ir) -> Result {
        Patterns::new().add_rules(RULES).apply_greedily(ir, root)?;
        Ok(())
    }
}
