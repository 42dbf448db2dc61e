//! The rules of the ops that address one element of a memref.

use ods_runtime::prelude::*;

use super::indices::map_of;
use super::{PrefetchOp, Scope};
use crate::shared::sizes::shape_of;

/// Checks a load or a store, whose last two declared operands are the memref and the map's inputs.
pub(super) fn verify_subscripts(op: Op, ir: &Ir) -> Result {
    let last = op.info(ir).operands.len() - 1;
    let (map, memref, inputs) =
        (map_of(op, ir), op.operand(ir, last - 1), op.operand_group(ir, last));
    ensure!(
        map.results(ir).len() == shape_of(ir, memref).len(),
        "affine map num results must equal memref rank"
    );
    ensure!(map.input_count(ir) == inputs.len(), "expects as many subscripts as affine map inputs");
    Scope::of(op, ir).verify_inputs(ir, inputs, map.dim_count(ir))
}

impl Verify for PrefetchOp {
    fn verify(self, ir: &Ir) -> Result {
        let (map, inputs, scope) = (self.map(ir), self.indices(ir), Scope::of(*self, ir));
        ensure!(
            map.results(ir).len() == shape_of(ir, self.memref(ir)).len(),
            "affine.prefetch affine map num results must equal memref rank"
        );
        ensure!(map.input_count(ir) == inputs.len(), "too few operands");
        ensure!(
            inputs.iter().all(|&input| scope.is_dim(ir, input)),
            "index must be a valid dimension or symbol identifier"
        );
        Ok(())
    }
}
