//! How the ops of `func` use buffers.

use ods_defs::bufferization::WRITABLE;
use ods_defs::func::{CallOp, FuncOp, ReturnOp};
use ods_runtime::interfaces::DynFunctionOpInterface;
use ods_runtime::prelude::*;

use super::Bundled;
use crate::bufferize::{Aliases, Bufferizable, Facts};

pub(super) fn attach(context: &mut Context) {
    attach!(context, CallOp, FuncOp, ReturnOp);
}

impl Bufferizable<Bundled> for CallOp {
    lowering!();
    allocating!();

    fn reads(self, ir: &Ir, operand: usize, facts: &Facts) -> bool {
        facts.callee(*self, ir).reads(operand)
    }

    fn writes(self, ir: &Ir, operand: usize, facts: &Facts) -> bool {
        facts.callee(*self, ir).writes(operand)
    }

    fn aliases(self, ir: &Ir, operand: usize, facts: &Facts) -> Aliases {
        facts.callee(*self, ir).aliases(operand, self.results(ir))
    }

    fn is_writable(self, ir: &Ir, value: Value, facts: &Facts) -> bool {
        facts.callee(*self, ir).is_writable(value.position(ir))
    }

    fn shared_results(self, ir: &Ir, facts: &Facts) -> Vec<[Value; 2]> {
        facts.callee(*self, ir).shared_results(self.results(ir))
    }
}

impl Bufferizable<Bundled> for FuncOp {
    lowering!();

    fn is_writable(self, ir: &Ir, value: Value, _: &Facts) -> bool {
        let is_parameter = value.parent_block(ir).is_some_and(|block| block.is_entry(ir));
        let function = self.cast::<DynFunctionOpInterface>(ir).filter(|_| is_parameter);
        let declared =
            function.and_then(|function| function.argument_attr(ir, value.position(ir), WRITABLE));
        declared != Some(Attr::FALSE)
    }

    fn supports_many_blocks(self, _: &Ir) -> bool {
        true
    }
}

impl Bufferizable<Bundled> for ReturnOp {
    lowering!();
    always_in_place!();
}
