//! The `cf` dialect: branches between blocks.

#[rustfmt::skip]
mod generated;
mod switch;

use std::ops::Range;

pub use generated::*;
use ods_runtime::interfaces::BranchOpInterface;
use ods_runtime::prelude::*;

impl BranchOpInterface for BranchOp {
    fn successor_operands(self, ir: &Ir, _: usize) -> Range<usize> {
        self.operand_range(ir, 0)
    }
}

impl BranchOpInterface for CondBranchOp {
    fn successor_operands(self, ir: &Ir, index: usize) -> Range<usize> {
        self.operand_range(ir, 1 + index)
    }
}
