//! Rewrites the ops of `vector`.

use ods_defs::vector::{GatherOp, MaskOp, ScatterOp, TransferReadOp, TransferWriteOp, YieldOp};

use super::Lower;

impl Lower for GatherOp {}
impl Lower for MaskOp {}
impl Lower for ScatterOp {}
impl Lower for TransferReadOp {}
impl Lower for TransferWriteOp {}
impl Lower for YieldOp {}
