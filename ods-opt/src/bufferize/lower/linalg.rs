//! Rewrites the ops of `linalg`.

use ods_runtime::BaseMemRefType;
use ods_runtime::prelude::*;

use crate::bufferize::Rewriter;

/// Every op keeps its form, and writes to the buffers of its inits.
pub(in crate::bufferize) fn bufferize(op: Op, rewriter: &mut Rewriter) -> Result {
    let ir: &Ir = rewriter;
    ensure!(
        !op.operand_types(ir).any(|ty| ty.is::<BaseMemRefType>(ir)),
        "does not have pure tensor semantics"
    );
    rewriter.rewrite_in_place(op)
}
