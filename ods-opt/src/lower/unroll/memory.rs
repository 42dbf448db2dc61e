//! Unrolls the accesses to memory.

use ods_defs::arith::{self, Arithmetic, CmpIPredicate};
use ods_defs::{memref, scf, vector};
use ods_runtime::rewrite::Failure;
use ods_runtime::{MemRefType, VectorType, prelude::*};

use super::{Adaptor, Lanes, lane_at, positions, shape_of};
use crate::bounds;

/// Where one lane is in the memref, and whether it is accessed.
struct Place {
    indices: Values,
    is_enabled: Value,
}

/// How the lanes lie in memory, from the op's indices on.
enum Order {
    /// As in the vector, along the last dimensions.
    Contiguous,
    /// The enabled ones one after the other.
    Compressed,
    /// At these distances along the last dimension, and on into other rows.
    Indexed(Value),
    /// As the permutation map says, and perhaps out of bounds.
    Transferred,
}

pub(super) fn unroll(adaptor: &Adaptor, builder: &mut Builder<'_>) -> Lanes {
    let op = adaptor.op;
    // All have the same operands in some order: the memref before its indices, then any others.
    let operands = Values::from(op.operands(builder));
    let Some(base_at) =
        operands.iter().position(|operand| operand.ty(builder).is::<MemRefType>(builder))
    else {
        return Ok(None);
    };
    let (base, ty) = (operands[base_at], operands[base_at].ty(builder));
    let Some((start, rest)) =
        operands[base_at + 1..].split_at_checked(ty.rank(builder).unwrap_or(0))
    else {
        return Ok(None);
    };
    // The data is what is stored, or what a lane that is not loaded gets.
    let (order, mask, data) = if op.is::<vector::LoadOp>(builder) {
        (Order::Contiguous, None, None)
    } else if op.is::<vector::StoreOp>(builder) {
        (Order::Contiguous, None, Some(operands[0]))
    } else if op.is::<vector::MaskedLoadOp>(builder) || op.is::<vector::MaskedStoreOp>(builder) {
        (Order::Contiguous, Some(rest[0]), Some(rest[1]))
    } else if op.is::<vector::ExpandLoadOp>(builder) || op.is::<vector::CompressStoreOp>(builder) {
        (Order::Compressed, Some(rest[0]), Some(rest[1]))
    } else if op.is::<vector::GatherOp>(builder) || op.is::<vector::ScatterOp>(builder) {
        (Order::Indexed(rest[0]), Some(rest[1]), Some(rest[2]))
    } else if op.is::<vector::TransferReadOp>(builder) {
        (Order::Transferred, rest.get(1).copied(), Some(rest[0]))
    } else if op.is::<vector::TransferWriteOp>(builder) {
        (Order::Transferred, rest.first().copied(), Some(operands[0]))
    } else {
        return Ok(None);
    };
    let result = op.results(builder).first().copied();
    let vector = result.or(data).expect("an access loads or stores a vector");
    if ty.element_or_self(builder).is::<VectorType>(builder) {
        let is_element = matches!(order, Order::Contiguous) && mask.is_none();
        if !is_element || !adaptor.natives.has(vector.ty(builder), builder) {
            return Err(Failure::because("the memref holds vectors"));
        }
        return Ok(Some(whole_element(base, start, data, builder)?));
    }
    let access = Access { adaptor, base, start, shape: shape_of(vector, builder), mask };
    let places = access.places(&order, builder)?;
    let data = data.map(|data| adaptor.lanes(data, builder));
    let mut loaded = Values::new();
    for (lane, Place { indices, is_enabled }) in places.into_iter().enumerate() {
        let datum = data.map(|lanes| *lanes.get(lane).unwrap_or(&lanes[0]));
        let is_unchecked = matches!(order, Order::Contiguous)
            && mask.is_none()
            && bounds::may_overrun(base, &indices, lane == 0, builder);
        let access = |builder: &mut Builder<'_>| {
            let op = match datum.filter(|_| result.is_none()) {
                Some(value) => *memref::StoreOp::build(value, base, &indices).insert(builder)?,
                None => *memref::LoadOp::build(base, &indices).insert(builder)?,
            };
            builder.set_attr(op, bounds::UNCHECKED, is_unchecked.then_some(Attr::UNIT));
            Ok(Values::from(op.results(builder)))
        };
        loaded.extend(scf::when(builder, is_enabled, result.and(datum).as_slice(), access)?);
    }
    Ok(Some(result.map(|_| loaded).into_iter().collect()))
}

/// Loads or stores an element of a memref of vectors.
fn whole_element(
    base: Value,
    indices: &[Value],
    stored: Option<Value>,
    builder: &mut Builder<'_>,
) -> Result<Vec<Values>> {
    if let Some(value) = stored {
        memref::StoreOp::build(value, base, indices).insert(builder)?;
        return Ok(Vec::new());
    }
    let row = memref::LoadOp::build(base, indices).value(builder)?;
    Ok(vec![super::extract_lanes(row, builder)?])
}

struct Access<'a> {
    adaptor: &'a Adaptor,
    base: Value,
    start: &'a [Value],
    /// The shape of the vector.
    shape: Vec<i64>,
    mask: Option<Value>,
}

impl Access<'_> {
    fn places(&self, order: &Order, builder: &mut Builder<'_>) -> Result<Vec<Place>> {
        let (mut places, mut packed) = (Vec::new(), builder.index(0)?);
        for (lane, position) in positions(&self.shape).enumerate() {
            if matches!(order, Order::Transferred) {
                places.push(self.transferred(&position, builder)?);
                continue;
            }
            let is_enabled = self.adaptor.is_enabled(lane, self.mask, builder)?;
            let distances: Values = match *order {
                Order::Indexed(distances) => {
                    let distance = self.adaptor.lanes(distances, builder)[lane];
                    smallvec![builder.convert::<arith::IndexCastOp>(distance, Type::INDEX)?]
                }
                Order::Compressed => {
                    let (here, further) = (packed, builder.apply_int::<arith::AddIOp>(packed, 1)?);
                    packed = builder.select(is_enabled, further, here)?;
                    smallvec![here]
                }
                _ => position.iter().map(|&index| builder.index(index)).collect::<Result<_>>()?,
            };
            let mut indices = Values::from(self.start);
            for (index, &distance) in indices.iter_mut().rev().zip(distances.iter().rev()) {
                *index = builder.apply::<arith::AddIOp>(&[*index, distance])?;
            }
            if matches!(order, Order::Indexed(_)) {
                self.carry(&mut indices, builder)?;
            }
            places.push(Place { indices, is_enabled });
        }
        Ok(places)
    }

    /// Brings each index but the first within its dimension, at the cost of the one before it.
    fn carry(&self, indices: &mut [Value], builder: &mut Builder<'_>) -> Result {
        for inner in (1..indices.len()).rev() {
            // An empty memref has no lane that is on, and must not make the division undefined.
            let size = builder.dim(self.base, inner)?;
            let size = builder.apply_int::<arith::MaxSIOp>(size, 1)?;
            let rows = builder.apply::<arith::FloorDivSIOp>(&[indices[inner], size])?;
            let passed = builder.apply::<arith::MulIOp>(&[rows, size])?;
            indices[inner] = builder.apply::<arith::SubIOp>(&[indices[inner], passed])?;
            indices[inner - 1] = builder.apply::<arith::AddIOp>(&[indices[inner - 1], rows])?;
        }
        Ok(())
    }

    fn transferred(&self, position: &[i64], builder: &mut Builder<'_>) -> Result<Place> {
        let op = self.adaptor.op;
        let map = op.attr(builder, "permutation_map").and_then(|map| map.as_affine_map(builder));
        let results =
            map.expect("a transfer has a permutation map").results(builder).iter().enumerate();
        // Each dimension of the memref with that of the vector along it. The mask has them in this order.
        let mut axes: Vec<(usize, usize)> =
            results.filter_map(|(axis, index)| Some((index.as_dim(builder)?, axis))).collect();
        axes.sort_unstable();
        let mask_shape: Vec<i64> = axes.iter().map(|&(_, axis)| self.shape[axis]).collect();
        let lane = lane_at(&mask_shape, axes.iter().map(|&(_, axis)| position[axis]));
        let mut place = Place {
            indices: self.start.into(),
            is_enabled: self.adaptor.is_enabled(lane, self.mask, builder)?,
        };
        for (dimension, axis) in axes {
            let index =
                builder.apply_int::<arith::AddIOp>(self.start[dimension], position[axis])?;
            place.indices[dimension] = index;
            let promises =
                op.attr(builder, "in_bounds").and_then(|promises| promises.as_array(builder));
            if promises.and_then(|promises| promises.get(axis)) != Some(&Attr::bool(true)) {
                let size = builder.dim(self.base, dimension)?;
                let is_inside = builder.compare(CmpIPredicate::Ult, index, size)?;
                place.is_enabled =
                    builder.apply::<arith::AndIOp>(&[is_inside, place.is_enabled])?;
            }
        }
        Ok(place)
    }
}
