//! How the ops of `cf` use buffers: they only pass them on.

use ods_defs::cf::{BranchOp, CondBranchOp, SwitchOp};
use ods_runtime::prelude::*;

use super::Bundled;

pub(super) fn attach(context: &mut Context) {
    attach!(context, BranchOp, CondBranchOp, SwitchOp);
}

models!(BranchOp, CondBranchOp, SwitchOp => never_reads);
