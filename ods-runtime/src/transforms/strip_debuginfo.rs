//! Forgets where ops and block arguments came from.

use super::StripDebugInfo;
use crate::prelude::*;

impl Run for StripDebugInfo {
    fn run(&self, root: Op, ir: &mut Ir) -> Result {
        ir.map_locations(&[root], |_, _| Location::UNKNOWN);
        Ok(())
    }
}
