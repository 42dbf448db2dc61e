//! How the ops of `vector` use buffers.

use ods_defs::shared::constant_int;
use ods_defs::vector::{GatherOp, MaskOp, ScatterOp, TransferReadOp, TransferWriteOp, YieldOp};
use ods_runtime::prelude::*;

use super::Bundled;
use crate::bufferize::{Alias, Aliases, Bufferizable, Facts};

pub(super) fn attach(context: &mut Context) {
    attach!(context, GatherOp, MaskOp, ScatterOp, TransferReadOp, TransferWriteOp, YieldOp);
}

impl Bufferizable<Bundled> for GatherOp {
    lowering!();
}

impl Bufferizable<Bundled> for TransferReadOp {
    lowering!();
}

impl Bufferizable<Bundled> for ScatterOp {
    lowering!();

    fn writes(self, _: &Ir, _: usize, _: &Facts) -> bool {
        true
    }

    fn aliases(self, ir: &Ir, _: usize, _: &Facts) -> Aliases {
        self.result(ir).map(Alias::equivalent).into_iter().collect()
    }
}

impl Bufferizable<Bundled> for TransferWriteOp {
    lowering!();

    fn reads(self, ir: &Ir, _: usize, _: &Facts) -> bool {
        !overwrites_all(self, ir).unwrap_or(false)
    }
}

fn overwrites_all(write: TransferWriteOp, ir: &Ir) -> Option<bool> {
    let is_masked = write.mask(ir).is_some() || write.parent_op(ir)?.is::<MaskOp>(ir);
    let is_at_origin = write.indices(ir).iter().all(|&index| constant_int(index, ir) == Some(0));
    let shape = write.base(ir).ty(ir).shape(ir)?;
    let mut written = vec![1; shape.len()];
    let dims = write.permutation_map(ir).dim_positions(ir)?;
    for (dim, &lanes) in dims.into_iter().zip(write.value_to_store(ir).ty(ir).shape(ir)?) {
        written[dim] = lanes;
    }
    let covers = shape.iter().zip(written).all(|(&size, lanes)| size != DYNAMIC && size <= lanes);
    Some(!is_masked && is_at_origin && covers)
}

impl Bufferizable<Bundled> for MaskOp {
    lowering!();

    fn is_repetitive(self, _: &Ir, _: Region) -> bool {
        false
    }

    fn can_hold_copies(self, _: &Ir) -> bool {
        false
    }
}

impl Bufferizable<Bundled> for YieldOp {
    lowering!();
    always_in_place!();

    fn aliases(self, ir: &Ir, operand: usize, _: &Facts) -> Aliases {
        let result = self.parent_op(ir).and_then(|mask| mask.results(ir).get(operand).copied());
        result.map(Alias::equivalent).into_iter().collect()
    }
}
