//! Finds the buffers that invocations share across a barrier. In GLSL's memory model, one sees
//! another's writes to a buffer only if its variable is `Coherent`.

use ods_defs::spirv::{self, MemoryModel, MemorySemantics, PointerType, StorageClass};
use ods_runtime::prelude::*;

/// Where the barriers of a module stand that order accesses to buffers.
pub(super) struct Barriers {
    need_coherence: bool,
    /// Whether a function that is no kernel has one.
    are_in_callees: bool,
}

fn orders_buffers(op: Op, ir: &Ir) -> bool {
    let control = op.cast::<spirv::ControlBarrierOp>(ir).map(|op| op.memory_semantics(ir));
    let order =
        control.or_else(|| Some(op.cast::<spirv::MemoryBarrierOp>(ir)?.memory_semantics(ir)));
    order.is_some_and(|order| order.contains(MemorySemantics::UNIFORM_MEMORY))
}

impl Barriers {
    pub(super) fn of(module: spirv::ModuleOp, ir: &Ir) -> Self {
        let callees =
            module.body(ir).ops(ir).filter(|op| op.attr(ir, spirv::ENTRY_POINT_ABI).is_none());
        Self {
            need_coherence: module.memory_model(ir) == MemoryModel::GLSL450,
            are_in_callees: callees.flat_map(|op| op.walk(ir)).any(|op| orders_buffers(op, ir)),
        }
    }

    pub(super) fn order_buffers_in(&self, kernel: spirv::FuncOp, ir: &Ir) -> bool {
        let may_order = |op: Op| {
            orders_buffers(op, ir) || (self.are_in_callees && op.is::<spirv::FunctionCallOp>(ir))
        };
        self.need_coherence && kernel.walk(ir).any(may_order)
    }
}

/// Whether `argument` points to a storage buffer, and is not only read through.
pub(super) fn is_written_buffer(argument: Value, ir: &Ir) -> bool {
    let storage = argument.ty(ir).cast::<PointerType>(ir).map(|pointer| pointer.storage_class(ir));
    let mut pointers =
        Vec::from_iter((storage == Some(StorageClass::StorageBuffer)).then_some(argument));
    while let Some(pointer) = pointers.pop() {
        for user in pointer.users(ir) {
            if user.is::<spirv::AccessChainOp>(ir) || user.is::<spirv::InBoundsAccessChainOp>(ir) {
                pointers.push(user.result(ir, 0));
            } else if !user.is::<spirv::LoadOp>(ir) && !user.is::<spirv::ArrayLengthOp>(ir) {
                return true;
            }
        }
    }
    false
}
