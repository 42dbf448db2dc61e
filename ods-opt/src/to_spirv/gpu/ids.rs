//! Lowers the ids and sizes to loads of built-in variables.

use std::cell::RefCell;

use ods_defs::gpu;
use ods_defs::spirv::{self, Arithmetic, BuiltIn, EntryPointABIAttr, PointerType, StorageClass};
use ods_runtime::rewrite::{NoMatch, Rewrite};
use ods_runtime::{OpInfo, VectorType, prelude::*};
use rustc_hash::FxHashMap;

use crate::to_spirv::adaptor::uses_opencl;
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
#[cfg(feature = "kernel")]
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
        let variables = Variables::default();
        lowering.add_for(info, move |op, _, rewriter| {
            let index_type = rewriter.converter().index_type();
            let axis = op.attr(rewriter, "dimension");
            let value = match axis.and_then(|axis| axis.cast::<gpu::DimensionAttr>(rewriter)) {
                None => variables.load(built_in, Type::I32, op, rewriter)?,
                Some(axis) => {
                    // Vulkan's are 32 bits wide, whatever an index is.
                    let element = if uses_opencl(rewriter) { index_type } else { Type::I32 };
                    let (ty, axis) =
                        (*VectorType::new(rewriter, &[3], element), axis.value(rewriter));
                    let all = variables.load(built_in, ty, op, rewriter)?;
                    spirv::CompositeExtractOp::build(all, &[axis as i32]).value(rewriter)?
                }
            };
            let value = rewriter.convert::<spirv::UConvertOp>(value, index_type)?;
            rewriter.replace_op(op, &[value]);
            Ok(())
        });
    }
}

/// The built-in variables that one pattern has met in each module.
#[derive(Default)]
pub(super) struct Variables(RefCell<FxHashMap<(Op, BuiltIn), Op>>);

impl Variables {
    /// The value of a built-in variable, which is declared in the module of `user` if it is not yet.
    pub(super) fn load(
        &self,
        built_in: BuiltIn,
        ty: Type,
        user: Op,
        rewriter: &mut Rewriter<'_>,
    ) -> Rewrite<Value> {
        let module = user.nearest_symbol_table(rewriter).ok_or(NoMatch)?;
        let top = module.region(rewriter, 0).entry(rewriter).ok_or(NoMatch)?;
        let name = format!("__builtin__{built_in}__");
        let pointer = *PointerType::new(rewriter, ty, StorageClass::Input);
        let mut met = self.0.borrow_mut();
        // A pattern that fails takes its variable back.
        let known = met.get(&(module, built_in)).copied().filter(|op| op.is_live(rewriter));
        let variable = match known.or_else(|| find_variable(top, &name, rewriter)) {
            Some(variable) => variable,
            None => *spirv::GlobalVariableOp::build(pointer, &name)
                .built_in(&built_in.to_string())
                .insert(&mut rewriter.nested(InsertPoint::Start(top)))?,
        };
        met.insert((module, built_in), variable);
        let address = spirv::AddressOfOp::build(pointer, &name).value(rewriter)?;
        Ok(spirv::LoadOp::build(address).value(rewriter)?)
    }
}

/// All variables that lowering declares stand at the `top` of their module.
fn find_variable(top: Block, name: &str, ir: &Ir) -> Option<Op> {
    let mut variables = top.ops(ir).take_while(|op| op.is::<spirv::GlobalVariableOp>(ir));
    variables.find(|op| op.symbol_name(ir) == Some(name))
}
