//! Removes scalings by one.

use ods_runtime::prelude::*;
use ods_runtime::rewrite::Patterns;

use crate::{RULES, ToySimplify};

impl Run for ToySimplify {
    fn run(&self, root: Op, ir: &mut Ir) -> Result {
        Patterns::new().add_rules(RULES).apply_greedily(ir, root)?;
        Ok(())
    }
}
