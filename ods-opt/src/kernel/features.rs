//! Lists the features of Vulkan that a module needs, as the appendix on SPIR-V in its specification says.

use std::collections::BTreeSet;

use ods_defs::spirv::{self, Capability, PointerType, StorageClass};
use ods_runtime::prelude::*;

pub(super) fn of(module: spirv::ModuleOp, ir: &Ir) -> Vec<&'static str> {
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
        _ => None,
    }
}
