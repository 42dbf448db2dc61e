//! Turns a `gpu.func` into a `func.func`, for which there are patterns, and reads its workgroup size.

use ods_defs::arith::Arithmetic;
use ods_defs::spirv::{EntryPointABIAttr, StorageClass, StorageClassAttr};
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

/// The number of invocations in a workgroup of the kernel `function`, along each axis.
///
/// # Errors
/// None of `spirv.entry_point_abi`, `known_block_size` and `gpu.known_block_size` gives it, they
/// differ, or it is not positive or too large.
pub fn workgroup_size(function: Op, ir: &Ir) -> Result<[u32; 3]> {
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
