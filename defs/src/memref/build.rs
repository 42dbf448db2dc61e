//! Builds a `memref.generic_atomic_rmw` from a closure.

use ods_runtime::prelude::*;

use super::{AtomicYieldOp, GenericAtomicRMWOp};

impl GenericAtomicRMWOp {
    /// An atomic update of one element, in which `update` gets the old element and gives the new one.
    pub fn create(
        builder: &mut Builder<'_>,
        memref: Value,
        indices: &[Value],
        update: impl FnOnce(&mut Builder<'_>, Value) -> Result<Value>,
    ) -> Result<Self> {
        let op = Self::build(memref, indices).insert(builder)?;
        let element = op.result(builder).ty(builder);
        builder.build_block(op.atomic_body(builder), &[element], |inside, old| {
            AtomicYieldOp::build(update(inside, old[0])?).insert(inside)
        })?;
        Ok(op)
    }
}
