//! Rewrites the ops of `cf`.

use ods_defs::cf::{BranchOp, CondBranchOp, SwitchOp};

use super::Lower;

impl Lower for BranchOp {}
impl Lower for CondBranchOp {}
impl Lower for SwitchOp {}
