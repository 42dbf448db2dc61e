//! Where each op sends control.

use ods_runtime::prelude::*;

use super::{AssertOp, CondBranchOp, SwitchOp};

impl Execute for AssertOp {
    fn execute(self, ir: &Ir, operands: &[Datum], _: &mut Interpreter<'_>) -> Evaluated {
        ensure!(operands[0].as_bool()?, "fails: {}", self.msg(ir));
        Ok(smallvec![])
    }
}

impl Execute for CondBranchOp {
    fn execute(self, _: &Ir, operands: &[Datum], interpreter: &mut Interpreter<'_>) -> Evaluated {
        interpreter.take_successor(usize::from(!operands[0].as_bool()?));
        Ok(smallvec![])
    }
}

impl Execute for SwitchOp {
    fn execute(self, ir: &Ir, operands: &[Datum], interpreter: &mut Interpreter<'_>) -> Evaluated {
        let flag = operands[0].as_int()?;
        let case = self
            .case_values(ir)
            .and_then(|cases| cases.int_values(ir).position(|case| case == *flag));
        interpreter.take_successor(case.map_or(0, |case| case + 1));
        Ok(smallvec![])
    }
}
