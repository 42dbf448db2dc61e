//! `affine.if`, and the terminator of all the dialect's regions.

use ods_runtime::interfaces::{RegionBranchOpInterface, RegionSuccessors};
use ods_runtime::{IntegerSetAttr, prelude::*};

use super::{ForOp, IfOp, ParallelOp, Scope, YieldOp, inputs};
use crate::shared::choice;

impl RegionBranchOpInterface for IfOp {
    fn region_successors(self, ir: &Ir, from: Option<Region>) -> RegionSuccessors {
        choice::choose_one(*self, ir, from)
    }
}

impl Verify for IfOp {
    fn verify(self, ir: &Ir) -> Result {
        let (set, inputs) = (self.condition(ir).value(ir), self.set_operands(ir));
        ensure!(
            set.input_count(ir) == inputs.len(),
            "operand count and condition integer set dimension and symbol count must match"
        );
        Scope::of(*self, ir).verify_inputs(ir, inputs, set.dim_count(ir))
    }
}

impl Syntax for IfOp {
    fn parse(parser: &mut OpParser<'_>, state: &mut OpState) -> Result {
        let ctx = parser.context();
        let set = parser.attr_as::<IntegerSetAttr>()?.value(ctx);
        state.set_attr(ctx, "condition", set);
        state.operands =
            inputs::parse(parser, "integer set", set.dim_count(ctx), set.symbol_count(ctx))?;
        choice::parse_branches(parser, state)
    }

    fn print(self, printer: &mut OpPrinter<'_>) {
        let ir = printer.ir();
        let set = self.condition(ir).value(ir);
        printer.write(" ");
        inputs::print(printer, set, self.set_operands(ir), set.dim_count(ir));
        printer.optional_arrow_type_list(self.result_types(ir));
        choice::print_branches(*self, printer);
    }
}

impl Verify for YieldOp {
    fn verify(self, ir: &Ir) -> Result {
        let is_affine =
            |op: &Op| op.is::<IfOp>(ir) || op.is::<ForOp>(ir) || op.is::<ParallelOp>(ir);
        let Some(parent) = self.parent_op(ir).filter(is_affine) else {
            bail!("only terminates affine.if/for/parallel regions");
        };
        ensure!(
            parent.results(ir).len() == self.values(ir).len(),
            "parent of yield must have same number of results as the yield operands"
        );
        ensure!(
            parent.result_types(ir).eq(self.operand_types(ir)),
            "types mismatch between yield op and its parent"
        );
        Ok(())
    }
}
