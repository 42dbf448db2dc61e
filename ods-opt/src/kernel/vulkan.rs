//! `--kernel-convert`: the conversion to SPIR-V, and the rules that Vulkan adds to those of SPIR-V.

use ods_defs::builtin::ModuleOp;
use ods_defs::spirv::{
    self, AddressingModel, Capability, MemoryModel, Requirements, StorageClass, TargetEnv,
};
use ods_defs::{arith, bufferization, cf};
use ods_runtime::{FunctionType, MemRefType, VectorType, prelude::*};

use super::KernelConvert;
use crate::lower::MAX_LANES;
use crate::spirv_vce::shortfall;
use crate::to_spirv::gpu::{built_in_of, lower_whole, storage_of};
use crate::to_spirv::{Lowering, Options};

impl Run for KernelConvert {
    fn run(&self, root: Op, ir: &mut Ir) -> Result {
        let (top, target) = (ModuleOp::wrap(root).body(ir), TargetEnv::of(root, ir));
        let functions: Vec<Op> = top.ops(ir).collect();
        let builder = &mut Builder::at(ir, InsertPoint::End(top));
        builder.use_location(functions.first().unwrap_or(&root).location(builder));
        let module = spirv::ModuleOp::build(AddressingModel::Logical, MemoryModel::GLSL450)
            .insert(builder)?;
        let inside = InsertPoint::End(ir.ensure_block(module.body(ir)));
        functions.into_iter().for_each(|function| ir.insert(function, inside));
        lower(module, &target, ir)
    }
}

/// Converts the functions of `module`, in which only simple ops are left.
fn lower(module: spirv::ModuleOp, target: &TargetEnv, ir: &mut Ir) -> Result {
    for op in module.walk_post_order(ir) {
        check(op, target, ir).map_err(|error| {
            // The entry point stands for a function of any kind.
            let subject = FunctionType::of(op, ir)
                .map_or_else(|| format!("'{}' op", op.name(ir)), |_| "kernel".into());
            Error::new(format!("{subject} {}", error.message())).at(op.location(ir))
        })?;
    }
    let mut arguments = module
        .body(ir)
        .ops(ir)
        .flat_map(|function| function.regions(ir))
        .flat_map(|body| body.arguments(ir));
    let stores_halves =
        arguments.any(|argument| matches!(scalar_of(argument.ty(ir), ir), Type::F16 | Type::BF16));
    drop(arguments);
    let target = without_idle_storage(target, stores_halves, ir);
    lower_whole(module, ir, target, Options::default(), &[add_patterns])
}

/// The table of a constant global is stored in one piece.
fn add_patterns(lowering: &mut Lowering<'_>) {
    lowering.add(|op: bufferization::MaterializeInDestinationOp, operands, rewriter| {
        let first = spirv::ConstantOp::number(rewriter, Type::I32, 0)?;
        let array = spirv::AccessChainOp::build(operands[1], &[first]).value(rewriter)?;
        spirv::StoreOp::build(array, operands[0]).insert(rewriter)?;
        rewriter.erase(op);
        Ok(())
    });
}

/// The number in a vector, a memref, or a memref of vectors.
fn scalar_of(ty: Type, ctx: &Context) -> Type {
    ty.element_or_self(ctx).element_or_self(ctx)
}

/// Refuses what the patterns would let pass, or refuse for a less telling cause.
fn check(op: Op, target: &TargetEnv, ir: &Ir) -> Result {
    ensure!(
        !op.is::<cf::AssertOp>(ir),
        "cannot be lowered: a shader has no way to stop with an error"
    );
    ensure!(
        op.cast::<arith::TruncFOp>(ir).is_none_or(|op| op.roundingmode(ir).is_none()),
        "has a rounding mode, which Vulkan does not let a shader choose"
    );
    if let Some(built_in) = built_in_of(op, ir) {
        let mut requirements = Requirements::default();
        requirements.add(built_in.availability());
        shortfall(&requirements, target).map_or(Ok(()), |cause| Err(Error::new(cause)))?;
    }
    let inputs = FunctionType::of(op, ir).map_or(&[][..], |signature| signature.inputs(ir));
    for ty in op.result_types(ir).chain(inputs.iter().copied()) {
        let element = ty.cast::<MemRefType>(ir).map_or(ty, |memref| memref.element_type(ir));
        if let Some(vector) = element.cast::<VectorType>(ir) {
            ensure!(!vector.is_scalable(ir), "has a scalable vector, which a shader cannot have");
            let is_unrolled = element.element_count(ir).is_some_and(|count| count <= MAX_LANES);
            ensure!(is_unrolled, "has a vector of more than {MAX_LANES} elements");
            ensure!(
                element == ty || matches!(vector.shape(ir), [2..=4]),
                "needs a memref of '{}', but a shader's vectors have 2 to 4 elements",
                element.display(ir)
            );
        }
        // Narrow integers are emulated exactly. A wider float would round differently.
        let scalar = scalar_of(ty, ir);
        let is_emulated = scalar.is_integer(ir) && scalar.bit_width(ir) < Some(32);
        let storage = ty.cast::<MemRefType>(ir).and_then(|memref| storage_of(memref, ir));
        let scalar = if is_emulated || scalar == Type::INDEX { Type::I32 } else { scalar };
        let shown = || scalar.display(ir);
        ensure!(
            spirv::is_scalar(scalar, ir),
            "uses '{}', which has no counterpart in SPIR-V",
            shown()
        );
        let mut requirements = Requirements::of_type(scalar, storage, ir);
        if let Some(cause) = shortfall(&requirements, target) {
            bail!("uses '{}', which {cause}", shown());
        }
        requirements.add(storage.map(StorageClass::availability).unwrap_or_default());
        if let Some(cause) = shortfall(&requirements, target) {
            bail!("uses a storage buffer, which {cause}");
        }
    }
    Ok(())
}

/// Storage for a width that the target cannot compute with is of no use: packing lays it out alike.
fn without_idle_storage(target: &TargetEnv, stores_halves: bool, ctx: &Context) -> TargetEnv {
    use Capability::{Int8, Int16, StorageBuffer8BitAccess, StorageBuffer16BitAccess};
    target.without(ctx, |capability| match capability {
        StorageBuffer8BitAccess => !target.allows_capability(Int8),
        StorageBuffer16BitAccess => !stores_halves && !target.allows_capability(Int16),
        // Only AMD lets a shader use this.
        Capability::Groups => true,
        _ => false,
    })
}
