//! Bounds on the growth of a kernel, which inlining, splitting vectors and choosing buffers could make vast.

use ods_runtime::{Visit, prelude::*};

const MAX_OPS: usize = 1_000_000;
/// How deep regions may nest once calls are inlined, and loops made of branches too.
pub(super) const MAX_NESTING: usize = 200;
/// The most elements in a vector, and the most products in a contraction.
pub(super) const MAX_LANES: i64 = 1 << 16;
/// The most elements that all ops on vectors take together.
pub(super) const MAX_LANE_USES: usize = 1 << 26;
/// The most buffers that one memref may view. An access to it asks for each of them.
pub(super) const MAX_VIEWED: usize = 256;

/// Counts the ops that one compilation builds.
#[derive(Clone, Copy)]
pub(super) struct Budget {
    first_op: usize,
}

impl Budget {
    pub(super) fn new(ir: &Ir) -> Self {
        Self { first_op: ir.op_count() }
    }

    pub(super) fn check(self, ir: &Ir) -> Result {
        ensure!(
            ir.op_count() - self.first_op <= MAX_OPS,
            "makes the kernels grow beyond {MAX_OPS} ops"
        );
        Ok(())
    }
}

pub(super) fn check_nesting(function: Op, ir: &Ir) -> Result {
    let mut depth = 0;
    for visit in function.visits(ir) {
        match visit {
            Visit::Enter(op) if depth > MAX_NESTING => {
                return Err(op.error(
                    ir,
                    format!("is nested more than {MAX_NESTING} deep once calls are inlined"),
                ));
            }
            Visit::Enter(_) => depth += 1,
            Visit::Leave(_) => depth -= 1,
        }
    }
    Ok(())
}
