//! Declares the flat buffers: where each one is, and how long.

use ods_defs::bufferization;
use ods_defs::spirv::StorageClass;
use ods_runtime::{MemRefType, Strides, prelude::*, shape};

use super::buffer::{Buffer, spread};
use super::globals::{initial_value, table};
use crate::bounds::size_bound;
use crate::lower::rewrite_at;
use crate::to_spirv::gpu::{allocate, flat_type, storage_of};

pub(in crate::kernel) fn layout_of(memref: MemRefType, ctx: &Context) -> Result<Strides> {
    let layout = memref.strides_and_offset(ctx);
    layout.ok_or_else(|| {
        Error::new(format!("needs strides and an offset, which '{}' lacks", memref.display(ctx)))
    })
}

/// How many elements a buffer needs for a memref, if that is known. An array has at least one.
pub(in crate::kernel) fn extent(shape: &[i64], layout: &Strides) -> Result<i64> {
    if layout.offset == DYNAMIC
        || shape.iter().chain(&layout.strides).any(|&number| number == DYNAMIC)
    {
        return Ok(DYNAMIC);
    }
    let spans = shape
        .iter()
        .zip(&layout.strides)
        .map(|(&size, &stride)| (size - 1).max(0).saturating_mul(stride.max(0)));
    let last = spans.fold(layout.offset.max(0), i64::saturating_add);
    ensure!(last < i32::MAX.into(), "needs more elements than a 32-bit index can count");
    Ok(last + 1)
}

/// The buffer for `origin`, declared at `start`, or as a new argument if it is one.
pub(super) fn declare(
    origin: Value,
    as_bits: bool,
    start: InsertPoint,
    symbols: &mut SymbolTables,
    ir: &mut Ir,
) -> Result<Buffer> {
    let ty: MemRefType = origin.ty(ir).cast(ir).expect("a buffer has a rank");
    let (element, storage) = (ty.element_type(ir), storage_of(ty, ir));
    let (mut held, scale) =
        spread(element, ir).map_or((element, 1), |spread| (element.element_or_self(ir), spread));
    if let Some(width) = element.bit_width(ir).filter(|_| as_bits) {
        held = Type::integer(ir, width);
    }
    let Some(op) = origin.defining_op(ir) else {
        let storage = StorageClass::StorageBuffer;
        let flat = flat_type(shape::mul(ty.shape(ir)[0], scale), held, storage, ir);
        let (entry, location) = (start.block(ir), origin.location(ir));
        let memref = ir.insert_argument(entry, origin.position(ir), flat, location);
        return Ok(Buffer { memref, storage, element, held });
    };
    rewrite_at(op, ir, |builder| {
        builder.move_to(start);
        let initial = op.cast(builder).map(|op| initial_value(op, storage, symbols, builder));
        let table =
            initial.transpose()?.flatten().map(|initial| table(initial, builder)).transpose()?;
        let held = table.map_or(held, |table| table.ty(builder).element_or_self(builder));
        let is_shared = storage == Some(StorageClass::Workgroup) && table.is_none();
        let storage = if is_shared { StorageClass::Workgroup } else { StorageClass::Function };
        let flat = flat_type(length(op, ty, builder)? * scale, held, storage, builder);
        let memref = allocate(flat, storage, builder)?;
        if let Some(table) = table {
            bufferization::MaterializeInDestinationOp::build(None, table, memref)
                .writable(true)
                .insert(builder)?;
        }
        Ok(Buffer { memref, storage, element, held })
    })
}

/// How many elements to set aside for the memref of type `ty` that `op` makes.
fn length(op: Op, ty: MemRefType, ir: &Ir) -> Result<i64> {
    let bounds = (0..ty.rank(ir)).map(|dimension| size_bound(op.result(ir, 0), dimension, ir));
    let Some(shape) = bounds.collect::<Option<Vec<i64>>>() else {
        bail!("needs a size that is a constant or a minimum with one, since a shader has no heap");
    };
    if ty.has_identity_layout(ir) {
        return extent(
            &[shape::element_count(&shape).unwrap_or(i64::MAX)],
            &Strides::row_major(&[1]),
        );
    }
    let length = extent(&shape, &layout_of(ty, ir)?)?;
    ensure!(length != DYNAMIC, "needs a static layout, since a shader has no heap");
    Ok(length)
}
