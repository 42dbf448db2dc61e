//! Infers the shapes in a function that nothing calls.

use ods_defs::func::FuncOp;
use ods_runtime::prelude::*;
use ods_runtime::{FunctionType, RankedTensorType};

use crate::{DynShaping, ToyInferShapes};

impl Run for ToyInferShapes {
    fn run(&self, function: FuncOp, ir: &mut Ir) -> Result {
        let ops: Vec<DynShaping> = function.walk(ir).filter_map(|op| op.cast(ir)).collect();
        for op in ops {
            let input = op.operand(ir, 0).ty(ir).shape(ir);
            let input = input.ok_or_else(|| op.error(ir, "has an operand of unknown shape"))?;
            let ty = RankedTensorType::new(ir, &op.result_shape(ir, input), Type::F64);
            ir.set_type(op.result(ir, 0), *ty);
        }
        if let Some(last) = function.body(ir).ops(ir).last() {
            let results: Types = last.operand_types(ir).collect();
            let ty = FunctionType::new(ir, function.function_type(ir).inputs(ir), &results);
            function.set_function_type(ir, ty);
        }
        Ok(())
    }
}
