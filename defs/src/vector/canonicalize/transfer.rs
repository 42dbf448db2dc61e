//! Simplifies `vector.transfer_read` and `vector.transfer_write`.

use std::iter::{successors, zip};

use ods_runtime::{VectorType, shape};

use super::masking;
use crate::shared::rewrite::*;
use crate::shared::shaped::{Shaped, Tensors, sizes_of};
use crate::tensor::{self, ExtractSliceOp, InsertSliceOp, Slice};
use crate::vector::dims::{Dim, dims, vector_type};
use crate::vector::transfer::Transfer;
use crate::vector::*;

pub(super) fn add_patterns(patterns: &mut Patterns<'_>) {
    let transfers = [TransferReadOp::INFO, TransferWriteOp::INFO];
    patterns.add(read_written).add(write_back).add(overwrite).add(write_into_slice);
    add_for_each(patterns, &transfers, prove_in_bounds);
    add_for_each(patterns, &transfers, absorb_tensor_cast);
}

fn transfer_of(op: Op, ir: &Ir) -> Transfer<'_> {
    op.cast::<TransferReadOp>(ir)
        .map_or_else(|| TransferWriteOp::wrap(op).transfer(ir), |read| read.transfer(ir))
}

impl Transfer<'_> {
    fn is_unmasked(&self, ir: &Ir) -> bool {
        self.mask.is_none() && masking(self.op, ir).is_none()
    }

    /// Whether every lane is transferred.
    fn is_complete(&self, ir: &Ir) -> bool {
        self.is_unmasked(ir) && self.in_bounds.iter().all(|&inside| inside == Attr::TRUE)
    }

    fn has_same_place(&self, other: &Self) -> bool {
        (self.indices, self.vector, self.map) == (other.indices, other.vector, other.map)
    }

    /// For each dimension of the base, how far the transfer reaches. None if its elements are vectors.
    fn extents(&self, ir: &Ir) -> Option<Vec<Dim>> {
        let (mut extents, dims) = (vec![Dim::ONE; self.indices.len()], dims(ir, self.vector));
        for (result, &dim) in zip(self.map.results(ir), &dims) {
            result.as_dim(ir).into_iter().for_each(|position| extents[position] = dim);
        }
        (!self.base.ty(ir).element_or_self(ir).is::<VectorType>(ir)).then_some(extents)
    }

    /// Whether constant indices keep the two apart in some dimension.
    fn is_apart_from(&self, other: &Self, ir: &Ir) -> bool {
        let ends_before = |(start, extent): (&Value, Dim), other: &Value| {
            let numbers = constant_int(*start, ir).zip(constant_int(*other, ir));
            !extent.scalable
                && numbers.is_some_and(|(start, other)| start.saturating_add(extent.size) <= other)
        };
        let precedes = |a: &Self, b: &Self| {
            zip(zip(a.indices, a.extents(ir).unwrap_or_default()), b.indices)
                .any(|(a, b)| ends_before(a, b))
        };
        precedes(self, other) || precedes(other, self)
    }

    /// Whether it transfers each element of its base.
    fn covers_base(&self, ir: &Ir) -> bool {
        let whole: Vec<Dim> = sizes_of(self.base, ir).into_iter().map(Dim::fixed).collect();
        self.is_unmasked(ir)
            && self.extents(ir) == Some(whole)
            && self.indices.iter().all(|&index| constant_int(index, ir) == Some(0))
    }
}

fn prove_in_bounds(op: Op, ir: &mut Builder<'_>) -> Rewrite {
    let transfer = transfer_of(op, ir);
    require(transfer.in_bounds.contains(&Attr::FALSE))?;
    let (sizes, results) = (sizes_of(transfer.base, ir), transfer.map.results(ir));
    let mut in_bounds = transfer.in_bounds.to_vec();
    for ((inside, result), dim) in zip(zip(&mut in_bounds, results), dims(ir, transfer.vector)) {
        let fits = |position: usize| {
            let start = constant_int(transfer.indices[position], ir).filter(|&start| start >= 0);
            !dim.scalable
                && start.is_some_and(|start| start.saturating_add(dim.size) <= sizes[position])
        };
        *inside = Attr::bool(*inside == Attr::TRUE || result.as_dim(ir).is_some_and(fits));
    }
    // A repeated dimension is inside if the others are.
    if zip(&in_bounds, results)
        .all(|(&inside, result)| inside == Attr::TRUE || result.as_dim(ir).is_none())
    {
        in_bounds.fill(Attr::TRUE);
    }
    require(in_bounds != transfer.in_bounds)?;
    let in_bounds = Attr::array(ir, &in_bounds);
    ir.set_attr(op, "in_bounds", in_bounds);
    Ok(())
}

fn absorb_tensor_cast(op: Op, ir: &mut Builder<'_>) -> Rewrite {
    let Some(read) = op.cast::<TransferReadOp>(ir) else {
        require(masking(op, ir).is_none())?;
        return tensor::canonicalize::absorb_tensor_casts(op, ir);
    };
    let source = Tensors::uncast(read.base(ir), ir).ok_or(NoMatch)?;
    read.set_base(ir, source);
    Ok(())
}

/// The writes that made the tensor of `transfer`, back to the first one that may overlap with it.
fn earlier_writes<'a>(
    transfer: &'a Transfer<'a>,
    ir: &'a Ir,
) -> impl Iterator<Item = TransferWriteOp> {
    let earlier = |write: &TransferWriteOp| {
        write.transfer(ir).is_apart_from(transfer, ir).then(|| write.base(ir).defined_by(ir))?
    };
    successors(transfer.base.defined_by(ir), earlier).take(MAX_CHAIN)
}

/// A read of just what was written gives that vector, perhaps repeated and in another order.
fn read_written(op: TransferReadOp, ir: &mut Builder<'_>) -> Rewrite {
    let read = op.transfer(ir);
    let write = earlier_writes(&read, ir).last().ok_or(NoMatch)?;
    let (written, vector) = (write.transfer(ir), write.value_to_store(ir));
    require(read.is_unmasked(ir) && written.is_complete(ir))?;
    if read.has_same_place(&written) {
        return replace(ir, op, &[vector]);
    }
    require(
        read.indices == written.indices
            && read.extents(ir).is_some_and(|own| Some(own) == written.extents(ir)),
    )?;
    let (wanted, given) = (read.map.results(ir), written.map.results(ir));
    let mut repeated = 0..wanted.len().checked_sub(given.len()).ok_or(NoMatch)?;
    let added = repeated.len();
    let place = |result| {
        given
            .iter()
            .position(|own| own == result)
            .map(|place| added + place)
            .or_else(|| repeated.next())
    };
    let order: Vec<i64> = wanted
        .iter()
        .map(place)
        .map(|place| Some(place? as i64))
        .collect::<Option<_>>()
        .ok_or(NoMatch)?;
    let wide = shape::invert_permutation(&order)
        .and_then(|back| shape::permute(&dims(ir, read.vector), &back));
    let (ty, wide) =
        (read.vector, vector_type(ir, &wide.ok_or(NoMatch)?, read.vector.element_or_self(ir)));
    let wide = BroadcastOp::build(wide, vector).value(ir)?;
    replace_with(ir, op, TransposeOp::build(ty, wide, &order))
}

/// Writing what was read gives the tensor that was read, if it goes back there or fills an equal one.
fn write_back(op: TransferWriteOp, ir: &mut Builder<'_>) -> Rewrite {
    let (write, read) =
        (op.transfer(ir), producer::<TransferReadOp>(op.value_to_store(ir), ir)?.transfer(ir));
    require(
        !op.results(ir).is_empty()
            && read.base.ty(ir) == write.base.ty(ir)
            && read.map == write.map,
    )?;
    let goes_back = read.base == write.base && read.has_same_place(&write) && read.is_unmasked(ir);
    require(goes_back && write.is_unmasked(ir) || read.covers_base(ir) && write.covers_base(ir))?;
    let source = read.base;
    replace(ir, op, &[source])
}

/// A write that only leads to a later one at the same place is needless.
fn overwrite(op: TransferWriteOp, ir: &mut Builder<'_>) -> Rewrite {
    let (write, mut user) = (op.transfer(ir), op);
    let hidden = earlier_writes(&write, ir).find_map(|earlier| {
        let other = earlier.transfer(ir);
        let is_hidden = other.has_same_place(&write) && other.mask == write.mask && earlier != op;
        let is_shared = user != op && user.results(ir)[0].single_use(ir).is_none();
        let found = (is_hidden || is_shared).then_some((user, earlier, is_shared));
        user = earlier;
        found
    });
    let Some((user, earlier, false)) = hidden.filter(|_| masking(op, ir).is_none()) else {
        return Err(NoMatch);
    };
    ir.set_operand(*user, 1, earlier.base(ir));
    Ok(())
}

/// A vector that fills a scratch tensor, of which a corner is inserted elsewhere, is written there
/// at once. That needs no scratch buffer.
fn write_into_slice(op: InsertSliceOp, ir: &mut Builder<'_>) -> Rewrite {
    let extract: ExtractSliceOp = producer(op.source(ir), ir)?;
    let write: TransferWriteOp = producer(extract.source(ir), ir)?;
    let (corner, slice) = Slice::of(ir, extract).zip(Slice::of(ir, op)).ok_or(NoMatch)?;
    require(
        [op.source(ir), extract.source(ir)].iter().all(|value| value.single_use(ir).is_some()),
    )?;
    require(write.transfer(ir).covers_base(ir) && corner.is_from_origin(ir))?;
    let (ty, in_bounds) = (op.source(ir).ty(ir), vec![false; write.in_bounds(ir).len()]);
    require(
        ty.rank(ir) == Some(corner.sizes.len()) && are_all_equal(&corner.sizes, &slice.sizes, ir),
    )?;
    let target = ExtractSliceOp::build_slice(ir, ty, op.dest(ir), &slice).value(ir)?;
    let mut state = OpState { result_types: smallvec![ty], ..OpState::like(*write, ir) };
    state.operands[1] = target;
    let new = TransferWriteOp::wrap(ir.create(state)?);
    new.set_in_bounds(ir, &in_bounds);
    ir.set_operand(*op, 0, new.results(ir)[0]);
    Ok(())
}
