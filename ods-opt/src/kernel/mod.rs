//! Compiles kernels to a SPIR-V binary for Vulkan, in one step.
//!
//! The kernels are copied to a new `spirv.module`. There each stage removes something that a shader
//! cannot have: calls, tensors, branches, loop nests, wide vectors and views. What is left has a
//! pattern in [`crate::to_spirv`]. A new op has the location of the one it stands for, so an error in
//! any stage points at the user's text.

mod arguments;
mod buffers;
mod calls;
mod carried;
mod code;
mod control_flow;
mod features;
mod limits;
mod source;
mod vectors;
mod vulkan;

use limits::Budget;
use ods_defs::spirv::{self, AddressingModel, MemoryModel, TargetEnv};
use ods_runtime::driver::{Direction, Translation};
use ods_runtime::rewrite::Patterns;
use ods_runtime::{TensorType, prelude::*};

use crate::empty_tensor_to_alloc_tensor::empty_tensor_to_alloc_tensor;
use crate::lower::rewrite_at;
use crate::{bufferize, cse, lower, spirv_abi, spirv_binary, spirv_vce};

#[cfg(doctest)]
#[doc = include_str!("../../../docs/kernels.md")]
struct Manual;

/// `--kernel-to-spirv`.
pub const TRANSLATION: Translation = Translation {
    name: "kernel-to-spirv",
    summary: "Compile the kernels in a file to a SPIR-V binary for Vulkan",
    direction: Direction::Export(|ir, root| {
        compile(ir, root).map(|program| spirv_binary::to_bytes(&program.words))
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
    let sources = source::find_kernels(root, ir)?;
    let builder = &mut Builder::new(ir);
    builder.use_location(sources[0].function.location(builder));
    let module =
        spirv::ModuleOp::build(AddressingModel::Logical, MemoryModel::GLSL450).insert(builder)?;
    let program = lower(&sources, module, ir).and_then(|kernels| {
        let words = spirv_binary::serialize(ir, module)?;
        Ok(Program { words, kernels, features: features::of(module, ir) })
    });
    ir.erase(*module);
    program
}

fn lower(sources: &[source::Source], module: spirv::ModuleOp, ir: &mut Ir) -> Result<Vec<Kernel>> {
    let (target, budget) = (TargetEnv::new(ir, sources[0].target), Budget::new(ir));
    ir.set_attr(*module, spirv::TARGET_ENV, *target.attr());
    let body = module.body(ir);
    let top = ir.ensure_block(body);
    let mut inliner = calls::Inliner::new(top, budget);
    let (mut kernels, mut functions) = (Vec::new(), Vec::new());
    for source in sources {
        let builder = &mut Builder::at(ir, InsertPoint::End(top));
        builder.use_location(source.function.location(builder));
        let entry = arguments::entry_point(source, builder)
            .map_err(|error| source.function.blame(builder, error))?;
        inliner.inline_kernel(*source.function, &entry.arguments, entry.end, ir)?;
        limits::check_nesting(*entry.function, ir)?;
        kernels.push(entry.kernel);
        functions.push(entry.function);
    }
    if module.walk(ir).any(|op| op.result_types(ir).any(|ty| ty.is::<TensorType>(ir))) {
        empty_tensor_to_alloc_tensor(*module, ir)?;
        bufferize::one_shot_bufferize(*module, ir, &bufferize::Options::default()).map_err(
            |error| {
                let help =
                    "to choose the options of bufferization, run it before compiling the kernels";
                error.note(module.location(ir), help)
            },
        )?;
    }
    let mut symbols = SymbolTables::new();
    for function in functions {
        lower::LiftCfToScf.run(*function, ir)?;
        lower::ConvertLinalgToLoops.run(*function, ir)?;
        lower::LowerAffine.run(*function, ir)?;
        lower::ScfForallToFor.run(*function, ir)?;
        lower::ScfParallelToFor.run(*function, ir)?;
        lower::expand_each(*function, ir, control_flow::expand)?;
        crate::to_spirv::gpu::expand_all_reduces(*function, ir)?;
        simplify(*function, ir)?;
        vectors::split(*function, budget, ir)?;
        let ops = "atan2 cbrt clampf erf expm1 fpowi ipowi isnormal log1p sincos trunc".split(' ');
        lower::MathExpandOps { ops: ops.map(Into::into).collect() }.run(*function, ir)?;
        buffers::flatten(function, &target, &mut symbols, ir)?;
        simplify(*function, ir)?;
    }
    vulkan::lower(module, &target, ir)?;
    spirv_abi::lower_abi_attrs(module, ir)?;
    Patterns::new().apply_greedily(ir, *module)?;
    spirv_vce::update_vce(module, ir)?;
    Ok(kernels)
}

/// Folds constants, and removes what is unused or computed twice.
fn simplify(function: Op, ir: &mut Ir) -> Result {
    Patterns::new().apply_greedily(ir, function)?;
    cse::run(function, ir)
}
