//! Checks a kernel against the resource limits of its target.

use ods_defs::spirv::{
    self, EntryPointABIAttr, PointerType, ResourceLimitsAttr, StorageClass, StructType,
    VulkanLayout,
};
use ods_runtime::prelude::*;

/// Checks a kernel that has `abi` and uses these `variables`.
pub(super) fn check_kernel(
    abi: EntryPointABIAttr,
    variables: &[spirv::AddressOfOp],
    stated: ResourceLimitsAttr,
    ir: &Ir,
) -> Result {
    let sizes = abi.workgroup_size(ir).and_then(|sizes| sizes.as_i32s(ir)).unwrap_or_default();
    let most = stated.max_compute_workgroup_size(ir);
    let most = most.as_array(ir).unwrap_or_default().iter().filter_map(|most| most.as_int(ir));
    for ((&size, most), axis) in sizes.iter().zip(most).zip(["x", "y", "z"]) {
        let what = format!("invocations along {axis}");
        check(size.into(), &what, "max_compute_workgroup_size", most)?;
    }
    let count = sizes.iter().fold(1_i64, |all, &size| all.saturating_mul(size.into()));
    let most = stated.max_compute_workgroup_invocations(ir).into();
    check(count, "invocations in a workgroup", "max_compute_workgroup_invocations", most)?;
    if let Some(size) = abi.subgroup_size(ir) {
        let least = stated.min_subgroup_size(ir).unwrap_or(size);
        ensure!(
            size >= least,
            "has {size} invocations in a subgroup, but the target's 'min_subgroup_size' is {least}"
        );
        let most = stated.max_subgroup_size(ir).unwrap_or(size).into();
        check(size.into(), "invocations in a subgroup", "max_subgroup_size", most)?;
    }
    let most = stated.max_compute_shared_memory_size(ir).into();
    let bytes = workgroup_bytes(variables, ir);
    check(bytes, "bytes of workgroup memory", "max_compute_shared_memory_size", most)
}

fn workgroup_bytes(variables: &[spirv::AddressOfOp], ir: &Ir) -> i64 {
    let pointers =
        variables.iter().filter_map(|used| used.pointer(ir).ty(ir).cast::<PointerType>(ir));
    let shared = pointers.filter(|pointer| pointer.storage_class(ir) == StorageClass::Workgroup);
    shared
        .filter_map(|pointer| size_of(pointer.pointee(ir), ir))
        .fold(0, i64::saturating_add_unsigned)
}

/// A layout has no size beyond 4 GiB, which the array of a memref may have.
fn size_of(ty: Type, ctx: &Context) -> Option<u64> {
    VulkanLayout::of(ty, ctx).and_then(|layout| layout.size).map(u64::from).or_else(|| {
        let first = ty.cast::<StructType>(ctx).and_then(|block| block.members(ctx).first());
        spirv::size_in_bytes(first.map_or(ty, |member| member.ty), ctx)
    })
}

fn check(used: i64, what: &str, limit: &str, most: i64) -> Result {
    ensure!(used <= most, "has {used} {what}, but the target's '{limit}' is {most}");
    Ok(())
}
