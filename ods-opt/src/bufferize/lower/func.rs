//! Rewrites the ops of `func`.

use ods_defs::func::{CallOp, FuncOp, ReturnOp};

use super::Lower;

impl Lower for CallOp {}
impl Lower for FuncOp {}
impl Lower for ReturnOp {}
