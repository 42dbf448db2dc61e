//! The ops that only move elements.

use ods_runtime::eval::{Dims, Elements, Operands, for_each_index};
use ods_runtime::prelude::*;

use super::{as_vector, result_from_fn, result_shape};
use crate::vector::{
    BitCastOp, BroadcastOp, DeinterleaveOp, ExtractOp, ExtractStridedSliceOp, FromElementsOp,
    InsertOp, InsertStridedSliceOp, InterleaveOp, ScalableExtractOp, ScalableInsertOp, ShapeCastOp,
    ShuffleOp, ToElementsOp, TransposeOp,
};

fn poison(op: Op, ir: &Ir) -> Evaluated {
    Datum::poison(ir, op.result(ir, 0).ty(ir), op.location(ir))?.into()
}

impl Evaluate for BroadcastOp {
    fn evaluate(self, ir: &Ir, operands: &[Datum]) -> Evaluated {
        let (source, shape) = (as_vector(&operands[0])?, result_shape(*self, ir));
        let result = match source.splat_value() {
            Some(value) => Elements::splat(shape, value.clone()),
            None => source.gather(shape, |lane, from| {
                let inner = lane[lane.len() - source.shape().len()..].iter().zip(source.shape());
                from.extend(inner.map(|(&index, &size)| index.min(size - 1)));
            }),
        };
        Datum::from(result?).into()
    }
}

impl Evaluate for FromElementsOp {
    fn evaluate(self, ir: &Ir, operands: &[Datum]) -> Evaluated {
        Datum::from(Elements::new(result_shape(*self, ir), operands.to_vec())?).into()
    }
}

impl Evaluate for ToElementsOp {
    fn evaluate(self, _: &Ir, operands: &[Datum]) -> Evaluated {
        Ok(operands[0].as_elements()?.values()?.cloned().collect())
    }
}

/// A position in the first dimensions of `vector`; none if it is poison or out of bounds.
fn position(
    given: Operands<'_>,
    statics: &[i64],
    dynamics: &[Value],
    vector: &Elements,
) -> Option<Dims> {
    let is_inside = |position: &Dims| {
        position.iter().zip(vector.shape()).all(|(index, &size)| (0..size).contains(index))
    };
    given.mixed(statics, dynamics).ok().filter(is_inside)
}

fn joined(outer: &[i64], inner: &[i64]) -> Dims {
    outer.iter().chain(inner).copied().collect()
}

impl Evaluate for ExtractOp {
    fn evaluate(self, ir: &Ir, operands: &[Datum]) -> Evaluated {
        let (given, source) = (Operands::new(*self, ir, operands), operands[0].as_elements()?);
        let Some(position) =
            position(given, self.static_position(ir), self.dynamic_position(ir), source)
        else {
            return poison(*self, ir);
        };
        // An element may also be given as a vector of one.
        let rank = source.shape().len() - position.len();
        result_from_fn(*self, ir, |lane| source.get(&joined(&position, &lane[..rank])).cloned())
    }
}

/// `dest` with `part` in its last dimensions, from `offsets` on.
fn inserted(part: &Elements, dest: &Datum, offsets: &[i64]) -> Evaluated {
    let mut result = dest.as_elements()?.clone();
    let start: Dims =
        offsets.iter().copied().chain(std::iter::repeat(0)).take(result.shape().len()).collect();
    for_each_index(part.shape(), |lane| {
        result.set(&crate::shared::vectors::lane_indices(&start, lane), part.get(lane)?.clone())
    })?;
    Datum::from(result).into()
}

impl Evaluate for InsertOp {
    fn evaluate(self, ir: &Ir, operands: &[Datum]) -> Evaluated {
        let (given, dest) = (Operands::new(*self, ir, operands), operands[1].as_elements()?);
        match position(given, self.static_position(ir), self.dynamic_position(ir), dest) {
            Some(position) => inserted(&as_vector(&operands[0])?, &operands[1], &position),
            None => poison(*self, ir),
        }
    }
}

/// The part of `source` from `offsets` on that fills the op's result.
fn extracted(op: Op, ir: &Ir, source: &Datum, offsets: &[i64]) -> Evaluated {
    result_from_fn(op, ir, |lane| {
        source.read(
            &lane
                .iter()
                .zip(offsets.iter().chain(std::iter::repeat(&0)))
                .map(|(index, offset)| offset.saturating_add(*index))
                .collect::<Dims>(),
        )
    })
}

impl Evaluate for ExtractStridedSliceOp {
    fn evaluate(self, ir: &Ir, operands: &[Datum]) -> Evaluated {
        extracted(*self, ir, &operands[0], &self.offsets(ir))
    }
}

impl Evaluate for InsertStridedSliceOp {
    fn evaluate(self, ir: &Ir, operands: &[Datum]) -> Evaluated {
        inserted(operands[0].as_elements()?, &operands[1], &self.offsets(ir))
    }
}

impl Evaluate for ScalableExtractOp {
    fn evaluate(self, ir: &Ir, operands: &[Datum]) -> Evaluated {
        extracted(*self, ir, &operands[0], &[self.pos(ir)])
    }
}

impl Evaluate for ScalableInsertOp {
    fn evaluate(self, ir: &Ir, operands: &[Datum]) -> Evaluated {
        inserted(operands[0].as_elements()?, &operands[1], &[self.pos(ir)])
    }
}

impl Evaluate for ShapeCastOp {
    fn evaluate(self, ir: &Ir, operands: &[Datum]) -> Evaluated {
        Datum::from(operands[0].as_elements()?.reshape(result_shape(*self, ir))?).into()
    }
}

impl Evaluate for BitCastOp {
    fn evaluate(self, ir: &Ir, operands: &[Datum]) -> Evaluated {
        let (source, shape) = (operands[0].as_elements()?, result_shape(*self, ir));
        let [from, to] =
            [source.shape(), shape].map(|shape| shape.last().map_or(1, |&row| row as usize));
        // The shortest runs with the same bits, so that poison spreads no further than it must.
        let runs = (1..=from.min(to))
            .rfind(|&runs| from.is_multiple_of(runs) && to.is_multiple_of(runs))
            .unwrap_or(1);
        let (values, element) = (
            source.values()?.cloned().collect::<Vec<_>>(),
            self.result(ir).ty(ir).element_or_self(ir),
        );
        let parts =
            values.chunks(from / runs).map(|run| Datum::regroup_bits(ir, run, element, to / runs));
        Datum::from(Elements::new(shape, parts.collect::<Result<Vec<_>>>()?.concat())?).into()
    }
}

impl Evaluate for TransposeOp {
    fn evaluate(self, ir: &Ir, operands: &[Datum]) -> Evaluated {
        let result = operands[0].as_elements()?.gather(result_shape(*self, ir), |lane, from| {
            from.extend_from_slice(lane);
            self.permutation(ir)
                .iter()
                .zip(lane)
                .for_each(|(&dimension, &index)| from[dimension as usize] = index);
        });
        Datum::from(result?).into()
    }
}

impl Evaluate for ShuffleOp {
    fn evaluate(self, ir: &Ir, operands: &[Datum]) -> Evaluated {
        let shape = operands[0].shape()?;
        let rows = shape.first().copied().unwrap_or(1);
        result_from_fn(*self, ir, |lane| {
            let (source, row) = match self.mask(ir)[lane[0] as usize] {
                ..0 => return Ok(Datum::Poison(self.location(ir))),
                row if row < rows => (&operands[0], row),
                row => (&operands[1], row - rows),
            };
            source.read(&joined(&[row], &lane[1..])[..shape.len()])
        })
    }
}

impl Evaluate for InterleaveOp {
    fn evaluate(self, ir: &Ir, operands: &[Datum]) -> Evaluated {
        let pairs = operands[0].as_elements()?.values()?.zip(operands[1].as_elements()?.values()?);
        let values = pairs.flat_map(|(even, odd)| [even.clone(), odd.clone()]);
        Datum::from(Elements::new(result_shape(*self, ir), values.collect())?).into()
    }
}

impl Evaluate for DeinterleaveOp {
    fn evaluate(self, ir: &Ir, operands: &[Datum]) -> Evaluated {
        let values = operands[0].as_elements()?.values()?;
        let half = |first| {
            Elements::new(
                result_shape(*self, ir),
                values.clone().skip(first).step_by(2).cloned().collect(),
            )
        };
        Ok(smallvec![half(0)?.into(), half(1)?.into()])
    }
}
