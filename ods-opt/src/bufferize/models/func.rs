//! How the ops of `func` use buffers.

use ods_defs::func::{CallOp, FuncOp, ReturnOp};
use ods_runtime::prelude::*;

use super::Bundled;
use crate::bufferize::Bufferizable;

pub(super) fn attach(context: &mut Context) {
    attach!(context, CallOp, FuncOp, ReturnOp);
}

impl Bufferizable<Bundled> for CallOp {
    lowering!();
}

impl Bufferizable<Bundled> for FuncOp {
    lowering!();
}

impl Bufferizable<Bundled> for ReturnOp {
    lowering!();
}
