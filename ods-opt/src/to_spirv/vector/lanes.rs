//! Lowers the ops that move elements into, out of and between vectors.

use ods_defs::spirv::Arithmetic;
use ods_defs::{spirv, vector};
use ods_runtime::prelude::*;
use ods_runtime::rewrite::{NoMatch, Rewrite, require};

use crate::to_spirv::adaptor::{Adaptor, add_value, numeric_result};
use crate::to_spirv::{Lowering, Rewriter};

/// The position that stands for an undefined element.
const POISON: i64 = -1;

pub(super) fn add_patterns(lowering: &mut Lowering<'_>) {
    add_value::<vector::ExtractOp>(lowering, extract_element);
    add_value::<vector::InsertOp>(lowering, insert_element);
    add_value::<vector::FromElementsOp>(lowering, |adaptor, rewriter| {
        Ok(join(adaptor.ty, adaptor.operands, rewriter)?)
    });
    add_value::<vector::BroadcastOp>(lowering, |adaptor, rewriter| match adaptor.operands[0] {
        source if source.ty(rewriter) == adaptor.ty => Ok(source),
        source => Ok(join(
            adaptor.ty,
            &vec![source; lane_count(adaptor.ty, rewriter) as usize],
            rewriter,
        )?),
    });
    add_value::<vector::StepOp>(lowering, |adaptor, rewriter| {
        let element = adaptor.ty.element_or_self(rewriter);
        let steps = (0..lane_count(adaptor.ty, rewriter)).map(|lane| rewriter.int(element, lane));
        let steps: Values = steps.collect::<Result<_>>()?;
        Ok(join(adaptor.ty, &steps, rewriter)?)
    });
    add_value::<vector::ShuffleOp>(lowering, |adaptor, rewriter| {
        let mask = vector::ShuffleOp::wrap(adaptor.op).mask(rewriter).to_vec();
        Ok(shuffle(adaptor.ty, [adaptor.operands[0], adaptor.operands[1]], mask, rewriter)?)
    });
    add_value::<vector::InterleaveOp>(lowering, |adaptor, rewriter| {
        let half = lane_count(adaptor.ty, rewriter) / 2;
        Ok(shuffle(
            adaptor.ty,
            [adaptor.operands[0], adaptor.operands[1]],
            (0..half).flat_map(|lane| [lane, half + lane]),
            rewriter,
        )?)
    });
    add_value::<vector::ExtractStridedSliceOp>(lowering, |adaptor, rewriter| {
        let first = vector::ExtractStridedSliceOp::wrap(adaptor.op)
            .offsets(rewriter)
            .first()
            .copied()
            .unwrap_or(0);
        Ok(shuffle(
            adaptor.ty,
            [adaptor.operands[0]; 2],
            first..first + lane_count(adaptor.ty, rewriter),
            rewriter,
        )?)
    });
    add_value::<vector::InsertStridedSliceOp>(lowering, insert_slice);
    lowering.add(|op: vector::DeinterleaveOp, operands, rewriter| {
        let ty = numeric_result(*op, operands, rewriter)?;
        let count = lane_count(ty, rewriter);
        let mut every_other = |first: i64| {
            shuffle(ty, [operands[0]; 2], (0..count).map(|lane| first + 2 * lane), rewriter)
        };
        let halves = [every_other(0)?, every_other(1)?];
        rewriter.replace_op(op, &halves);
        Ok(())
    });
    lowering.add(|op: vector::ToElementsOp, operands, rewriter| {
        numeric_result(*op, operands, rewriter)?;
        let elements = split(operands[0], rewriter)?;
        rewriter.replace_op(op, &elements);
        Ok(())
    });
}

pub(super) fn lane_count(ty: Type, context: &Context) -> i64 {
    ty.element_count(context).unwrap_or(1)
}

/// The element at `lane` of a vector, or the number that stands for a vector of one.
fn lane_of(vector: Value, lane: i64, builder: &mut Builder<'_>) -> Result<Value> {
    match lane_count(vector.ty(builder), builder) {
        1 => Ok(vector),
        _ => spirv::CompositeExtractOp::build(vector, &[lane as i32]).value(builder),
    }
}

pub(super) fn split(vector: Value, builder: &mut Builder<'_>) -> Result<Values> {
    (0..lane_count(vector.ty(builder), builder))
        .map(|lane| lane_of(vector, lane, builder))
        .collect()
}

pub(super) fn join(ty: Type, elements: &[Value], builder: &mut Builder<'_>) -> Result<Value> {
    match elements {
        [only] => Ok(*only),
        _ => spirv::CompositeConstructOp::build(ty, elements).value(builder),
    }
}

/// The `ty` whose elements are those of both `sources`, one after the other, at the positions in `mask`.
fn shuffle(
    ty: Type,
    sources: [Value; 2],
    mask: impl IntoIterator<Item = i64>,
    builder: &mut Builder<'_>,
) -> Result<Value> {
    let counts = sources.map(|source| lane_count(source.ty(builder), builder));
    if counts.iter().all(|&count| count > 1) && lane_count(ty, builder) > 1 {
        let mask: Vec<i32> = mask.into_iter().map(|lane| lane as i32).collect();
        return spirv::VectorShuffleOp::build(ty, sources[0], sources[1], &mask).value(builder);
    }
    let pick = |lane: i64| match lane {
        POISON => spirv::UndefOp::build(ty.element_or_self(builder)).value(builder),
        _ if lane < counts[0] => lane_of(sources[0], lane, builder),
        _ => lane_of(sources[1], lane - counts[0], builder),
    };
    let elements: Values = mask.into_iter().map(pick).collect::<Result<_>>()?;
    join(ty, &elements, builder)
}

/// A position that is known only at run time, made safe: a poison one would be undefined behaviour.
fn safe_position(position: Value, vector: Value, builder: &mut Builder<'_>) -> Result<Value> {
    let count = lane_count(vector.ty(builder), builder);
    if count.count_ones() == 1 {
        return builder.apply_int::<spirv::BitwiseAndOp>(position, count - 1);
    }
    let is_poison = builder.test_int::<spirv::IEqualOp>(position, POISON)?;
    let zero = builder.int(position.ty(builder), 0)?;
    builder.select(is_poison, zero, position)
}

fn extract_element(adaptor: Adaptor<'_>, rewriter: &mut Rewriter<'_>) -> Rewrite<Value> {
    let source = adaptor.operands[0];
    if source.ty(rewriter) == adaptor.ty {
        return Ok(source);
    }
    Ok(
        match (
            adaptor.operands.get(1),
            vector::ExtractOp::wrap(adaptor.op).static_position(rewriter),
        ) {
            (Some(&position), [_]) => {
                let position = safe_position(position, source, rewriter)?;
                spirv::VectorExtractDynamicOp::build(source, position).value(rewriter)?
            }
            (None, &[lane]) => shuffle(adaptor.ty, [source; 2], [lane], rewriter)?,
            _ => return Err(NoMatch),
        },
    )
}

fn insert_element(adaptor: Adaptor<'_>, rewriter: &mut Rewriter<'_>) -> Rewrite<Value> {
    let (element, destination) = (adaptor.operands[0], adaptor.operands[1]);
    if element.ty(rewriter) == adaptor.ty {
        return Ok(element);
    }
    Ok(
        match (
            adaptor.operands.get(2),
            vector::InsertOp::wrap(adaptor.op).static_position(rewriter),
        ) {
            (Some(&position), [_]) => {
                let position = safe_position(position, destination, rewriter)?;
                spirv::VectorInsertDynamicOp::build(destination, element, position)
                    .value(rewriter)?
            }
            (None, [POISON]) => spirv::UndefOp::build(adaptor.ty).value(rewriter)?,
            (None, &[lane]) => {
                spirv::CompositeInsertOp::build(element, destination, &[lane as i32])
                    .value(rewriter)?
            }
            _ => return Err(NoMatch),
        },
    )
}

fn insert_slice(adaptor: Adaptor<'_>, rewriter: &mut Rewriter<'_>) -> Rewrite<Value> {
    let (slice, destination) = (adaptor.operands[0], adaptor.operands[1]);
    let offsets = vector::InsertStridedSliceOp::wrap(adaptor.op).offsets(rewriter);
    require(offsets.len() == 1)?;
    let (first, count) = (offsets[0], lane_count(adaptor.ty, rewriter));
    let covered = first..first + lane_count(slice.ty(rewriter), rewriter);
    if covered.end == first + 1 && count > 1 {
        return Ok(
            spirv::CompositeInsertOp::build(slice, destination, &[first as i32]).value(rewriter)?
        );
    }
    let mask =
        (0..count).map(|lane| if covered.contains(&lane) { count + lane - first } else { lane });
    Ok(shuffle(adaptor.ty, [destination, slice], mask, rewriter)?)
}
