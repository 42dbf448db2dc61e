//! Rewrites the ops of `arith`.

use ods_defs::arith::{ConstantOp, SelectOp};

use super::Lower;

impl Lower for ConstantOp {}
impl Lower for SelectOp {}
