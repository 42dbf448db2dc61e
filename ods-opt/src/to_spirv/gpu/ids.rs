//! Lowers the ids and sizes to loads of built-in variables.

use ods_defs::gpu;
use ods_defs::spirv::{self, BuiltIn, EntryPointABIAttr, PointerType, StorageClass};
use ods_runtime::rewrite::{NoMatch, Rewrite};
use ods_runtime::{OpInfo, VectorType, prelude::*};

use crate::to_spirv::emit::{Emit, uses_opencl};
use crate::to_spirv::{Lowering, Rewriter};

static BUILT_INS: [(&OpInfo, BuiltIn); 9] = [
    (gpu::ThreadIdOp::INFO, BuiltIn::LocalInvocationId),
    (gpu::GlobalIdOp::INFO, BuiltIn::GlobalInvocationId),
    (gpu::BlockIdOp::INFO, BuiltIn::WorkgroupId),
    (gpu::BlockDimOp::INFO, BuiltIn::WorkgroupSize),
    (gpu::GridDimOp::INFO, BuiltIn::NumWorkgroups),
    (gpu::LaneIdOp::INFO, BuiltIn::SubgroupLocalInvocationId),
    (gpu::SubgroupIdOp::INFO, BuiltIn::SubgroupId),
    (gpu::SubgroupSizeOp::INFO, BuiltIn::SubgroupSize),
    (gpu::NumSubgroupsOp::INFO, BuiltIn::NumSubgroups),
];

/// The variable that holds what `op` asks for.
pub(crate) fn built_in_of(op: Op, ir: &Ir) -> Option<BuiltIn> {
    let found = BUILT_INS.iter().find(|(info, _)| std::ptr::eq(*info, op.info(ir)));
    found.map(|&(_, built_in)| built_in)
}

pub(super) fn add_patterns(lowering: &mut Lowering<'_>) {
    lowering.add(|op: gpu::BlockDimOp, _, rewriter| {
        let sizes =
            EntryPointABIAttr::lookup(*op, rewriter).and_then(|abi| abi.workgroup_size(rewriter));
        let sizes = sizes.and_then(|sizes| sizes.as_i32s(rewriter)).ok_or(NoMatch)?;
        let size = *sizes.get(op.dimension(rewriter) as usize).ok_or(NoMatch)?;
        let ty = rewriter.converter().index_type();
        let size = rewriter.int(ty, size.into())?;
        rewriter.replace_op(op, &[size]);
        Ok(())
    });
    for &(info, built_in) in &BUILT_INS {
        lowering.add_for(info, move |op, _, rewriter| {
            let index_type = rewriter.converter().index_type();
            let axis = op.attr(rewriter, "dimension");
            let value = match axis.and_then(|axis| axis.cast::<gpu::DimensionAttr>(rewriter)) {
                None => load(built_in, Type::I32, op, rewriter)?,
                Some(axis) => {
                    // Vulkan's are 32 bits wide, whatever an index is.
                    let element = if uses_opencl(rewriter) { index_type } else { Type::I32 };
                    let (ty, axis) =
                        (*VectorType::new(rewriter, &[3], element), axis.value(rewriter));
                    let all = load(built_in, ty, op, rewriter)?;
                    spirv::CompositeExtractOp::build(all, &[axis as i32]).value(rewriter)?
                }
            };
            let value = rewriter.convert::<spirv::UConvertOp>(value, index_type)?;
            rewriter.replace_op(op, &[value]);
            Ok(())
        });
    }
}

/// The value of a built-in variable, which is declared in the module of `user` if it is not yet.
pub(super) fn load(
    built_in: BuiltIn,
    ty: Type,
    user: Op,
    rewriter: &mut Rewriter<'_>,
) -> Rewrite<Value> {
    let module = user.nearest_symbol_table(rewriter).ok_or(NoMatch)?;
    let top = module.region(rewriter, 0).entry(rewriter).ok_or(NoMatch)?;
    let (name, pointer) =
        (format!("__builtin__{built_in}__"), *PointerType::new(rewriter, ty, StorageClass::Input));
    // All variables that lowering declares stand at the top.
    let is_declared = (top.ops(rewriter))
        .take_while(|op| op.is::<spirv::GlobalVariableOp>(rewriter))
        .any(|op| op.symbol_name(rewriter) == Some(&name));
    if !is_declared {
        spirv::GlobalVariableOp::build(pointer, &name)
            .built_in(&built_in.to_string())
            .insert(&mut rewriter.nested(InsertPoint::Start(top)))?;
    }
    let address = spirv::AddressOfOp::build(pointer, &name).value(rewriter)?;
    Ok(spirv::LoadOp::build(address).value(rewriter)?)
}
