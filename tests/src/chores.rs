//! Declared passes.

use ods_runtime::interfaces::DynFunctionOpInterface;
use ods_runtime::prelude::*;

ods_runtime::include_dialect!("chores");

impl Run for Describe {
    fn run(&self, module: Op, ir: &mut Ir) -> Result {
        ir.set_attr(module, "chores.options", Attr::string(ir, &format!("{self:?}")));
        Ok(())
    }

    fn check_options(&self) -> Result {
        ensure!(self.ratio <= 1.0, "'ratio' must be at most 1");
        Ok(())
    }
}

impl Run for CountOps {
    fn run(&self, function: DynFunctionOpInterface, ir: &mut Ir) -> Result {
        self.num_ops.add(function.walk(ir).count());
        let count = Attr::int(ir, Type::I64, self.num_ops.value() as i64);
        ir.set_attr(*function, "chores.ops", count);
        Ok(())
    }
}

impl Run for Touch {
    fn run(&self, root: Op, ir: &mut Ir) -> Result {
        ir.set_attr(root, "chores.touched", Attr::UNIT);
        Ok(())
    }
}
