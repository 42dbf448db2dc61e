//! Unrolls the ops that make vectors, or move their lanes about.

use ods_defs::arith::{self, Arithmetic, CmpIPredicate};
use ods_defs::shared::constant_int;
use ods_defs::vector;
use ods_runtime::interfaces::Mixed;
use ods_runtime::prelude::*;
use ods_runtime::rewrite::{Failure, Rewrite};

use super::{Adaptor, Lanes, lane_at, positions, shape_of};

pub(super) fn unroll(adaptor: &Adaptor, builder: &mut Builder<'_>) -> Lanes {
    let op = adaptor.op;
    Ok(if op.is::<vector::ToElementsOp>(builder) {
        Some(adaptor.operands[0].iter().map(|&lane| smallvec![lane]).collect())
    } else if op.is::<vector::DeinterleaveOp>(builder) {
        let every_other = |first| adaptor.operands[0][first..].iter().step_by(2).copied().collect();
        Some(vec![every_other(0), every_other(1)])
    } else if let &[result] = op.results(builder) {
        lanes_of(result, adaptor, builder)?.map(|lanes| vec![lanes])
    } else {
        None
    })
}

/// The lanes of the only result of an op.
fn lanes_of(
    result: Value,
    adaptor: &Adaptor,
    builder: &mut Builder<'_>,
) -> Rewrite<Option<Values>> {
    let (op, operands) = (adaptor.op, &adaptor.operands);
    let to = shape_of(result, builder);
    let from =
        op.operands(builder).first().map(|&first| shape_of(first, builder)).unwrap_or_default();
    let picked = |source: &dyn Fn(&[i64]) -> Vec<i64>| -> Values {
        positions(&to).map(|position| operands[0][lane_at(&from, source(&position))]).collect()
    };
    Ok(Some(if op.is::<vector::FromElementsOp>(builder) || op.is::<vector::ShapeCastOp>(builder) {
        operands.iter().flatten().copied().collect()
    } else if op.is::<vector::InterleaveOp>(builder) {
        operands[0].iter().zip(&operands[1]).flat_map(|(&even, &odd)| [even, odd]).collect()
    } else if op.is::<vector::BroadcastOp>(builder) {
        picked(&|position| {
            position[to.len() - from.len()..]
                .iter()
                .zip(&from)
                .map(|(index, size)| index % size)
                .collect()
        })
    } else if let Some(op) = op.cast::<vector::TransposeOp>(builder) {
        let order =
            ods_runtime::shape::invert_permutation(op.permutation(builder)).unwrap_or_default();
        picked(&|position| order.iter().map(|&dimension| position[dimension as usize]).collect())
    } else if let Some(op) = op.cast::<vector::ExtractStridedSliceOp>(builder) {
        picked(&|position| shifted(position, &op.offsets(builder)))
    } else if let Some(op) = op.cast::<vector::InsertStridedSliceOp>(builder) {
        let mut lanes = operands[1].clone();
        for (position, &lane) in positions(&from).zip(&operands[0]) {
            let position = [vec![0; to.len() - from.len()], position].concat();
            lanes[lane_at(&to, shifted(&position, &op.offsets(builder)))] = lane;
        }
        lanes
    } else if let Some(op) = op.cast::<vector::ShuffleOp>(builder) {
        let (all, mask) = (operands.concat(), op.mask(builder));
        let rows: Vec<&[Value]> =
            all.chunks(from.iter().skip(1).product::<i64>() as usize).collect();
        // Any row will do for a poison position.
        mask.iter().flat_map(|&row| rows[row.max(0) as usize]).copied().collect()
    } else if let Some(op) = op.cast::<vector::ExtractOp>(builder) {
        let place = part_number(&op.position(builder), &from, builder)?;
        extract(&operands[0], place, to.iter().product::<i64>() as usize, builder)?
    } else if let Some(op) = op.cast::<vector::InsertOp>(builder) {
        let place = part_number(&op.position(builder), &to, builder)?;
        insert(&operands[0], &operands[1], place, builder)?
    } else if op.is::<vector::StepOp>(builder) {
        (0..to[0]).map(|lane| builder.index(lane)).collect::<Result<_>>()?
    } else if let Some(op) = op.cast::<vector::ConstantMaskOp>(builder) {
        let sizes: Vec<Mixed> =
            op.mask_dim_sizes(builder).iter().copied().map(Mixed::Static).collect();
        mask(&to, &builder.all_mixed(&sizes)?, builder)?
    } else if op.is::<vector::CreateMaskOp>(builder) {
        mask(&to, &operands.concat(), builder)?
    } else if op.is::<vector::BitCastOp>(builder) {
        regroup_bits(&operands[0], result.ty(builder).element_or_self(builder), builder)?
    } else {
        return Ok(None);
    }))
}

/// `position` with `offsets` added to its first indices.
fn shifted(position: &[i64], offsets: &[i64]) -> Vec<i64> {
    position
        .iter()
        .enumerate()
        .map(|(dimension, index)| index + offsets.get(dimension).unwrap_or(&0))
        .collect()
}

/// The number of the part of a vector of this shape that its first indices select.
fn part_number(indices: &[Mixed], shape: &[i64], builder: &mut Builder<'_>) -> Result<Value> {
    indices.iter().zip(shape).try_fold(builder.index(0)?, |outer, (&index, &size)| {
        let (index, size) = (builder.mixed(index)?, builder.index(size)?);
        builder.advance(index, outer, size)
    })
}

/// The `place`th run of `length` lanes. Any will do if there is no such run.
fn extract(
    lanes: &[Value],
    place: Value,
    length: usize,
    builder: &mut Builder<'_>,
) -> Result<Values> {
    let first = Values::from(&lanes[..length]);
    if let Some(place) = constant_int(place, builder) {
        return Ok(lanes.chunks(length).nth(place as usize).map_or(first, Values::from));
    }
    (0..).zip(lanes.chunks(length)).skip(1).try_fold(first, |others, (number, part)| {
        select_part(place, number, part, &others, builder)
    })
}

fn insert(
    part: &[Value],
    lanes: &[Value],
    place: Value,
    builder: &mut Builder<'_>,
) -> Result<Values> {
    let (known, mut result) = (constant_int(place, builder), Values::new());
    for (number, old) in (0..).zip(lanes.chunks(part.len())) {
        match known {
            Some(known) => result.extend_from_slice(if known == number { part } else { old }),
            None => result.extend(select_part(place, number, part, old, builder)?),
        }
    }
    Ok(result)
}

/// `part` if `place` is `number`, and else `other`.
fn select_part(
    place: Value,
    number: i64,
    part: &[Value],
    other: &[Value],
    builder: &mut Builder<'_>,
) -> Result<Values> {
    let is_it = builder.compare_int(CmpIPredicate::Eq, place, number)?;
    part.iter().zip(other).map(|(&lane, &other)| builder.select(is_it, lane, other)).collect()
}

/// A mask that is set below `sizes`. One of rank 0 has one size.
fn mask(shape: &[i64], sizes: &[Value], builder: &mut Builder<'_>) -> Result<Values> {
    let is_set = |position: Vec<i64>| {
        position.into_iter().zip(sizes).try_fold(
            builder.int(Type::I1, 1)?,
            |all, (index, &size)| {
                let is_below = builder.compare_int(CmpIPredicate::Sgt, size, index)?;
                builder.apply::<arith::AndIOp>(&[is_below, all])
            },
        )
    };
    positions(if shape.is_empty() { &[1] } else { shape }).map(is_set).collect()
}

/// The bits of `lanes` as numbers of type `ty`. An earlier lane has the lower bits.
fn regroup_bits(lanes: &[Value], ty: Type, builder: &mut Builder<'_>) -> Rewrite<Values> {
    let widths = lanes[0].ty(builder).bit_width(builder).zip(ty.bit_width(builder));
    let Some((from, to)) =
        widths.filter(|&(from, to)| from.max(to).checked_rem(from.min(to)) == Some(0))
    else {
        return Err(Failure::because("neither width of the elements is a multiple of the other"));
    };
    let (source, target) = (Type::integer(builder, from), Type::integer(builder, to));
    let lanes = lanes.iter().map(|&lane| builder.convert::<arith::BitcastOp>(lane, source));
    let (lanes, mut regrouped) = (lanes.collect::<Result<Values>>()?, Values::new());
    if from >= to {
        for (lane, piece) in
            lanes.iter().flat_map(|&lane| (0..from / to).map(move |piece| (lane, piece)))
        {
            let lowered = builder.apply_int::<arith::ShRUIOp>(lane, (piece * to).into())?;
            regrouped.push(builder.convert::<arith::TruncIOp>(lowered, target)?);
        }
    } else {
        for pieces in lanes.chunks((to / from) as usize) {
            regrouped.push((0..).zip(pieces).try_fold(
                builder.int(target, 0)?,
                |lower, (number, &piece)| {
                    let widened = builder.convert::<arith::ExtUIOp>(piece, target)?;
                    let raised =
                        builder.apply_int::<arith::ShLIOp>(widened, number * i64::from(from))?;
                    builder.apply::<arith::OrIOp>(&[raised, lower])
                },
            )?);
        }
    }
    regrouped.into_iter().map(|lane| Ok(builder.convert::<arith::BitcastOp>(lane, ty)?)).collect()
}
