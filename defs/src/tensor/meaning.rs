//! What each op computes.

use ods_runtime::eval::{Dims, Elements, Operands, for_each_index, map_lanes};
use ods_runtime::{prelude::*, shape};

use super::{
    BitcastOp, CastOp, CollapseShapeOp, ConcatOp, EmptyOp, ExpandShapeOp, ExtractOp,
    ExtractSliceOp, FromElementsOp, GatherOp, GenerateOp, InsertOp, InsertSliceOp, PadOp,
    ParallelInsertSliceOp, ReshapeOp, ScatterOp, SplatOp,
};
use crate::shared::shapes::{
    check_expansion, check_slice, checked_result, collapsed, kept, listed_sizes, result_sizes,
    slice_lists,
};

impl Evaluate for EmptyOp {
    fn evaluate(self, ir: &Ir, operands: &[Datum]) -> Evaluated {
        let sizes = result_sizes(*self, ir, operands, self.dynamic_sizes(ir))?;
        Datum::from(Elements::splat(&sizes, Datum::Poison(self.location(ir)))?).into()
    }
}

impl Evaluate for SplatOp {
    fn evaluate(self, ir: &Ir, operands: &[Datum]) -> Evaluated {
        let sizes = result_sizes(*self, ir, operands, self.dynamic_sizes(ir))?;
        Datum::from(Elements::splat(&sizes, operands[0].clone())?).into()
    }
}

impl Evaluate for FromElementsOp {
    fn evaluate(self, ir: &Ir, operands: &[Datum]) -> Evaluated {
        Datum::from(Elements::new(&result_sizes(*self, ir, operands, &[])?, operands.to_vec())?)
            .into()
    }
}

/// What `body` yields for the element at `indices`.
fn generated(interpreter: &mut Interpreter<'_>, body: Region, indices: &[i64]) -> Result<Datum> {
    Ok(interpreter.run_region(body, indices.iter().copied().map(Datum::index))?.swap_remove(0))
}

impl Execute for GenerateOp {
    fn execute(self, ir: &Ir, operands: &[Datum], interpreter: &mut Interpreter<'_>) -> Evaluated {
        let sizes = result_sizes(*self, ir, operands, self.dynamic_extents(ir))?;
        Datum::from(Elements::from_fn(&sizes, |indices| {
            generated(interpreter, self.body(ir), indices)
        })?)
        .into()
    }
}

impl Execute for PadOp {
    fn execute(self, ir: &Ir, operands: &[Datum], interpreter: &mut Interpreter<'_>) -> Evaluated {
        let (given, source) = (Operands::new(*self, ir, operands), operands[0].as_elements()?);
        let (low, high) = (
            given.mixed(self.static_low(ir), self.low(ir))?,
            given.mixed(self.static_high(ir), self.high(ir))?,
        );
        ensure!(
            low.iter().chain(&high).all(|&width| width >= 0),
            "has a negative padding in {low:?} or {high:?}"
        );
        let sizes = source.shape().iter().zip(&low).zip(high);
        let sizes: Dims = sizes
            .map(|((size, &low), high)| size.saturating_add(low).saturating_add(high))
            .collect();
        let padded = Elements::from_fn(&sizes, |indices| {
            let inner: Dims =
                indices.iter().zip(&low).map(|(index, &low)| index.saturating_sub(low)).collect();
            match inner.iter().zip(source.shape()).all(|(index, &size)| (0..size).contains(index)) {
                true => source.get(&inner).cloned(),
                false => generated(interpreter, self.region(ir), indices),
            }
        });
        checked_result(*self, ir, padded?)
    }
}

impl Evaluate for ConcatOp {
    fn evaluate(self, ir: &Ir, operands: &[Datum]) -> Evaluated {
        let (dim, mut sizes) = (self.dim(ir) as usize, Dims::from(operands[0].shape()?));
        let mut starts = Dims::new();
        sizes[dim] = 0;
        for part in operands {
            let shape = part.shape()?;
            ensure!(
                (0..sizes.len()).all(|other| other == dim || shape[other] == sizes[other]),
                "joins the shapes {:?} and {shape:?}",
                operands[0].shape()?
            );
            starts.push(sizes[dim]);
            sizes[dim] = sizes[dim].saturating_add(shape[dim]);
        }
        let joined = Elements::from_fn(&sizes, |indices| {
            let (part, mut inner) =
                (starts.partition_point(|&start| start <= indices[dim]) - 1, Dims::from(indices));
            inner[dim] -= starts[part];
            operands[part].read(&inner)
        });
        checked_result(*self, ir, joined?)
    }
}

impl Evaluate for ExtractOp {
    fn evaluate(self, _: &Ir, operands: &[Datum]) -> Evaluated {
        operands[0].read(&Datum::as_indices(&operands[1..])?)?.into()
    }
}

impl Evaluate for InsertOp {
    fn evaluate(self, _: &Ir, operands: &[Datum]) -> Evaluated {
        let mut result = operands[1].clone();
        result.write(&Datum::as_indices(&operands[2..])?, operands[0].clone())?;
        result.into()
    }
}

/// The indices in the whole of the element of a slice at `indices`.
fn in_whole<'a>(
    [offsets, _, strides]: &'a [Dims; 3],
    indices: &'a [i64],
) -> impl Iterator<Item = i64> {
    indices
        .iter()
        .zip(offsets)
        .zip(strides)
        .map(|((index, offset), stride)| offset + index * stride)
}

/// `sizes` without the dimensions that the type of `part` leaves out.
fn reduced(ir: &Ir, static_sizes: &[i64], sizes: &[i64], part: Value) -> Dims {
    let dropped =
        shape::rank_reduction_mask(static_sizes, part.ty(ir).shape(ir).unwrap_or_default());
    dropped.map_or_else(|| sizes.into(), |dropped| kept(sizes, &dropped))
}

impl Evaluate for ExtractSliceOp {
    fn evaluate(self, ir: &Ir, operands: &[Datum]) -> Evaluated {
        let (source, slice) = (operands[0].as_elements()?, slice_lists(*self, ir, operands)?);
        check_slice(source.shape(), &slice)?;
        let part =
            source.gather(&slice[1], |indices, from| from.extend(in_whole(&slice, indices)))?;
        Datum::from(part.reshape(&reduced(
            ir,
            self.static_sizes(ir),
            &slice[1],
            self.result(ir),
        ))?)
        .into()
    }
}

fn insert_slice(
    op: Op,
    ir: &Ir,
    operands: &[Datum],
    dest: &Datum,
    static_sizes: &[i64],
) -> Result<Datum> {
    let (source, mut dest) = (operands[0].as_elements()?, dest.as_elements()?.clone());
    let slice = slice_lists(op, ir, operands)?;
    check_slice(dest.shape(), &slice)?;
    ensure!(
        *reduced(ir, static_sizes, &slice[1], op.operand(ir, 0)) == *source.shape(),
        "inserts the shape {:?} into a slice of the sizes {:?}",
        source.shape(),
        slice[1]
    );
    let source = source.reshape(&slice[1])?;
    for_each_index(&slice[1], |indices| {
        dest.set(&in_whole(&slice, indices).collect::<Dims>(), source.get(indices)?.clone())
    })?;
    Ok(dest.into())
}

impl Evaluate for InsertSliceOp {
    fn evaluate(self, ir: &Ir, operands: &[Datum]) -> Evaluated {
        insert_slice(*self, ir, operands, &operands[1], self.static_sizes(ir))?.into()
    }
}

/// Updates the shared tensor, from which the loop takes its result.
impl Execute for ParallelInsertSliceOp {
    fn execute(self, ir: &Ir, operands: &[Datum], interpreter: &mut Interpreter<'_>) -> Evaluated {
        let shared = interpreter.value(self.dest(ir))?;
        interpreter
            .bind(self.dest(ir), insert_slice(*self, ir, operands, shared, self.static_sizes(ir))?);
        Ok(smallvec![])
    }
}

/// The slices of a tensor whose coordinates in `dims` are the rows of `coordinates`.
struct Indirect<'a> {
    whole: &'a [i64],
    coordinates: &'a Elements,
    dims: &'a [i64],
}

impl Indirect<'_> {
    /// The shape of all slices together. Each of `dims` has the size `indexed`, or is left out.
    fn shape(&self, indexed: Option<i64>) -> Dims {
        let rows = &self.coordinates.shape()[..self.coordinates.shape().len() - 1];
        let slice = (0..)
            .zip(self.whole)
            .filter_map(|(dim, &size)| if self.dims.contains(&dim) { indexed } else { Some(size) });
        rows.iter().copied().chain(slice).collect()
    }

    /// The shape that `slices` must have.
    fn shape_of(&self, ir: &Ir, slices: Value) -> Dims {
        Some(self.shape(Some(1)))
            .filter(|full| slices.ty(ir).rank(ir) == Some(full.len()))
            .unwrap_or_else(|| self.shape(None))
    }

    /// The indices in the whole tensor of an element of the slices.
    fn locate(&self, indices: &[i64]) -> Result<Dims> {
        let (row, inner) = indices.split_at(indices.len() - self.whole.len());
        let mut place = Dims::from(inner);
        for (column, &dim) in (0..).zip(self.dims) {
            place[dim as usize] = self.coordinates.get(&[row, &[column]].concat())?.as_index()?;
        }
        Ok(place)
    }
}

impl Evaluate for GatherOp {
    fn evaluate(self, ir: &Ir, operands: &[Datum]) -> Evaluated {
        let access = Indirect {
            whole: operands[0].shape()?,
            coordinates: operands[1].as_elements()?,
            dims: self.gather_dims(ir),
        };
        let slices = Elements::from_fn(&access.shape(Some(1)), |indices| {
            operands[0].read(&access.locate(indices)?)
        })?;
        Datum::from(slices.reshape(&access.shape_of(ir, self.result(ir)))?).into()
    }
}

impl Evaluate for ScatterOp {
    fn evaluate(self, ir: &Ir, operands: &[Datum]) -> Evaluated {
        let access = Indirect {
            whole: operands[1].shape()?,
            coordinates: operands[2].as_elements()?,
            dims: self.scatter_dims(ir),
        };
        let (slices, mut result) =
            (operands[0].as_elements()?.reshape(&access.shape(Some(1)))?, operands[1].clone());
        for_each_index(slices.shape(), |indices| {
            result.write(&access.locate(indices)?, slices.get(indices)?.clone())
        })?;
        result.into()
    }
}

impl Evaluate for CastOp {
    fn evaluate(self, ir: &Ir, operands: &[Datum]) -> Evaluated {
        match operands[0] {
            Datum::Poison(origin) => Datum::poison(ir, self.dest(ir).ty(ir), origin)?.into(),
            _ => checked_result(*self, ir, operands[0].clone()),
        }
    }
}

impl Evaluate for BitcastOp {
    fn evaluate(self, ir: &Ir, operands: &[Datum]) -> Evaluated {
        let element = self.dest(ir).ty(ir).element_or_self(ir);
        checked_result(
            *self,
            ir,
            map_lanes(*self, ir, operands, |[scalar]| scalar.bitcast(ir, element))?.swap_remove(0),
        )
    }
}

impl Evaluate for ReshapeOp {
    fn evaluate(self, ir: &Ir, operands: &[Datum]) -> Evaluated {
        checked_result(*self, ir, operands[0].as_elements()?.reshape(&listed_sizes(&operands[1])?)?)
    }
}

impl Evaluate for ExpandShapeOp {
    fn evaluate(self, ir: &Ir, operands: &[Datum]) -> Evaluated {
        let sizes = Operands::new(*self, ir, operands)
            .mixed(self.static_output_shape(ir), self.output_shape(ir))?;
        check_expansion(operands[0].shape()?, &sizes, &self.groups(ir))?;
        checked_result(*self, ir, operands[0].as_elements()?.reshape(&sizes)?)
    }
}

impl Evaluate for CollapseShapeOp {
    fn evaluate(self, ir: &Ir, operands: &[Datum]) -> Evaluated {
        let source = operands[0].as_elements()?;
        checked_result(*self, ir, source.reshape(&collapsed(source.shape(), &self.groups(ir)))?)
    }
}
