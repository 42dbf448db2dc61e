//! Splits the ops that combine lanes. They do so in order, starting with the accumulator.

use ods_defs::arith;
use ods_defs::vector::{self, CombiningKind};
use ods_runtime::affine::AffineMap;
use ods_runtime::{prelude::*, shape};

use super::{Lanes, Split, lane_at, positions, shape_of};
use crate::kernel::code::{Code, combine};
use crate::kernel::limits::MAX_LANES;

pub(super) fn split(split: &Split, builder: &mut Builder<'_>) -> Lanes {
    let op = split.op;
    Ok(Some(if let Some(op) = op.cast(builder) {
        vec![reduction(op, split, builder)?]
    } else if let Some(op) = op.cast(builder) {
        vec![multi_reduction(op, split, builder)?]
    } else if let Some(op) = op.cast(builder) {
        vec![contraction(op, split, builder)?]
    } else if let Some(op) = op.cast(builder) {
        vec![outer_product(op, split, builder)?]
    } else if let Some(op) = op.cast(builder) {
        scan(op, split, builder)?
    } else {
        return Ok(None);
    }))
}

impl Split {
    /// Combines `term` into `total`, unless `lane` is masked off.
    fn accumulate(
        &self,
        kind: CombiningKind,
        total: &mut Value,
        term: Value,
        lane: usize,
        builder: &mut Builder<'_>,
    ) -> Result {
        let combined = combine(kind, *total, term, builder)?;
        *total = self
            .mask
            .as_ref()
            .map_or(Ok(combined), |mask| builder.select(mask[lane], combined, *total))?;
        Ok(())
    }
}

/// The number that changes nothing when it is combined with another.
fn neutral(kind: CombiningKind, ty: Type, builder: &mut Builder<'_>) -> Result<Value> {
    let least = i64::MIN >> 64_u32.saturating_sub(ty.bit_width(builder).unwrap_or(32).max(1));
    match kind {
        CombiningKind::Add if ty.is_float(builder) => builder.float(ty, 0.0),
        CombiningKind::Mul if ty.is_float(builder) => builder.float(ty, 1.0),
        CombiningKind::Minimumf => builder.float(ty, f64::INFINITY),
        CombiningKind::Maximumf => builder.float(ty, f64::NEG_INFINITY),
        CombiningKind::Minnumf | CombiningKind::Maxnumf => builder.float(ty, f64::NAN),
        CombiningKind::Add | CombiningKind::Or | CombiningKind::Xor | CombiningKind::Maxui => {
            builder.int(ty, 0)
        }
        CombiningKind::Mul => builder.int(ty, 1),
        CombiningKind::And | CombiningKind::Minui => builder.int(ty, -1),
        CombiningKind::Maxsi => builder.int(ty, least),
        CombiningKind::Minsi => builder.int(ty, !least),
    }
}

fn reduction(op: vector::ReductionOp, split: &Split, builder: &mut Builder<'_>) -> Result<Values> {
    let (kind, terms) = (op.kind(builder), &split.operands[0]);
    let (mut total, skipped) = match (op.acc(builder), &split.mask) {
        (Some(accumulator), _) => (accumulator, 0),
        (None, Some(_)) => (neutral(kind, terms[0].ty(builder), builder)?, 0),
        (None, None) => (terms[0], 1),
    };
    for (lane, &term) in terms.iter().enumerate().skip(skipped) {
        split.accumulate(kind, &mut total, term, lane, builder)?;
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
    split: &Split,
    builder: &mut Builder<'_>,
) -> Result<Values> {
    let (shape, reduced) =
        (shape_of(op.source(builder), builder), op.reduction_dims(builder).to_vec());
    let (kept, mut totals) = (without(&shape, &reduced), split.operands[1].clone());
    for (lane, position) in positions(&shape).enumerate() {
        let total = &mut totals[lane_at(&kept, without(&position, &reduced))];
        split.accumulate(op.kind(builder), total, split.operands[0][lane], lane, builder)?;
    }
    Ok(totals)
}

fn scan(op: vector::ScanOp, split: &Split, builder: &mut Builder<'_>) -> Result<Vec<Values>> {
    let (shape, along) = (shape_of(op.source(builder), builder), [op.reduction_dim(builder)]);
    let (kind, is_inclusive, terms) = (op.kind(builder), op.inclusive(builder), &split.operands[0]);
    let (kept, mut totals, mut lanes) =
        (without(&shape, &along), split.operands[1].clone(), Values::new());
    let stride = shape::product(&shape[along[0] as usize + 1..]) as usize;
    for (lane, position) in positions(&shape).enumerate() {
        let total = &mut totals[lane_at(&kept, without(&position, &along))];
        *total = match (position[along[0] as usize], is_inclusive) {
            (0, true) => terms[lane],
            (0, false) => *total,
            (_, true) => combine(kind, *total, terms[lane], builder)?,
            (_, false) => combine(kind, *total, terms[lane - stride], builder)?,
        };
        lanes.push(*total);
    }
    Ok(vec![lanes, totals])
}

fn outer_product(
    op: vector::OuterProductOp,
    split: &Split,
    builder: &mut Builder<'_>,
) -> Result<Values> {
    let pairs = split.operands[0]
        .iter()
        .flat_map(|&lhs| split.operands[1].iter().map(move |&rhs| (lhs, rhs)));
    let products: Values = pairs
        .map(|(lhs, rhs)| combine(CombiningKind::Mul, lhs, rhs, builder))
        .collect::<Result<_>>()?;
    let Some(mut totals) = split.operands.get(2).cloned() else {
        return Ok(products);
    };
    for (lane, total) in totals.iter_mut().enumerate() {
        split.accumulate(op.kind(builder), total, products[lane], lane, builder)?;
    }
    Ok(totals)
}

fn contraction(
    op: vector::ContractionOp,
    split: &Split,
    builder: &mut Builder<'_>,
) -> Result<Values> {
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
    ensure!(
        shape::element_count(&space).is_some_and(|count| count <= MAX_LANES),
        "has more than {MAX_LANES} products"
    );
    let mut totals = split.operands[2].clone();
    let ty = totals[0].ty(builder);
    for (lane, counters) in positions(&space).enumerate() {
        let lane_of = |operand: usize| {
            lane_at(&shapes[operand], loops[operand].iter().map(|&counter| counters[counter]))
        };
        let [lhs, rhs] =
            [0, 1].map(|operand| widen(split.operands[operand][lane_of(operand)], ty, builder));
        let product = combine(CombiningKind::Mul, lhs?, rhs?, builder)?;
        split.accumulate(op.kind(builder), &mut totals[lane_of(2)], product, lane, builder)?;
    }
    Ok(totals)
}

/// A factor in the type of its accumulator.
fn widen(factor: Value, ty: Type, builder: &mut Builder<'_>) -> Result<Value> {
    let own = factor.ty(builder);
    let is_narrower = own.is_float(builder) == ty.is_float(builder)
        && own.bit_width(builder).is_some_and(|width| Some(width) < ty.bit_width(builder));
    ensure!(
        own == ty || is_narrower,
        "cannot widen '{}' to '{}'",
        own.display(builder),
        ty.display(builder)
    );
    if ty.is_float(builder) {
        builder.convert::<arith::ExtFOp>(factor, ty)
    } else {
        builder.convert::<arith::ExtSIOp>(factor, ty)
    }
}
