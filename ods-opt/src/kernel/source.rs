//! Finds the kernels in a file, with their targets and workgroup sizes.

use ods_defs::gpu;
use ods_defs::spirv::{
    self, Capability, EntryPointABIAttr, TargetEnv, TargetEnvAttr, VerCapExtAttr, Version,
};
use ods_runtime::interfaces::DynFunctionOpInterface;
use ods_runtime::prelude::*;
use rustc_hash::FxHashMap;

use crate::to_spirv::gpu::own_target;

/// A kernel as the user wrote it.
pub(super) struct Source {
    pub(super) function: DynFunctionOpInterface,
    pub(super) name: String,
    pub(super) target: TargetEnvAttr,
    pub(super) workgroup_size: [u32; 3],
}

pub(super) fn is_kernel(op: Op, ir: &Ir) -> bool {
    (gpu::is_kernel(op, ir) || op.attr(ir, spirv::ENTRY_POINT_ABI).is_some())
        && !op.is::<spirv::FuncOp>(ir)
}

/// At least one kernel. All have the same target, and different names.
pub(super) fn find_kernels(root: Op, ir: &Ir) -> Result<Vec<Source>> {
    let (mut sources, mut names) = (Vec::<Source>::new(), FxHashMap::default());
    for function in root
        .walk(ir)
        .filter(|&op| is_kernel(op, ir))
        .filter_map(|op| op.cast::<DynFunctionOpInterface>(ir))
    {
        let source = describe(function, ir).map_err(|error| function.blame(ir, error))?;
        let clash = |problem: &str, other: Op| {
            function.error(ir, problem).note(other.location(ir), "the other kernel is here")
        };
        if let Some(other) = names.insert(source.name.clone(), *function) {
            return Err(clash("has the name of another kernel, and one binary holds both", other));
        }
        if let Some(first) = sources.first().filter(|first| first.target != source.target) {
            return Err(clash(
                "has a different target from another kernel, and one binary holds both",
                *first.function,
            ));
        }
        sources.push(source);
    }
    if sources.is_empty() {
        let problem = "found no kernel: mark a 'gpu.func' as `kernel`, or give a function 'spirv.entry_point_abi'";
        return Err(Error::new(problem).at(root.location(ir)));
    }
    Ok(sources)
}

fn describe(function: DynFunctionOpInterface, ir: &Ir) -> Result<Source> {
    ensure!(!function.is_external(ir), "is a kernel without a body");
    ensure!(
        function.output_types(ir).is_empty(),
        "is a kernel, which cannot have results: write them to a memref argument"
    );
    let target = function.ancestors(ir).find_map(|op| own_target(op, ir));
    let target = target.unwrap_or_else(|| default_target(ir));
    let allowed = TargetEnv::new(ir, target);
    ensure!(
        allowed.allows_capability(Capability::Shader)
            && !allowed.allows_capability(Capability::Kernel),
        "needs a target for Vulkan, which has the capability Shader and not Kernel"
    );
    Ok(Source {
        function,
        name: function.symbol_name(ir).unwrap_or_default().to_owned(),
        target,
        workgroup_size: workgroup_size(*function, ir)?,
    })
}

/// Vulkan 1.1 with its common features. A binary declares only those that it uses. No
/// device is meant, so nothing is limited.
fn default_target(ctx: &Context) -> TargetEnvAttr {
    use Capability::*;
    let capabilities = [
        Shader,
        Int16,
        Int64,
        Int64Atomics,
        Float16,
        Float64,
        StorageBuffer16BitAccess,
        GroupNonUniformArithmetic,
        GroupNonUniformClustered,
        GroupNonUniformShuffle,
        GroupNonUniformShuffleRelative,
        SignedZeroInfNanPreserve,
    ];
    let extensions = [spirv::Extension::KhrFloatControls];
    let triple = VerCapExtAttr::new(ctx, Version::V1_3, &capabilities, &extensions);
    let sizes =
        ods_runtime::ArrayAttr::collect(ctx, [Attr::int(ctx, Type::I32, i32::MAX.into()); 3]);
    let limits =
        spirv::ResourceLimitsAttr::new(ctx, i32::MAX, i32::MAX, sizes, 32, None, None, None, None);
    let (api, vendor) = (spirv::ClientAPI::Unknown, spirv::Vendor::Unknown);
    TargetEnvAttr::new(ctx, triple, api, vendor, spirv::DeviceType::Unknown, None, limits)
}

fn workgroup_size(function: Op, ir: &Ir) -> Result<[u32; 3]> {
    let of_abi = EntryPointABIAttr::lookup(function, ir).and_then(|abi| abi.workgroup_size(ir));
    let known = ["known_block_size", gpu::KNOWN_BLOCK_SIZE].map(|name| function.attr(ir, name));
    let given = of_abi.map(Attr::from).into_iter().chain(known.into_iter().flatten());
    let sizes = given.filter_map(|sizes| sizes.as_i32s(ir)).map(|sizes| {
        ensure!(
            sizes.len() <= 3 && sizes.iter().all(|&size| size > 0),
            "needs a workgroup size of up to three positive numbers, not {sizes:?}"
        );
        Ok([0, 1, 2].map(|axis| sizes.get(axis).map_or(1, |size| size.unsigned_abs())))
    });
    let sizes = sizes.collect::<Result<Vec<_>>>()?;
    let Some(&size) = sizes.first() else {
        bail!(
            "has no workgroup size: give it the attribute \
             `spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [X, Y, Z]>`"
        );
    };
    if let Some(other) = sizes.iter().find(|&&other| other != size) {
        bail!("has two workgroup sizes, {size:?} and {other:?}");
    }
    ensure!(
        size.iter().try_fold(1_i32, |all, &size| all.checked_mul(size.cast_signed())).is_some(),
        "has more invocations in a workgroup than an index can count"
    );
    Ok(size)
}
