//! How the ops of `bufferization` use buffers.

use ods_defs::bufferization::{
    AllocTensorOp, DeallocTensorOp, MaterializeInDestinationOp, ToBufferOp, ToTensorOp,
};
use ods_runtime::prelude::*;

use super::Bundled;
use crate::bufferize::Bufferizable;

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
}

impl Bufferizable<Bundled> for DeallocTensorOp {
    lowering!();
}

impl Bufferizable<Bundled> for MaterializeInDestinationOp {
    lowering!();
}

impl Bufferizable<Bundled> for ToBufferOp {
    lowering!();
}

impl Bufferizable<Bundled> for ToTensorOp {
    lowering!();
}
