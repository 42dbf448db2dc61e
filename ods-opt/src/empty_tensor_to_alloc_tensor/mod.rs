//! Turns each `tensor.empty` into a `bufferization.alloc_tensor` of the same type and sizes.

#[rustfmt::skip]
mod generated;

use ods_defs::bufferization::AllocTensorOp;
use ods_defs::tensor::EmptyOp;
use ods_runtime::pass::PassInfo;
use ods_runtime::prelude::*;

pub use self::generated::*;

/// `--empty-tensor-to-alloc-tensor`.
pub const PASS: PassInfo = EmptyTensorToAllocTensor::INFO;

impl Run for EmptyTensorToAllocTensor {
    fn run(&self, root: Op, ir: &mut Ir) -> Result {
        empty_tensor_to_alloc_tensor(root, ir)
    }
}

/// Replaces the empty tensors in `root`, and erases those that are unused.
pub fn empty_tensor_to_alloc_tensor(root: Op, ir: &mut Ir) -> Result {
    let nested = root.walk(ir).skip(1);
    for empty in nested.filter_map(|op| op.cast(ir)).collect::<Vec<EmptyOp>>() {
        if !empty.has_uses(ir) {
            ir.erase(*empty);
            continue;
        }
        let allocation = AllocTensorOp::build(empty.result(ir).ty(ir), empty.dynamic_sizes(ir));
        let tensor = allocation.value(&mut Builder::at(ir, InsertPoint::Before(*empty)))?;
        ir.replace_op(*empty, &[tensor]);
    }
    Ok(())
}
