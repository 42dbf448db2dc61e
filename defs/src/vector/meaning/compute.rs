//! The ops that combine elements. They do so in row-major order, starting from the accumulator.

use ods_runtime::affine::AffineMap;
use ods_runtime::eval::{Dims, Elements, for_each_index, map_floats};
use ods_runtime::prelude::*;

use super::{as_vector, is_on, result_from_fn};
use crate::arith::AtomicRMWKind;
use crate::vector::{
    CombiningKind, ContractionOp, FMAOp, MultiDimReductionOp, OuterProductOp, ReductionOp, ScanOp,
};

fn fused(op: Op, ir: &Ir, operands: &[Datum]) -> Evaluated {
    map_floats(op, ir, operands, |[a, b, c]| a.mul_add(b, c))
}

impl Evaluate for FMAOp {
    fn evaluate(self, ir: &Ir, operands: &[Datum]) -> Evaluated {
        fused(*self, ir, operands)
    }
}

/// `kind`, for the elements of the op's first result.
fn for_result(kind: CombiningKind, op: Op, ir: &Ir) -> AtomicRMWKind {
    kind.for_type(op.result(ir, 0).ty(ir), ir)
}

pub(crate) fn reduction(
    op: ReductionOp,
    ir: &Ir,
    operands: &[Datum],
    mask: Option<&Elements>,
) -> Evaluated {
    let (kind, source, mut total) =
        (for_result(op.kind(ir), *op, ir), operands[0].as_elements()?, operands.get(1).cloned());
    for_each_index(source.shape(), |lane| {
        if is_on(mask, lane)? {
            total = Some(kind.accumulate(*op, ir, total.take(), source.get(lane)?.clone())?);
        }
        Ok(())
    })?;
    total.map_or_else(|| kind.identity_datum(*op, ir, op.dest(ir).ty(ir)), Ok)?.into()
}

/// Combines `accumulator` with one part for each point of `space` that is on. `part` gives the
/// indices in the accumulator, and the value.
fn accumulate(
    (op, ir, kind): (Op, &Ir, CombiningKind),
    accumulator: &Datum,
    (space, mask): (&[i64], Option<&Elements>),
    part: impl Fn(&[i64]) -> Result<(Dims, Datum)>,
) -> Evaluated {
    let (kind, mut totals) = (for_result(kind, op, ir), as_vector(accumulator)?);
    for_each_index(space, |point| {
        if !is_on(mask, point)? {
            return Ok(());
        }
        let (indices, value) = part(point)?;
        totals.set(&indices, kind.evaluate(op, ir, totals.get(&indices)?.clone(), value)?)
    })?;
    result_from_fn(op, ir, |lane| totals.get(lane).cloned())
}

pub(crate) fn multi_reduction(
    op: MultiDimReductionOp,
    ir: &Ir,
    operands: &[Datum],
    mask: Option<&Elements>,
) -> Evaluated {
    let (source, reduced) = (operands[0].as_elements()?, op.reduction_dims(ir));
    accumulate((*op, ir, op.kind(ir)), &operands[1], (source.shape(), mask), |lane| {
        let kept = (0..).zip(lane).filter(|(dimension, _)| !reduced.contains(dimension));
        Ok((kept.map(|(_, &index)| index).collect(), source.get(lane)?.clone()))
    })
}

pub(crate) fn contract(
    op: ContractionOp,
    ir: &Ir,
    operands: &[Datum],
    mask: Option<&Elements>,
) -> Evaluated {
    let (maps, element) = (op.indexing_maps(ir), op.result(ir).ty(ir).element_or_self(ir));
    let loops = |map: AffineMap| map.results(ir).iter().filter_map(|result| result.as_dim(ir));
    let mut space = Dims::from_elem(1, op.iterator_types(ir).len());
    for (&map, factor) in maps.iter().zip(&operands[..2]) {
        loops(map).zip(factor.shape()?).for_each(|(dim, &size)| space[dim] = size);
    }
    // Narrower factors are widened first, and integers with their sign.
    let widen = |value: Datum| match (value, element.float_kind(ir)) {
        (Datum::Float(value), Some(kind)) => value.convert(kind).into(),
        (Datum::Int(value), None) => {
            value.resize_signed(element.storage_width(ir).unwrap_or(0)).into()
        }
        (other, _) => other,
    };
    accumulate((*op, ir, op.kind(ir)), &operands[2], (&space, mask), |point| {
        let indices = |operand: usize| loops(maps[operand]).map(|dim| point[dim]).collect::<Dims>();
        let (lhs, rhs) =
            (widen(operands[0].read(&indices(0))?), widen(operands[1].read(&indices(1))?));
        Ok((indices(2), for_result(CombiningKind::Mul, *op, ir).evaluate(*op, ir, lhs, rhs)?))
    })
}

pub(crate) fn outer_product(
    op: OuterProductOp,
    ir: &Ir,
    operands: &[Datum],
    mask: Option<&Elements>,
) -> Evaluated {
    let (kind, right) = (for_result(op.kind(ir), *op, ir), as_vector(&operands[1])?);
    result_from_fn(*op, ir, |lane| {
        let (lhs, rhs) = (operands[0].read(&lane[..1])?, right.get(&lane[1..])?.clone());
        let product =
            || for_result(CombiningKind::Mul, *op, ir).evaluate(*op, ir, lhs.clone(), rhs.clone());
        match (
            operands.get(2).map(|accumulator| accumulator.read(lane)).transpose()?,
            is_on(mask, lane)?,
        ) {
            (old, false) => Ok(old.unwrap_or(Datum::Poison(op.location(ir)))),
            (None, true) => product(),
            (Some(old), true) if kind == AtomicRMWKind::Addf => {
                Ok(fused(*op, ir, &[lhs.clone(), rhs.clone(), old])?.swap_remove(0))
            }
            (Some(old), true) => kind.evaluate(*op, ir, old, product()?),
        }
    })
}

impl Evaluate for ScanOp {
    fn evaluate(self, ir: &Ir, operands: &[Datum]) -> Evaluated {
        let (kind, dimension) =
            (for_result(self.kind(ir), *self, ir), self.reduction_dim(ir) as usize);
        let (source, mut totals) = (operands[0].as_elements()?, operands[1].as_elements()?.clone());
        let scanned = Elements::from_fn(source.shape(), |lane| {
            let (mut across, mut from) = (Dims::from(lane), Dims::from(lane));
            from[dimension] -= i64::from(!self.inclusive(ir));
            let total = match (across.remove(dimension), self.inclusive(ir)) {
                (0, true) => source.get(lane)?.clone(),
                (0, false) => totals.get(&across)?.clone(),
                _ => kind.evaluate(
                    *self,
                    ir,
                    totals.get(&across)?.clone(),
                    source.get(&from)?.clone(),
                )?,
            };
            totals.set(&across, total.clone())?;
            Ok(total)
        })?;
        Ok(smallvec![scanned.into(), totals.into()])
    }
}
