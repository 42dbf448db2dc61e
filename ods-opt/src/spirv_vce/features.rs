//! Lists the features of Vulkan that a module needs, as the appendix on SPIR-V in its specification says.

use std::collections::BTreeSet;

use ods_defs::spirv::{self, Capability, PointerType, StorageClass};
use ods_runtime::prelude::*;

/// The features that the host must enable for a lowered kernel that has its `vce_triple`, sorted, by
/// their names in Vulkan's `VkPhysicalDevice*Features`.
pub fn vulkan_features(module: spirv::ModuleOp, ir: &Ir) -> Vec<&'static str> {
    let capabilities = module.vce_triple(ir).map(|triple| triple.capabilities(ir));
    let declared = capabilities.unwrap_or_default().iter().copied().filter_map(of_capability);
    let used = module.walk(ir).filter_map(|op| of_op(op, ir));
    Vec::from_iter(declared.chain(used).collect::<BTreeSet<_>>())
}

fn of_capability(capability: Capability) -> Option<&'static str> {
    Some(match capability {
        Capability::Int8 => "shaderInt8",
        Capability::Int16 => "shaderInt16",
        Capability::Int64 => "shaderInt64",
        Capability::Float16 => "shaderFloat16",
        Capability::Float64 => "shaderFloat64",
        Capability::BFloat16TypeKHR => "shaderBFloat16Type",
        Capability::StorageBuffer8BitAccess => "storageBuffer8BitAccess",
        Capability::StorageBuffer16BitAccess => "storageBuffer16BitAccess",
        Capability::UniformAndStorageBuffer8BitAccess => "uniformAndStorageBuffer8BitAccess",
        Capability::StorageUniform16 => "uniformAndStorageBuffer16BitAccess",
        Capability::StoragePushConstant8 => "storagePushConstant8",
        Capability::StoragePushConstant16 => "storagePushConstant16",
        Capability::VariablePointersStorageBuffer => "variablePointersStorageBuffer",
        Capability::VariablePointers => "variablePointers",
        Capability::PhysicalStorageBufferAddresses => "bufferDeviceAddress",
        _ => return None,
    })
}

/// The features that depend on an op's type or memory, which no capability tells.
fn of_op(op: Op, ir: &Ir) -> Option<&'static str> {
    let ty = op.result_types(ir).next()?.element_or_self(ir);
    if op.attr(ir, "execution_scope").is_some() {
        let is_basic = matches!(ty, Type::I1 | Type::I32 | Type::F32 | Type::F64);
        return (!is_basic).then_some("shaderSubgroupExtendedTypes");
    }
    op.attr(ir, "memory_scope")?;
    let pointer = op.operand_types(ir).next()?.cast::<PointerType>(ir)?;
    match (ty, pointer.storage_class(ir) == StorageClass::Workgroup) {
        (Type::I64, false) => Some("shaderBufferInt64Atomics"),
        (Type::I64, true) => Some("shaderSharedInt64Atomics"),
        (Type::F32, false) => Some("shaderBufferFloat32AtomicAdd"),
        (Type::F32, true) => Some("shaderSharedFloat32AtomicAdd"),
        (Type::F64, false) => Some("shaderBufferFloat64AtomicAdd"),
        (Type::F64, true) => Some("shaderSharedFloat64AtomicAdd"),
        _ => None,
    }
}
