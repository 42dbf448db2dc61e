//! The branches of `cf` are rewritten with the blocks that they lead to, by the op around them.

use ods_defs::cf::{BranchOp, CondBranchOp, SwitchOp};

use super::Lower;

impl Lower for BranchOp {}
impl Lower for CondBranchOp {}
impl Lower for SwitchOp {}
