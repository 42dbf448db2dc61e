//! Checks a kernel against the resource limits of its target.

use ods_defs::spirv::{
    self, EntryPointABIAttr, PointerType, ResourceLimitsAttr, StorageClass, StructType, TargetEnv,
    Version, VulkanLayout,
};
use ods_runtime::prelude::*;

use super::Interfaces;

pub(super) struct Limits {
    stated: ResourceLimitsAttr,
    /// From SPIR-V 1.4 on, an interface has all the variables that a kernel uses.
    variables: Interfaces,
    symbols: SymbolTables,
}

impl Limits {
    pub(super) fn of(target: &TargetEnv, ctx: &Context) -> Self {
        Self {
            stated: target.attr().limits(ctx),
            variables: Interfaces::new(Version::V1_4),
            symbols: SymbolTables::new(),
        }
    }

    pub(super) fn check(
        &mut self,
        kernel: spirv::FuncOp,
        abi: EntryPointABIAttr,
        ir: &Ir,
    ) -> Result {
        let sizes = abi.workgroup_size(ir).and_then(|sizes| sizes.as_i32s(ir)).unwrap_or_default();
        let most = self.stated.max_compute_workgroup_size(ir);
        let most = most.as_array(ir).unwrap_or_default().iter().filter_map(|most| most.as_int(ir));
        for ((&size, most), axis) in sizes.iter().zip(most).zip(["x", "y", "z"]) {
            let what = format!("invocations along {axis}");
            check(size.into(), &what, "max_compute_workgroup_size", most)?;
        }
        let count = sizes.iter().fold(1_i64, |all, &size| all.saturating_mul(size.into()));
        let most = self.stated.max_compute_workgroup_invocations(ir).into();
        check(count, "invocations in a workgroup", "max_compute_workgroup_invocations", most)?;
        if let Some(size) = abi.subgroup_size(ir) {
            let least = self.stated.min_subgroup_size(ir).unwrap_or(size);
            ensure!(
                size >= least,
                "has {size} invocations in a subgroup, but the target's 'min_subgroup_size' is {least}"
            );
            let most = self.stated.max_subgroup_size(ir).unwrap_or(size).into();
            check(size.into(), "invocations in a subgroup", "max_subgroup_size", most)?;
        }
        let most = self.stated.max_compute_shared_memory_size(ir).into();
        let bytes = self.workgroup_bytes(*kernel, ir);
        check(bytes, "bytes of workgroup memory", "max_compute_shared_memory_size", most)
    }

    fn workgroup_bytes(&mut self, kernel: Op, ir: &Ir) -> i64 {
        let sizes = self.variables.of(kernel, ir).into_iter().filter_map(|name| {
            // The variables for arguments are newer than the tables, and none is a workgroup's.
            let variable = self.symbols.resolve(ir, kernel, name)?;
            let pointer =
                variable.cast::<spirv::GlobalVariableOp>(ir)?.type_(ir).cast::<PointerType>(ir)?;
            (pointer.storage_class(ir) == StorageClass::Workgroup)
                .then(|| size_of(pointer.pointee(ir), ir))?
        });
        sizes.fold(0, i64::saturating_add_unsigned)
    }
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
