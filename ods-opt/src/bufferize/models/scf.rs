//! How the ops of `scf` use buffers.

use ods_defs::scf::{
    ConditionOp, ExecuteRegionOp, ForOp, ForallOp, IfOp, InParallelOp, IndexSwitchOp, WhileOp,
    YieldOp,
};
use ods_runtime::prelude::*;

use super::Bundled;
use crate::bufferize::Bufferizable;

pub(super) fn attach(context: &mut Context) {
    attach!(
        context,
        ConditionOp,
        ExecuteRegionOp,
        ForOp,
        ForallOp,
        IfOp,
        InParallelOp,
        IndexSwitchOp,
        WhileOp,
        YieldOp
    );
}

impl Bufferizable<Bundled> for ConditionOp {
    lowering!();
}

impl Bufferizable<Bundled> for ExecuteRegionOp {
    lowering!();
}

impl Bufferizable<Bundled> for ForOp {
    lowering!();
}

impl Bufferizable<Bundled> for ForallOp {
    lowering!();
}

impl Bufferizable<Bundled> for IfOp {
    lowering!();
}

impl Bufferizable<Bundled> for InParallelOp {
    lowering!();
}

impl Bufferizable<Bundled> for IndexSwitchOp {
    lowering!();
}

impl Bufferizable<Bundled> for WhileOp {
    lowering!();
}

impl Bufferizable<Bundled> for YieldOp {
    lowering!();
}
