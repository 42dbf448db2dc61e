//! Rewrites the ops of `bufferization`.

use ods_defs::bufferization::{
    AllocTensorOp, DeallocTensorOp, MaterializeInDestinationOp, ToBufferOp, ToTensorOp,
};

use super::Lower;

impl Lower for AllocTensorOp {}
impl Lower for DeallocTensorOp {}
impl Lower for MaterializeInDestinationOp {}
impl Lower for ToBufferOp {}
impl Lower for ToTensorOp {}
