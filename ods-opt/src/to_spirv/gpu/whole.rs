//! Lowers all that a module holds, or says why one op cannot be.

use std::cell::RefCell;

use ods_defs::builtin::UnrealizedConversionCastOp;
use ods_defs::spirv::{self, AddressingModel, Instruction, Requirements, TargetEnv};
use ods_runtime::rewrite::{Legality, TypeConverter};
use ods_runtime::{FunctionType, MemRefType, prelude::*};
use rustc_hash::FxHashMap;

use crate::spirv_vce::shortfall;
use crate::to_spirv::types::storage_class;
use crate::to_spirv::{
    ALL_PATTERNS, AddPatterns, Lowering, Options, SpirvTypes, float_controls, legality,
};

/// Lowers each op in `module`. The patterns of `preferred` are tried before the usual ones.
pub(crate) fn lower_whole(
    module: spirv::ModuleOp,
    ir: &mut Ir,
    target: TargetEnv,
    mut options: Options,
    preferred: &[AddPatterns],
) -> Result {
    // What a pattern builds has the location of its op, and is gone again if it is refused.
    let refusals = RefCell::new(FxHashMap::default());
    options.split_vector_accesses |= !uses_physical_addresses(module, ir);
    let modes = float_controls::execution_modes(module, &target, ir);
    let mut types = SpirvTypes::new(target, options);
    types.has_float_controls = true;
    let legality = legality();
    let mut lowering = Lowering::new(types.clone(), |op, ir, types| {
        let verdict = legality(op, ir, types);
        if verdict != Legality::Legal && Instruction::of(op, ir).is_some() {
            refusals.borrow_mut().insert(op.location(ir), refusal(op, ir, types.target()));
        }
        verdict
    });
    for add_patterns in preferred.iter().chain(ALL_PATTERNS) {
        add_patterns(&mut lowering);
    }
    super::add_patterns(&mut lowering);
    lowering.apply(ir, *module)?;

    let left = module.walk(ir).filter(|&op| Instruction::of(op, ir).is_none());
    // A cast is only the trace of another op's failure.
    let Some(op) = left.min_by_key(|op| op.is::<UnrealizedConversionCastOp>(ir)) else {
        super::memory_order::settle(module, ir);
        return modes.iter().try_for_each(|mode| mode.declare(module, ir));
    };
    let cause = unconvertible_type(op, ir, &types)
        .or_else(|| oversized_index(op, ir))
        .or_else(|| refusals.borrow_mut().remove(&op.location(ir)))
        .unwrap_or_else(|| {
            "there is no lowering to SPIR-V for this op with these types and attributes".into()
        });
    Err(Error::new(format!("failed to legalize operation '{}': {cause}", op.name(ir)))
        .at(op.location(ir)))
}

fn uses_physical_addresses(module: spirv::ModuleOp, ir: &Ir) -> bool {
    matches!(module.addressing_model(ir), AddressingModel::Physical32 | AddressingModel::Physical64)
}

fn oversized_index(op: Op, ir: &Ir) -> Option<String> {
    let ty = op.result_types(ir).next()?.element_or_self(ir);
    let value = op.attr(ir, "value").filter(|_| ty == Type::INDEX)?;
    Some(format!("{} does not fit the 32 bits of an index, which has a sign", value.display(ir)))
}

fn refusal(op: Op, ir: &Ir, target: &TargetEnv) -> String {
    let mut requirements = Requirements::of_op(op, ir);
    requirements.add_types_of(op, ir);
    let cause = shortfall(&requirements, target).unwrap_or_else(|| {
        let types = op.operand_types(ir).chain(op.result_types(ir));
        format!("does not take the types {}", ods_runtime::quoted_types(ir, types))
    });
    format!("'{}' {cause}", op.name(ir))
}

fn unconvertible_type(op: Op, ir: &Ir, types: &SpirvTypes) -> Option<String> {
    let signature = FunctionType::of(op, ir).map(|ty| [ty.inputs(ir), ty.results(ir)].concat());
    let mut used =
        op.result_types(ir).chain(op.operand_types(ir)).chain(signature.unwrap_or_default());
    let ty = used.find(|&ty| types.convert(ty, ir).is_none())?;
    let storage = ty.cast::<MemRefType>(ir).and_then(|memref| storage_class(memref, ir));
    let element = ty.element_or_self(ir).element_or_self(ir);
    let cause = shortfall(&Requirements::of_type(element, storage, ir), types.target());
    let cause = cause.unwrap_or_else(|| "has no counterpart in SPIR-V".into());
    Some(format!("the type '{}' {cause}", ty.display(ir)))
}
