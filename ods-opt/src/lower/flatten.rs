//! `--flatten-memref`.

use ods_defs::arith::{self, Arithmetic};
use ods_defs::shared::constant_int;
use ods_defs::{memref, vector};
use ods_runtime::{MemRefType, StridedLayoutAttr, prelude::*};

use super::{FlattenMemref, Metadata, erase_unused_since, expand_each};

impl Run for FlattenMemref {
    fn run(&self, root: Op, ir: &mut Ir) -> Result {
        let first_new = ir.op_count();
        expand_each(root, ir, |op: Op, builder| {
            memref_operand(op, builder).map_or(Ok(()), |at| flatten(op, at, builder))?;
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

/// The view runs from the element with the least position to that with the greatest.
fn flatten(op: Op, at: usize, builder: &mut Builder<'_>) -> Result {
    let operands = Values::from(&op.operands(builder)[at..]);
    let Some(ty) =
        operands[0].ty(builder).cast::<MemRefType>(builder).filter(|ty| ty.rank(builder) > 1)
    else {
        return Ok(());
    };
    let Some(whole) = Metadata::of(builder, operands[0])? else {
        return Ok(());
    };
    let (zero, one) = (builder.index(0)?, builder.index(1)?);
    let (mut position, mut least, mut length) = (zero, zero, one);
    for ((&index, &size), &stride) in operands[1..].iter().zip(&whole.sizes).zip(&whole.strides) {
        position = builder.advance(position, index, stride)?;
        let steps = builder.apply::<arith::SubIOp>(&[size, one])?;
        let mut span = builder.apply::<arith::MulIOp>(&[steps, stride])?;
        if !ty.has_identity_layout(builder)
            && constant_int(stride, builder).is_none_or(|stride| stride < 0)
        {
            let backwards = builder.apply::<arith::MinSIOp>(&[span, zero])?;
            least = builder.apply::<arith::AddIOp>(&[least, backwards])?;
            let negated = builder.apply::<arith::SubIOp>(&[zero, span])?;
            span = builder.apply::<arith::MaxSIOp>(&[span, negated])?;
        }
        length = builder.apply::<arith::AddIOp>(&[span, length])?;
    }
    let offset = builder.apply::<arith::AddIOp>(&[whole.offset, least])?;
    let [known_offset, known_length] = [offset, length]
        .map(|value| constant_int(value, builder).filter(|&known| known >= 0).unwrap_or(DYNAMIC));
    let layout = (known_offset != 0).then(|| *StridedLayoutAttr::new(builder, known_offset, &[1]));
    let flat = MemRefType::with_layout(
        builder,
        &[known_length],
        ty.element_type(builder),
        layout,
        ty.memory_space(builder),
    );
    let view =
        Metadata { base: whole.base, offset, sizes: smallvec![length], strides: smallvec![one] };
    let place =
        [view.reinterpret(builder, flat)?, builder.apply::<arith::SubIOp>(&[position, least])?];
    builder.splice_operands(op, at..at + operands.len(), &place);
    Ok(())
}
