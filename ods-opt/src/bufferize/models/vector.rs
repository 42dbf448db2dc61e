//! How the ops of `vector` use buffers.

use ods_defs::vector::{GatherOp, MaskOp, ScatterOp, TransferReadOp, TransferWriteOp, YieldOp};
use ods_runtime::prelude::*;

use super::Bundled;
use crate::bufferize::Bufferizable;

pub(super) fn attach(context: &mut Context) {
    attach!(
        context,
        GatherOp,
        MaskOp,
        ScatterOp,
        TransferReadOp,
        TransferWriteOp,
        YieldOp
    );
}

impl Bufferizable<Bundled> for GatherOp {
    lowering!();
}

impl Bufferizable<Bundled> for MaskOp {
    lowering!();
}

impl Bufferizable<Bundled> for ScatterOp {
    lowering!();
}

impl Bufferizable<Bundled> for TransferReadOp {
    lowering!();
}

impl Bufferizable<Bundled> for TransferWriteOp {
    lowering!();
}

impl Bufferizable<Bundled> for YieldOp {
    lowering!();
}
