//! How the ops of `func` use buffers. A call whose callee has no summary yet may do anything.

use ods_defs::bufferization::{WRITABLE, is_tensor_like};
use ods_defs::func::{CallOp, FuncOp, ReturnOp};
use ods_runtime::interfaces::DynFunctionOpInterface;
use ods_runtime::prelude::*;

use super::Bundled;
use crate::bufferize::{Alias, Aliases, Bufferizable, Facts};

pub(super) fn attach(context: &mut Context) {
    attach!(context, CallOp, FuncOp, ReturnOp);
}

impl Bufferizable<Bundled> for CallOp {
    lowering!();
    allocating!();

    fn reads(self, _: &Ir, operand: usize, facts: &Facts) -> bool {
        facts.callee(*self).is_none_or(|callee| callee.reads(operand))
    }

    fn writes(self, _: &Ir, operand: usize, facts: &Facts) -> bool {
        facts.callee(*self).is_none_or(|callee| callee.writes(operand))
    }

    fn aliases(self, ir: &Ir, operand: usize, facts: &Facts) -> Aliases {
        match facts.callee(*self) {
            Some(callee) => callee.aliases(operand, self.results(ir)),
            None => tensor_results(*self, ir).map(|result| Alias::view(result).perhaps()).collect(),
        }
    }

    fn is_writable(self, ir: &Ir, value: Value, facts: &Facts) -> bool {
        facts.callee(*self).is_none_or(|callee| callee.is_writable(value.position(ir)))
    }

    fn shared_results(self, ir: &Ir, facts: &Facts) -> Vec<[Value; 2]> {
        match facts.callee(*self) {
            Some(callee) => callee.shared_results(self.results(ir)),
            None => tensor_results(*self, ir)
                .zip(tensor_results(*self, ir).skip(1))
                .map(Into::into)
                .collect(),
        }
    }
}

fn tensor_results(op: Op, ir: &Ir) -> impl Iterator<Item = Value> {
    op.results(ir).iter().copied().filter(|result| is_tensor_like(ir, result.ty(ir)))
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
