//! `--flatten-memref`.

use std::collections::hash_map::Entry;

use ods_defs::arith::{self, Arithmetic};
use ods_defs::shared::{constant_entry, constant_int};
use ods_defs::{memref, vector};
use ods_runtime::interfaces::Mixed;
use ods_runtime::{MemRefType, StridedLayoutAttr, prelude::*};
use rustc_hash::FxHashMap;

use super::{FlattenMemref, Metadata, erase_unused_since, expand_each};

impl Run for FlattenMemref {
    fn run(&self, root: Op, ir: &mut Ir) -> Result {
        let first_new = ir.op_count();
        let mut views = Views::default();
        expand_each(root, ir, |op: Op, builder| {
            memref_operand(op, builder)
                .map_or(Ok(()), |at| flatten(op, at, &mut views, builder))?;
            Ok(None)
        })?;
        erase_unused_since(first_new, ir);
        Ok(())
    }
}

/// Which operand is the memref, if `op` touches one element or one row. The indices follow it.
fn memref_operand(op: Op, ir: &Ir) -> Option<usize> {
    let is_row = |vector: Value| vector.ty(ir).rank(ir) == Some(1);
    let loads = op.is::<memref::LoadOp>(ir)
        || op.is::<memref::GenericAtomicRMWOp>(ir)
        || (op.is::<vector::LoadOp>(ir) && is_row(op.result(ir, 0)));
    let stores = op.is::<memref::StoreOp>(ir)
        || op.is::<memref::AtomicRMWOp>(ir)
        || (op.is::<vector::StoreOp>(ir) && is_row(op.operand(ir, 0)));
    (loads || stores).then_some(stores.into())
}

/// The flat view of each memref in a block, which later accesses there share.
type Views = FxHashMap<(Value, Option<Block>), Option<Metadata>>;

fn flatten(op: Op, at: usize, views: &mut Views, builder: &mut Builder<'_>) -> Result {
    let operands = Values::from(&op.operands(builder)[at..]);
    let view = match views.entry((operands[0], op.parent_block(builder))) {
        Entry::Occupied(known) => known.into_mut(),
        Entry::Vacant(new) => new.insert(flat_view(operands[0], builder)?),
    };
    if let Some(view) = view {
        let place = [view.base, view.position(builder, &operands[1..])?];
        builder.splice_operands(op, at..at + operands.len(), &place);
    }
    Ok(())
}

/// Where `memref` lies in a view of one dimension, which runs from the element with the least
/// position to that with the greatest. `None` unless it is strided and has several dimensions.
fn flat_view(memref: Value, builder: &mut Builder<'_>) -> Result<Option<Metadata>> {
    let ty = memref.ty(builder).cast::<MemRefType>(builder).filter(|ty| ty.rank(builder) > 1);
    let Some((ty, whole)) = ty.zip(ty.map_or(Ok(None), |_| Metadata::of(builder, memref))?) else {
        return Ok(None);
    };
    let [zero, one] = [0, 1].map(Mixed::Static);
    // How many elements lie before the first, and how many there are in all.
    let (mut before, mut length) = (zero, one);
    for (&size, &stride) in whole.sizes.iter().zip(&whole.strides) {
        let steps =
            combine::<arith::SubIOp>([Mixed::Dynamic(size), one], i64::wrapping_sub, builder)?;
        let mut span =
            combine::<arith::MulIOp>([steps, Mixed::Dynamic(stride)], i64::wrapping_mul, builder)?;
        if !ty.has_identity_layout(builder)
            && constant_int(stride, builder).is_none_or(|stride| stride < 0)
        {
            let negated = combine::<arith::SubIOp>([zero, span], i64::wrapping_sub, builder)?;
            let backwards = combine::<arith::MaxSIOp>([negated, zero], i64::max, builder)?;
            before = combine::<arith::AddIOp>([backwards, before], i64::wrapping_add, builder)?;
            span = combine::<arith::MaxSIOp>([span, negated], i64::max, builder)?;
        }
        length = combine::<arith::AddIOp>([span, length], i64::wrapping_add, builder)?;
    }
    let offset = combine::<arith::SubIOp>(
        [Mixed::Dynamic(whole.offset), before],
        i64::wrapping_sub,
        builder,
    )?;
    let [known_offset, known_length] = [offset, length]
        .map(|entry| entry.as_static().filter(|&known| known >= 0).unwrap_or(DYNAMIC));
    let layout = (known_offset != 0).then(|| *StridedLayoutAttr::new(builder, known_offset, &[1]));
    let (element, space) = (ty.element_type(builder), ty.memory_space(builder));
    let flat = MemRefType::with_layout(builder, &[known_length], element, layout, space);
    let numbers = builder.all_mixed(&[offset, length, one])?;
    let base = Metadata::from_values(&[&[whole.base], &numbers[..]].concat())
        .reinterpret(builder, flat)?;
    Ok(Some(Metadata { base, offset: builder.mixed(before)?, ..whole }))
}

/// A `T` of two entries. Most are numbers, for which `on_numbers` saves building and folding ops.
fn combine<T: TypedOp>(
    entries: [Mixed; 2],
    on_numbers: fn(i64, i64) -> i64,
    builder: &mut Builder<'_>,
) -> Result<Mixed> {
    if let [Some(lhs), Some(rhs)] = entries.map(|entry| constant_entry(entry, builder)) {
        return Ok(Mixed::Static(on_numbers(lhs, rhs)));
    }
    let operands = builder.all_mixed(&entries)?;
    builder.apply::<T>(&operands).map(Mixed::Dynamic)
}
