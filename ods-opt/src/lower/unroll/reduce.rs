//! Unrolls the ops that combine lanes. They do so in order, starting with the accumulator.

use ods_defs::arith::{self, Arithmetic};
use ods_defs::math;
use ods_defs::vector::{self, CombiningKind};
use ods_runtime::affine::AffineMap;
use ods_runtime::rewrite::{Failure, Rewrite};
use ods_runtime::{prelude::*, shape};

use super::{Adaptor, Lanes, MAX_LANES, combine_bits, lane_at, positions, shape_of};

pub(super) fn unroll(adaptor: &Adaptor, builder: &mut Builder<'_>) -> Lanes {
    let op = adaptor.op;
    Ok(Some(if let Some(op) = op.cast(builder) {
        vec![reduction(op, adaptor, builder)?]
    } else if let Some(op) = op.cast(builder) {
        vec![multi_reduction(op, adaptor, builder)?]
    } else if let Some(op) = op.cast(builder) {
        vec![contraction(op, adaptor, builder)?]
    } else if let Some(op) = op.cast(builder) {
        vec![outer_product(op, adaptor, builder)?]
    } else if let Some(op) = op.cast(builder) {
        scan(op, adaptor, builder)?
    } else {
        return Ok(None);
    }))
}

impl Adaptor {
    /// Combines `term` into `total`, unless `lane` is masked off.
    fn accumulate(
        &self,
        kind: CombiningKind,
        total: &mut Value,
        term: Value,
        lane: usize,
        builder: &mut Builder<'_>,
    ) -> Result {
        self.update(total, kind.combine(builder, *total, term)?, lane, builder)
    }

    /// Lets `combined` replace `total`, unless `lane` is masked off.
    fn update(
        &self,
        total: &mut Value,
        combined: Value,
        lane: usize,
        builder: &mut Builder<'_>,
    ) -> Result {
        *total = self
            .mask
            .as_ref()
            .map_or(Ok(combined), |mask| builder.select(mask[lane], combined, *total))?;
        Ok(())
    }
}

fn reduction(
    op: vector::ReductionOp,
    adaptor: &Adaptor,
    builder: &mut Builder<'_>,
) -> Result<Values> {
    let (kind, terms) = (op.kind(builder), &adaptor.operands[0]);
    let ty = terms[0].ty(builder);
    let (mut total, skipped) = match (op.acc(builder), &adaptor.mask) {
        (Some(accumulator), _) => (accumulator, 0),
        // The sum of no floats is +0, but only -0 leaves each term as it is.
        (None, Some(mask)) if kind == CombiningKind::Add && ty.is_float(builder) => {
            let (neutral, empty) = (builder.float(ty, -0.0)?, builder.float(ty, 0.0)?);
            let has_terms = combine_bits::<arith::OrIOp>(mask, builder)?;
            (builder.select(has_terms, neutral, empty)?, 0)
        }
        (None, Some(_)) => {
            (kind.for_type(ty, builder).identity(builder, ty, adaptor.natives.index_bits)?, 0)
        }
        (None, None) => (terms[0], 1),
    };
    for (lane, &term) in terms.iter().enumerate().skip(skipped) {
        adaptor.accumulate(kind, &mut total, term, lane, builder)?;
    }
    Ok(smallvec![total])
}

/// `list` without the entries at `dimensions`.
fn without(list: &[i64], dimensions: &[i64]) -> Vec<i64> {
    (0..)
        .zip(list)
        .filter(|(dimension, _)| !dimensions.contains(dimension))
        .map(|(_, &entry)| entry)
        .collect()
}

fn multi_reduction(
    op: vector::MultiDimReductionOp,
    adaptor: &Adaptor,
    builder: &mut Builder<'_>,
) -> Result<Values> {
    let (shape, reduced) =
        (shape_of(op.source(builder), builder), op.reduction_dims(builder).to_vec());
    let (kept, mut totals) = (without(&shape, &reduced), adaptor.operands[1].clone());
    for (lane, position) in positions(&shape).enumerate() {
        let total = &mut totals[lane_at(&kept, without(&position, &reduced))];
        adaptor.accumulate(op.kind(builder), total, adaptor.operands[0][lane], lane, builder)?;
    }
    Ok(totals)
}

fn scan(op: vector::ScanOp, adaptor: &Adaptor, builder: &mut Builder<'_>) -> Result<Vec<Values>> {
    let (shape, along) = (shape_of(op.source(builder), builder), [op.reduction_dim(builder)]);
    let (kind, is_inclusive, terms) =
        (op.kind(builder), op.inclusive(builder), &adaptor.operands[0]);
    let (kept, mut totals, mut lanes) =
        (without(&shape, &along), adaptor.operands[1].clone(), Values::new());
    let stride = shape::product(&shape[along[0] as usize + 1..]) as usize;
    for (lane, position) in positions(&shape).enumerate() {
        let total = &mut totals[lane_at(&kept, without(&position, &along))];
        *total = match (position[along[0] as usize], is_inclusive) {
            (0, true) => terms[lane],
            (0, false) => *total,
            (_, true) => kind.combine(builder, *total, terms[lane])?,
            (_, false) => kind.combine(builder, *total, terms[lane - stride])?,
        };
        lanes.push(*total);
    }
    Ok(vec![lanes, totals])
}

fn outer_product(
    op: vector::OuterProductOp,
    adaptor: &Adaptor,
    builder: &mut Builder<'_>,
) -> Result<Values> {
    let pairs = adaptor.operands[0]
        .iter()
        .flat_map(|&lhs| adaptor.operands[1].iter().map(move |&rhs| (lhs, rhs)));
    let Some(mut totals) = adaptor.operands.get(2).cloned() else {
        return pairs.map(|(lhs, rhs)| CombiningKind::Mul.combine(builder, lhs, rhs)).collect();
    };
    let kind = op.kind(builder);
    for (lane, (total, (lhs, rhs))) in totals.iter_mut().zip(pairs).enumerate() {
        let combined = if kind == CombiningKind::Add && lhs.ty(builder).is_float(builder) {
            builder.apply::<math::FmaOp>(&[lhs, rhs, *total])?
        } else {
            let product = CombiningKind::Mul.combine(builder, lhs, rhs)?;
            kind.combine(builder, *total, product)?
        };
        adaptor.update(total, combined, lane, builder)?;
    }
    Ok(totals)
}

fn contraction(
    op: vector::ContractionOp,
    adaptor: &Adaptor,
    builder: &mut Builder<'_>,
) -> Rewrite<Values> {
    let maps: Vec<AffineMap> = op.indexing_maps(builder).to_vec();
    let loops_of = |map: &AffineMap| {
        map.results(builder).iter().filter_map(|index| index.as_dim(builder)).collect()
    };
    let loops: Vec<Vec<usize>> = maps.iter().map(loops_of).collect();
    let shapes: Vec<Vec<i64>> =
        op.operands(builder).iter().map(|&operand| shape_of(operand, builder)).collect();
    let mut space = vec![1; maps[0].dim_count(builder)];
    loops
        .iter()
        .flatten()
        .zip(shapes.iter().flatten())
        .for_each(|(&counter, &size)| space[counter] = size);
    if shape::element_count(&space).is_none_or(|count| count > MAX_LANES) {
        return Err(op.error(builder, format!("has more than {MAX_LANES} products")).into());
    }
    let mut totals = adaptor.operands[2].clone();
    let ty = totals[0].ty(builder);
    for (lane, counters) in positions(&space).enumerate() {
        let lane_of = |operand: usize| {
            lane_at(&shapes[operand], loops[operand].iter().map(|&counter| counters[counter]))
        };
        let [lhs, rhs] =
            [0, 1].map(|operand| widen(adaptor.operands[operand][lane_of(operand)], ty, builder));
        let product = CombiningKind::Mul.combine(builder, lhs?, rhs?)?;
        adaptor.accumulate(op.kind(builder), &mut totals[lane_of(2)], product, lane, builder)?;
    }
    Ok(totals)
}

/// A factor in the type of its accumulator.
fn widen(factor: Value, ty: Type, builder: &mut Builder<'_>) -> Rewrite<Value> {
    let own = factor.ty(builder);
    let is_narrower = own.is_float(builder) == ty.is_float(builder)
        && own.bit_width(builder).is_some_and(|width| Some(width) < ty.bit_width(builder));
    if own != ty && !is_narrower {
        Err(Failure::because("a factor cannot be widened to the type of the accumulator"))
    } else if ty.is_float(builder) {
        Ok(builder.convert::<arith::ExtFOp>(factor, ty)?)
    } else {
        Ok(builder.convert::<arith::ExtSIOp>(factor, ty)?)
    }
}
