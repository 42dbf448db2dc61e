//! The flat buffers: where each one is, how long, and what it holds at first.

use ods_defs::shared::constant_int;
use ods_defs::spirv::{StorageClass, StorageClassAttr};
use ods_defs::{arith, bufferization, memref, vector};
use ods_runtime::{
    DenseElementsAttr, DenseIntElementsAttr, MemRefType, RankedTensorType, Strides, prelude::*,
    shape,
};

use super::origins::is_allocation;
use crate::kernel::code::Code;
use crate::kernel::rewrite_at;
use crate::kernel::vectors::lanes_of_row;
use crate::to_spirv::gpu::storage_class_of;
use crate::to_spirv::storage_class::ClientApi;

/// A memref of rank 1 in a storage class.
#[derive(Clone, Copy)]
pub(super) struct Buffer {
    pub(super) memref: Value,
    pub(super) storage: StorageClass,
    /// The type of the elements, as the kernel sees them.
    pub(super) element: Type,
    /// The type in `memref`: the same, an integer with the bits of a float, a wider integer, or a lane.
    pub(super) held: Type,
}

/// How many scalars an `element` takes, if it is a vector that memory holds lane by lane. Three lanes
/// are padded to four, and narrow integers may need packing.
fn spread(element: Type, ctx: &Context) -> Option<i64> {
    let &[lanes @ 2..=4] = element.shape(ctx)? else {
        return None;
    };
    let lane = element.element_or_self(ctx);
    let is_narrow = lane.is_integer(ctx) && lane.bit_width(ctx) < Some(32);
    (lanes == 3 || is_narrow).then_some(lanes + lanes % 2)
}

impl Buffer {
    /// How many elements an argument has.
    pub(super) fn length(self, builder: &mut Builder<'_>) -> Result<Value> {
        let held = builder.dim(self.memref, 0)?;
        builder.apply_int::<arith::DivUIOp>(held, spread(self.element, builder).unwrap_or(1))
    }

    /// The positions in `memref` of the lanes of an element, if it is spread.
    fn lanes(self, position: Value, builder: &mut Builder<'_>) -> Result<Option<Values>> {
        let Some((spread, count)) =
            spread(self.element, builder).zip(self.element.element_count(builder))
        else {
            return Ok(None);
        };
        let first = builder.apply_int::<arith::MulIOp>(position, spread)?;
        (0..count).map(|lane| builder.apply_int::<arith::AddIOp>(first, lane).map(Some)).collect()
    }

    pub(super) fn load(self, position: Value, builder: &mut Builder<'_>) -> Result<Value> {
        let lanes = self.lanes(position, builder)?;
        let mut load = |position| memref::LoadOp::build(self.memref, &[position]).value(builder);
        let Some(lanes) = lanes else {
            return self.element_of(load(position)?, builder);
        };
        let lanes: Values = lanes.into_iter().map(load).collect::<Result<_>>()?;
        vector::FromElementsOp::build(self.element, &lanes).value(builder)
    }

    pub(super) fn store(
        self,
        element: Value,
        position: Value,
        builder: &mut Builder<'_>,
    ) -> Result {
        let (values, positions) = match self.lanes(position, builder)? {
            Some(positions) => (lanes_of_row(element, builder)?, positions),
            None => (smallvec![self.hold(element, builder)?], smallvec![position]),
        };
        for (value, position) in values.into_iter().zip(positions) {
            memref::StoreOp::build(value, self.memref, &[position]).insert(builder)?;
        }
        Ok(())
    }

    pub(super) fn element_of(self, held: Value, builder: &mut Builder<'_>) -> Result<Value> {
        if self.element.is_float(builder) {
            builder.convert::<arith::BitcastOp>(held, self.element)
        } else {
            builder.convert::<arith::TruncIOp>(held, self.element)
        }
    }

    pub(super) fn hold(self, element: Value, builder: &mut Builder<'_>) -> Result<Value> {
        if self.element.is_float(builder) {
            builder.convert::<arith::BitcastOp>(element, self.held)
        } else {
            builder.convert::<arith::ExtUIOp>(element, self.held)
        }
    }
}

pub(in crate::kernel) fn flat_type(
    length: i64,
    element: Type,
    storage: StorageClass,
    ctx: &Context,
) -> Type {
    *MemRefType::with_layout(
        ctx,
        &[length],
        element,
        None,
        Some(*StorageClassAttr::new(ctx, storage)),
    )
}

pub(in crate::kernel) fn storage_of(memref: MemRefType, ctx: &Context) -> Option<StorageClass> {
    storage_class_of(memref.memory_space(ctx), ClientApi::Vulkan, ctx)
}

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

/// The buffer for `origin`, declared at `start` unless it is an argument.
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
        ir.set_type(origin, flat_type(shape::mul(ty.shape(ir)[0], scale), held, storage, ir));
        return Ok(Buffer { memref: origin, storage, element, held });
    };
    rewrite_at(op, ir, |builder| {
        builder.move_to(start);
        let initial = op.cast(builder).map(|op| initial_value(op, storage, symbols, builder));
        let table =
            initial.transpose()?.flatten().map(|initial| table(initial, builder)).transpose()?;
        let held = table.map_or(held, |table| table.ty(builder).element_or_self(builder));
        let (storage, allocate) = match (storage, table) {
            (Some(StorageClass::Workgroup), None) => {
                (StorageClass::Workgroup, memref::AllocOp::INFO)
            }
            _ => (StorageClass::Function, memref::AllocaOp::INFO),
        };
        let mut state = OpState::new(allocate, builder.location());
        state.result_types.push(flat_type(
            length(op, ty, builder)? * scale,
            held,
            storage,
            builder,
        ));
        state.operand_sizes.extend([0, 0]);
        let memref = builder.create(state)?.result(builder, 0);
        if let Some(table) = table {
            bufferization::MaterializeInDestinationOp::build(None, table, memref)
                .writable(true)
                .insert(builder)?;
        }
        Ok(Buffer { memref, storage, element, held })
    })
}

/// A number that `size` cannot exceed, found within `depth` ops.
fn upper_bound(size: Value, depth: usize, ir: &Ir) -> Option<i64> {
    if let Some(number) = constant_int(size, ir) {
        return Some(number).filter(|&number| number >= 0);
    }
    let (op, depth) = (size.defining_op(ir)?, depth.checked_sub(1)?);
    if op.is::<memref::DimOp>(ir) {
        let dimension = constant_int(op.operand(ir, 1), ir)?.try_into().ok()?;
        return size_bound(op.operand(ir, 0), dimension, depth, ir);
    }
    let is_minimum = op.is::<arith::MinSIOp>(ir) || op.is::<arith::MinUIOp>(ir);
    let operands = op.operands(ir).iter().filter(|_| is_minimum);
    operands.filter_map(|&operand| upper_bound(operand, depth, ir)).min()
}

/// A number that one size of `memref` cannot exceed, found within `depth` ops.
fn size_bound(memref: Value, dimension: usize, depth: usize, ir: &Ir) -> Option<i64> {
    let shape = memref.ty(ir).shape(ir)?;
    if *shape.get(dimension)? != DYNAMIC {
        return Some(shape[dimension]);
    }
    let (op, depth) = (memref.defining_op(ir)?, depth.checked_sub(1)?);
    if op.is::<memref::CastOp>(ir) {
        return size_bound(op.operand(ir, 0), dimension, depth, ir);
    }
    let sizes = match op.cast::<memref::SubViewOp>(ir) {
        Some(subview) => subview.sizes(ir),
        None => is_allocation(op, ir).then(|| op.operands(ir))?,
    };
    upper_bound(*sizes.get(shape::dynamic_count(&shape[..dimension]))?, depth, ir)
}

/// How many elements to set aside for the memref of type `ty` that `op` makes.
fn length(op: Op, ty: MemRefType, ir: &Ir) -> Result<i64> {
    const DEPTH: usize = 12;
    let bounds =
        (0..ty.rank(ir)).map(|dimension| size_bound(op.result(ir, 0), dimension, DEPTH, ir));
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

/// What a global holds at first. Each workgroup or invocation gets a copy, so it must not be shared further.
fn initial_value(
    user: memref::GetGlobalOp,
    storage: Option<StorageClass>,
    symbols: &mut SymbolTables,
    ir: &Ir,
) -> Result<Option<DenseElementsAttr>> {
    let Some(global) =
        symbols.lookup(ir, *user, user.name(ir)).and_then(|op| op.cast::<memref::GlobalOp>(ir))
    else {
        bail!("names no global");
    };
    let (initial, is_constant) = (global.attr(ir, "initial_value"), global.constant(ir));
    let is_private = matches!(storage, Some(StorageClass::Private | StorageClass::Function));
    let is_shared = storage == Some(StorageClass::Workgroup);
    ensure!(
        is_private || is_shared || is_constant,
        "names a global that the host would share with the kernel: make it `constant`, or pass it as an argument"
    );
    let Some(initial) = initial.filter(|&initial| initial != Attr::UNIT) else {
        ensure!(!is_constant, "names a constant global that has no value");
        return Ok(None);
    };
    ensure!(
        is_constant || !is_shared,
        "names a global with a value, but workgroup memory starts without one"
    );
    ensure!(
        global.type_(ir).has_identity_layout(ir),
        "names a global that has both a value and a layout"
    );
    let Some(dense) = initial.cast::<DenseElementsAttr>(ir) else {
        bail!("names a global whose value is not written with `dense`");
    };
    Ok(Some(dense).filter(|dense| dense.len(ir) > 0))
}

/// A flat constant with the elements of `initial`. Narrow integers get a word each, to need no packing.
fn table(initial: DenseElementsAttr, builder: &mut Builder<'_>) -> Result<Value> {
    // One instruction lists them all.
    const MAX_LENGTH: usize = 65_532;
    let (element, length) = (initial.element_type(builder), initial.len(builder));
    ensure!(
        length <= MAX_LENGTH,
        "names a global of more than {MAX_LENGTH} elements: pass it as an argument"
    );
    let narrow = initial
        .cast::<DenseIntElementsAttr>(builder)
        .filter(|_| matches!(element.bit_width(builder), Some(..32)));
    let flat = match narrow {
        Some(narrow) => *DenseIntElementsAttr::tensor(
            builder,
            Type::I32,
            &narrow.values(builder).collect::<Vec<_>>(),
        ),
        None => {
            *initial.reshape(builder, *RankedTensorType::new(builder, &[length as i64], element))?
        }
    };
    arith::constant(builder, flat)
}
