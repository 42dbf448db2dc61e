//! Rewrites the ops of `vector`.

use ods_defs::vector::{GatherOp, MaskOp, ScatterOp, TransferReadOp, TransferWriteOp, YieldOp};
use ods_runtime::prelude::*;

use super::Lower;
use crate::bufferize::Rewriter;

macro_rules! in_place {
    ($($op:ty),+) => {$(
        impl Lower for $op {
            fn bufferize(self, rewriter: &mut Rewriter) -> Result {
                rewriter.rewrite_in_place(*self)
            }
        }
    )+};
}

in_place!(GatherOp, ScatterOp, TransferReadOp, TransferWriteOp);

impl Lower for MaskOp {
    fn buffer_type(self, value: Value, rewriter: &mut Rewriter) -> Result<Type> {
        let yielded = terminator(self, rewriter).operand(rewriter, value.position(rewriter));
        rewriter.buffer_type(yielded)
    }

    /// A masked write has lost its result by now, and its buffer comes from outside the region.
    fn bufferize(self, rewriter: &mut Rewriter) -> Result {
        let (terminator, region) = (terminator(self, rewriter), self.mask_region(rewriter));
        let (mut kept, mut buffers) = (Values::new(), Vec::new());
        for value in Values::from_slice(terminator.operands(rewriter)) {
            let buffer = rewriter.is_tensor(value).then(|| rewriter.buffer(value)).transpose()?;
            match buffer {
                None => kept.push(value),
                Some(buffer) => ensure!(
                    buffer.parent_region(rewriter) != Some(region),
                    "body must bufferize in-place"
                ),
            }
            buffers.push(buffer);
        }
        if buffers.iter().all(Option::is_none) {
            return Ok(());
        }
        rewriter.set_operands(terminator, &kept);
        rewriter.drop_results(*self, &buffers)
    }
}

impl Lower for YieldOp {}

fn terminator(mask: MaskOp, ir: &Ir) -> Op {
    let body = mask.mask_region(ir).entry(ir);
    body.and_then(|body| body.last_op(ir)).expect("a verified mask ends in a yield")
}
