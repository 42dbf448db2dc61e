//! Rewrites the ops of `scf`.

use ods_defs::scf::{
    ConditionOp, ExecuteRegionOp, ForOp, ForallOp, IfOp, InParallelOp, IndexSwitchOp, WhileOp,
    YieldOp,
};

use super::Lower;

impl Lower for ConditionOp {}
impl Lower for ExecuteRegionOp {}
impl Lower for ForOp {}
impl Lower for ForallOp {}
impl Lower for IfOp {}
impl Lower for InParallelOp {}
impl Lower for IndexSwitchOp {}
impl Lower for WhileOp {}
impl Lower for YieldOp {}
