//! How the ops of `bufferization` use buffers.

use ods_defs::bufferization::{
    AllocTensorOp, DeallocTensorOp, MaterializeInDestinationOp, ToBufferOp, ToTensorOp,
};
use ods_runtime::prelude::*;

use super::Bundled;
use crate::bufferize::analysis::SHAPE_ONLY;
use crate::bufferize::{Alias, Aliases, Bufferizable, Facts, Outcome, Subset};

pub(super) fn attach(context: &mut Context) {
    attach!(
        context,
        AllocTensorOp,
        DeallocTensorOp,
        MaterializeInDestinationOp,
        ToBufferOp,
        ToTensorOp
    );
}

impl Bufferizable<Bundled> for AllocTensorOp {
    lowering!();
    allocating!();

    fn is_undefined(self, ir: &Ir, _: Value) -> bool {
        self.copy(ir).is_none() || self.attr(ir, SHAPE_ONLY).is_some()
    }
}

impl Bufferizable<Bundled> for DeallocTensorOp {
    lowering!();
    never_reads!();
}

impl Bufferizable<Bundled> for MaterializeInDestinationOp {
    lowering!();
    always_in_place!();

    fn reads(self, _: &Ir, operand: usize, _: &Facts) -> bool {
        operand == 0
    }

    fn is_elementwise(self, _: &Ir, _: usize, _: usize) -> bool {
        true
    }

    fn subset(self, _: &Ir) -> Option<Subset> {
        Some(Subset::Insertion { source: 0, dest: 1, slice: None })
    }
}

impl Bufferizable<Bundled> for ToBufferOp {
    lowering!();

    fn writes(self, ir: &Ir, _: usize, _: &Facts) -> bool {
        !self.read_only(ir)
    }

    fn aliases(self, ir: &Ir, _: usize, _: &Facts) -> Aliases {
        Alias::equivalent(self.buffer(ir)).into()
    }
}

impl Bufferizable<Bundled> for ToTensorOp {
    lowering!();

    fn is_writable(self, ir: &Ir, _: Value, _: &Facts) -> bool {
        self.writable(ir)
    }

    fn resolve_conflicts(self, ir: &Ir, outcome: &mut Outcome) -> Result {
        if self.restrict(ir) || !self.has_uses(ir) || outcome.options().copy_before_write {
            return Ok(());
        }
        Err(self.error(
            ir,
            "needs `restrict`: without it, the analysis cannot tell which tensors share its buffer",
        ))
    }
}
