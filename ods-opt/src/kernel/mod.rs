//! Compiles kernels to a SPIR-V binary for Vulkan, by a list of passes.
//!
//! Each pass removes something that a shader cannot have: calls, tensors, branches, loop nests, wide
//! vectors and views. What is left has a pattern in [`crate::to_spirv`]. A new op has the location
//! of the one it stands for, so an error in any pass points at the user's text.

mod arguments;
mod buffers;
mod control_flow;
mod entry_points;
#[rustfmt::skip]
mod generated;
mod source;
mod vulkan;

use ods_defs::builtin::ModuleOp;
use ods_defs::spirv::{self, TargetEnvAttr};
use ods_runtime::driver::{Direction, Translation};
use ods_runtime::pass::{PassInfo, PassManager, Pipeline};
use ods_runtime::transforms::{Canonicalize, Cse, Inline, SymbolDce};
use ods_runtime::{Mapping, prelude::*};

pub use self::generated::*;
use crate::spirv_binary::{only_module, serialize, to_bytes};
use crate::{bufferize, empty_tensor_to_alloc_tensor, lower, spirv_abi, spirv_vce};

#[cfg(doctest)]
#[doc = include_str!("../../../docs/kernels.md")]
struct Manual;

/// The passes, with their options, that follow [`KernelEntryPoints`].
const STAGES: &[(PassInfo, &str)] = &[
    (Inline::INFO, "default-pipeline="),
    (SymbolDce::INFO, ""),
    (empty_tensor_to_alloc_tensor::PASS, ""),
    (bufferize::PASS, ""),
    (lower::LiftCfToScf::INFO, ""),
    (lower::ConvertLinalgToLoops::INFO, ""),
    (lower::LowerAffine::INFO, ""),
    (lower::ScfForallToFor::INFO, ""),
    (lower::ScfParallelToFor::INFO, ""),
    (lower::ScfIndexSwitchToIf::INFO, "index-bitwidth=32"),
    (KernelExpandOps::INFO, ""),
    (lower::ExpandMemrefCopy::INFO, ""),
    (Canonicalize::INFO, ""),
    (Cse::INFO, ""),
    (lower::VectorUnroll::INFO, "index-bitwidth=32"),
    (
        lower::MathExpandOps::INFO,
        "ops=atan2,cbrt,clampf,erf,expm1,fpowi,ipowi,isnormal,log1p,sincos,trunc",
    ),
    (lower::ExpandStridedMetadata::INFO, ""),
    (KernelResolveBuffers::INFO, ""),
    (Canonicalize::INFO, ""),
    (Cse::INFO, ""),
    (KernelConvert::INFO, ""),
    (spirv_abi::PASS, ""),
    (Canonicalize::INFO, ""),
    (spirv_vce::PASS, ""),
];

fn add_stages(pipeline: &mut Pipeline) -> Result {
    STAGES.iter().try_for_each(|(pass, options)| pipeline.add(pass, options).map(drop))
}

/// `--kernel-to-spirv` of `ods-opt`, which leaves one `spirv.module` in the file.
pub const PIPELINE: PassInfo = PassInfo::pipeline(
    "kernel-to-spirv",
    "Compiles the kernels in a file to a spirv.module for Vulkan",
    |_, pipeline| {
        add_stages(
            pipeline
                .add(&lower::GpuKernelOutlining::INFO, "")?
                .add(&KernelEntryPoints::INFO, "")?,
        )
    },
);

/// `--kernel-to-spirv` of `ods-translate`, which writes that module.
pub const TRANSLATION: Translation = Translation {
    name: "kernel-to-spirv",
    summary: "Compile the kernels in a file to a SPIR-V binary for Vulkan",
    direction: Direction::Compile(&PIPELINE, |ir, root| {
        serialize(ir, only_module(ir, root)?).map(|words| to_bytes(&words))
    }),
};

/// A SPIR-V binary, and how to run each kernel in it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Program {
    /// What `vkCreateShaderModule` takes.
    pub words: Vec<u32>,
    /// The entry points, in the order of the source.
    pub kernels: Vec<Kernel>,
    /// The features that the host must enable on its device, sorted, by their names in Vulkan's
    /// `VkPhysicalDevice*Features`.
    pub features: Vec<&'static str>,
}

/// What the host must know of one entry point.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Kernel {
    /// The name of the entry point, which is that of the function.
    pub name: String,
    /// The number of invocations in a workgroup, along each axis.
    pub workgroup_size: [u32; 3],
    /// Where each argument's buffer is bound.
    pub arguments: Vec<Binding>,
    /// Where the numbers for each `?` in the arguments' types are bound, if the kernel takes any.
    pub shapes: Option<Binding>,
}

/// The place of a descriptor.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Binding {
    /// The number of the descriptor set.
    pub set: u32,
    /// The number of the binding in that set.
    pub binding: u32,
}

/// Compiles all kernels in `root`, which must be verified and stays as it is. The context needs
/// [`crate::register_all`].
///
/// # Errors
/// There is no kernel, an op cannot be lowered, or it needs what the target lacks.
pub fn compile(ir: &mut Ir, root: Op) -> Result<Program> {
    let (target, copy) = (TargetEnvAttr::lookup(root, ir), ir.clone_op(root, &mut Mapping::new()));
    let module = ModuleOp::create(ir, root.location(ir))?;
    ir.set_attr(*module, spirv::TARGET_ENV, target.map(Attr::from));
    ir.insert(copy, InsertPoint::End(module.body(ir)));
    let program = compile_in_place(*module, ir);
    ir.erase(*module);
    program
}

fn compile_in_place(root: Op, ir: &mut Ir) -> Result<Program> {
    lower::GpuKernelOutlining.run(root, ir)?;
    let (kernels, mut pipeline) = (entry_points::build(root, ir)?, Pipeline::on(root.name(ir)));
    add_stages(&mut pipeline)?;
    PassManager::new().verify_each(false).run(&pipeline, root, ir)?;
    let module = only_module(ir, root)?;
    let words = serialize(ir, module)?;
    Ok(Program { words, kernels, features: spirv_vce::vulkan_features(module, ir) })
}
