//! Says which memory the barriers and atomic ops of a lowered module order.

use ods_defs::spirv::{
    self, MemoryModel, MemorySemantics, MemorySemanticsAttr, PointerType, StorageClass,
};
use ods_runtime::prelude::*;

/// Lets each barrier order the buffers of the host too, if the module writes any.
///
/// A shader's atomic ops become relaxed, as those of GLSL are. Vulkan wants an ordering to name its
/// memory, and Mesa's software driver then loses invocations that reach the op at different times.
pub(super) fn settle(module: spirv::ModuleOp, ir: &mut Ir) {
    let (mut barriers, mut atomics) = (Vec::new(), Vec::new());
    let mut order = MemorySemantics::NONE;
    for op in module.walk(ir) {
        barriers.extend(op.cast::<spirv::ControlBarrierOp>(ir));
        let pointer = op.operand_types(ir).next().and_then(|ty| ty.cast::<PointerType>(ir));
        let is_atomic = pointer.is_some() && op.attr(ir, "memory_scope").is_some();
        atomics.extend(Some(op).filter(|_| is_atomic && op.attr(ir, "semantics").is_some()));
        let written = pointer.filter(|_| is_atomic || op.is::<spirv::StoreOp>(ir));
        order |= match written.map(|pointer| pointer.storage_class(ir)) {
            Some(StorageClass::StorageBuffer | StorageClass::PhysicalStorageBuffer) => {
                MemorySemantics::UNIFORM_MEMORY
            }
            Some(StorageClass::CrossWorkgroup) => MemorySemantics::CROSS_WORKGROUP_MEMORY,
            _ => MemorySemantics::NONE,
        };
    }
    for barrier in barriers {
        let order = MemorySemanticsAttr::new(ir, barrier.memory_semantics(ir) | order);
        ir.set_attr(*barrier, "memory_semantics", *order);
    }
    if module.memory_model(ir) != MemoryModel::OpenCL {
        let relaxed = *MemorySemanticsAttr::new(ir, MemorySemantics::NONE);
        atomics.into_iter().for_each(|op| ir.set_attr(op, "semantics", relaxed));
    }
}
