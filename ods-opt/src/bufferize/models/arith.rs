//! How the ops of `arith` use buffers.

use ods_defs::arith::{ConstantOp, SelectOp};
use ods_runtime::prelude::*;

use super::Bundled;
use crate::bufferize::Bufferizable;

pub(super) fn attach(context: &mut Context) {
    attach!(context, ConstantOp, SelectOp);
}

impl Bufferizable<Bundled> for ConstantOp {
    lowering!();
}

impl Bufferizable<Bundled> for SelectOp {
    lowering!();
}
