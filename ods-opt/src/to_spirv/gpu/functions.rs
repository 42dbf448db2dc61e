//! Turns a `gpu.func` into a `func.func`, for which there are patterns.

use ods_defs::arith::Arithmetic;
use ods_defs::spirv::{StorageClass, StorageClassAttr};
use ods_defs::{func, gpu, memref};
use ods_runtime::{BaseMemRefType, prelude::*};

/// Replaces a `gpu.func` with a `func.func` that allocates its attributions. Any other op stays.
///
/// An allocation has a storage class. With `keeps_types` it is cast to the attribution's type;
/// without, the IR is invalid until all memory spaces are storage classes.
pub(crate) fn into_plain_function(op: Op, keeps_types: bool, ir: &mut Ir) -> Result<Op> {
    let Some(source) = op.cast::<gpu::FuncOp>(ir) else {
        return Ok(op);
    };
    allocate_attributions(source, keeps_types, ir)?;
    let mut state = OpState::new(func::FuncOp::INFO, op.location(ir));
    let inherent = op.inherent_attrs(ir).map(|(name, value)| NamedAttr::new(ir, name, value));
    state.attributes = inherent.chain(op.discardable_attrs(ir).iter().copied()).collect();
    let (from, body) = (source.body(ir), ir.create_region());
    ir.move_blocks(from, body);
    state.regions.push(body);
    let builder = &mut Builder::at(ir, InsertPoint::Before(op));
    let function = builder.create(state)?;
    builder.erase(op);
    let ends: Vec<Op> = body.ops(builder).filter(|op| op.is::<gpu::ReturnOp>(builder)).collect();
    for end in ends {
        let (results, location) = (Values::from(end.operands(builder)), end.location(builder));
        builder.move_to(InsertPoint::Before(end));
        builder.use_location(location);
        func::ReturnOp::build(&results).insert(builder)?;
        builder.erase(end);
    }
    Ok(function)
}

fn allocate_attributions(function: gpu::FuncOp, keeps_types: bool, ir: &mut Ir) -> Result {
    let Some(entry) = function.body(ir).entry(ir) else {
        return Ok(());
    };
    let first = function.function_type(ir).inputs(ir).len();
    let first_private = first + function.workgroup_attributions(ir).len();
    for index in (first..entry.arguments(ir).len()).rev() {
        let buffer = entry.argument(ir, index);
        let (ty, location) = (buffer.ty(ir), buffer.location(ir));
        let Some(memref) = ty.cast::<BaseMemRefType>(ir).filter(|_| ty.has_static_shape(ir)) else {
            return Err(Error::new("an attribution needs a static shape").at(location));
        };
        let storage =
            if index < first_private { StorageClass::Workgroup } else { StorageClass::Function };
        let ty = *memref.with_memory_space(ir, Some(*StorageClassAttr::new(ir, storage)));
        let builder = &mut Builder::at(ir, InsertPoint::Start(entry));
        builder.use_location(location);
        let mut allocated = allocate(ty, storage, builder)?;
        if keeps_types {
            allocated = builder.convert::<memref::MemorySpaceCastOp>(allocated, *memref)?;
        }
        ir.replace_all_uses(buffer, allocated);
        ir.erase_argument(entry, index);
    }
    Ok(())
}

/// A memref of the static type `ty` in `storage`, by the op that the patterns expect there.
pub(crate) fn allocate(
    ty: Type,
    storage: StorageClass,
    builder: &mut Builder<'_>,
) -> Result<Value> {
    match storage {
        StorageClass::Workgroup => memref::AllocOp::build(ty, &[], &[]).value(builder),
        _ => memref::AllocaOp::build(ty, &[], &[]).value(builder),
    }
}
