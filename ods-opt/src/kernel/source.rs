//! Finds the kernels in a file, with their targets and workgroup sizes.

use ods_defs::gpu;
use ods_defs::spirv::{self, Capability, TargetEnv, TargetEnvAttr};
use ods_runtime::interfaces::DynFunctionOpInterface;
use ods_runtime::prelude::*;
use rustc_hash::FxHashMap;

use crate::to_spirv::gpu::{own_target, workgroup_size};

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
    let target = target.unwrap_or_else(|| TargetEnvAttr::common_vulkan(ir));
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
