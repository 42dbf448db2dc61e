//! How the ops of `cf` use buffers.

use ods_defs::cf::{BranchOp, CondBranchOp, SwitchOp};
use ods_runtime::prelude::*;

use super::Bundled;
use crate::bufferize::Bufferizable;

pub(super) fn attach(context: &mut Context) {
    attach!(context, BranchOp, CondBranchOp, SwitchOp);
}

impl Bufferizable<Bundled> for BranchOp {
    lowering!();
}

impl Bufferizable<Bundled> for CondBranchOp {
    lowering!();
}

impl Bufferizable<Bundled> for SwitchOp {
    lowering!();
}
