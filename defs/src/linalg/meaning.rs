//! What each op computes or does. All structured ops run the same way: their body, once for each
//! point of their loops.

use ods_runtime::eval::{Data, Dims, Elements, Operands, for_each_index};
use ods_runtime::prelude::*;

use super::operands::is_array;
use super::{DynLinalgOp, IndexOp, PackOp, SoftmaxOp, Tiling, UnPackOp};
use crate::arith::meaning::{addf, divf, maxnumf, subf};

/// How often each loop runs: as often as the dimensions that it alone indexes are long.
fn trip_counts(op: DynLinalgOp, ir: &Ir, operands: &[Datum]) -> Result<Dims> {
    let nest = op.loop_nest(ir);
    let mut trips = vec![None; nest.iterator_types().len()];
    for ((map, operand), _) in nest
        .indexing_maps()
        .iter()
        .zip(operands)
        .zip(op.operands(ir))
        .filter(|&(_, &value)| is_array(ir, value))
    {
        for (result, &size) in map.results(ir).iter().zip(operand.shape()?) {
            if let Some(dim) = result.as_dim(ir) {
                let first = *trips[dim].get_or_insert(size);
                ensure!(first == size, "has the sizes {first} and {size} for loop {dim}");
            }
        }
    }
    trips
        .into_iter()
        .collect::<Option<_>>()
        .ok_or_else(|| Error::unsupported("has a loop that no size bounds"))
}

pub(super) fn structured(
    op: Op,
    ir: &Ir,
    operands: &[Datum],
    interpreter: &mut Interpreter<'_>,
) -> Evaluated {
    let op = super::structured::view(op, ir);
    let (maps, body, first_init) =
        (op.loop_nest(ir).indexing_maps(), op.region(ir, 0), op.inputs(ir).len());
    let counters: Vec<_> = body
        .ops(ir)
        .filter_map(|inner| inner.cast::<IndexOp>(ir))
        .map(|index| (index.result(ir), index.dim(ir) as usize))
        .collect();
    let is_read: Vec<_> = (0..operands.len())
        .map(|index| is_array(ir, op.operand(ir, index)) && op.payload_uses(ir, index))
        .collect();
    let (mut operands, mut elements) = (operands.to_vec(), Vec::new());
    interpreter.iterate(&trip_counts(op, ir, &operands)?, |interpreter, point| {
        let indices = |operand: usize| {
            let results =
                maps[operand].results(ir).iter().map(|result| result.evaluate(ir, point, &[]));
            results
                .collect::<Option<Dims>>()
                .ok_or_else(|| Error::new("has an indexing map that overflows or divides by zero"))
        };
        for (index, operand) in operands.iter().enumerate() {
            elements.push(if is_read[index] {
                operand.read(&indices(index)?)?
            } else {
                operand.clone()
            });
        }
        counters
            .iter()
            .for_each(|&(counter, dim)| interpreter.bind(counter, Datum::index(point[dim])));
        let yielded = interpreter.run_region(body, elements.drain(..))?;
        (first_init..)
            .zip(yielded)
            .try_for_each(|(init, value)| operands[init].write(&indices(init)?, value))
    })?;
    Ok(tensors_among(operands.drain(first_init..)))
}

/// The results of an op that has updated `inits`.
fn tensors_among(inits: impl IntoIterator<Item = Datum>) -> Data {
    inits.into_iter().filter(|init| !matches!(init, Datum::MemRef(_))).collect()
}

/// The op around it has given the result its value.
impl Execute for IndexOp {
    fn execute(self, ir: &Ir, _: &[Datum], interpreter: &mut Interpreter<'_>) -> Evaluated {
        interpreter.value(self.result(ir))?.clone().into()
    }
}

/// A [`Tiling`] with all its sizes.
struct Tiles<'a> {
    tiling: Tiling<'a>,
    sizes: Dims,
}

impl<'a> Tiles<'a> {
    /// Checks that the tiling cuts the shape `whole` into the shape `packed`, or into more tiles.
    fn new(tiling: Tiling<'a>, given: Operands<'_>, whole: &[i64], packed: &[i64]) -> Result<Self> {
        let sizes = given.mixed(tiling.static_sizes, tiling.dynamic_sizes)?;
        let least = Tiling { static_sizes: &sizes, ..tiling }.packed_shape(whole);
        let fits = least.is_some_and(|least| {
            packed.ends_with(&sizes) && least.iter().zip(packed).all(|(least, size)| least <= size)
        });
        ensure!(
            fits,
            "cannot cut the shape {whole:?} into the shape {packed:?} with tiles of {sizes:?}"
        );
        Ok(Self { tiling, sizes })
    }

    /// The indices in the whole tensor of the element at `packed`; those of padding are too large.
    fn locate(&self, packed: &[i64]) -> Dims {
        let (outer, inner) = packed.split_at(packed.len() - self.sizes.len());
        let mut indices = Dims::from(outer);
        for (&dimension, &index) in self.tiling.outer_order.iter().zip(outer) {
            indices[dimension as usize] = index;
        }
        for ((&dimension, size), index) in self.tiling.tiled.iter().zip(&self.sizes).zip(inner) {
            indices[dimension as usize] = indices[dimension as usize] * size + index;
        }
        indices
    }
}

fn is_inside(indices: &[i64], shape: &[i64]) -> bool {
    indices.iter().zip(shape).all(|(index, size)| index < size)
}

impl Evaluate for PackOp {
    fn evaluate(self, ir: &Ir, operands: &[Datum]) -> Evaluated {
        let (given, whole, shape) =
            (Operands::new(*self, ir, operands), operands[0].as_elements()?, operands[1].shape()?);
        let tiles = Tiles::new(self.tiling(ir), given, whole.shape(), shape)?;
        let packed = Elements::from_fn(shape, |indices| {
            match (tiles.locate(indices), self.padding_value(ir)) {
                (from, Some(padding)) if !is_inside(&from, whole.shape()) => {
                    Ok(given.get(padding).clone())
                }
                (from, _) => whole.get(&from).cloned(),
            }
        });
        Datum::from(packed?).into()
    }
}

impl Evaluate for UnPackOp {
    fn evaluate(self, ir: &Ir, operands: &[Datum]) -> Evaluated {
        let (packed, mut whole) = (operands[0].as_elements()?, operands[1].as_elements()?.clone());
        let tiles = Tiles::new(
            self.tiling(ir),
            Operands::new(*self, ir, operands),
            whole.shape(),
            packed.shape(),
        )?;
        for_each_index(packed.shape(), |indices| match tiles.locate(indices) {
            to if is_inside(&to, whole.shape()) => whole.set(&to, packed.get(indices)?.clone()),
            _ => Ok(()),
        })?;
        Datum::from(whole).into()
    }
}

impl Execute for SoftmaxOp {
    fn execute(self, ir: &Ir, operands: &[Datum], _: &mut Interpreter<'_>) -> Evaluated {
        let (dimension, shape, mut output) =
            (self.dimension(ir) as usize, operands[0].shape()?, operands[1].clone());
        ensure!(
            shape == output.shape()?,
            "has operands of the shapes {shape:?} and {:?}",
            output.shape()?
        );
        let apply = |function: ods_runtime::Evaluator, operands: &[Datum]| {
            Ok::<_, Error>(function(*self, ir, operands)?.swap_remove(0))
        };
        let reduce = |function, row: &Datum| {
            let mut values = row.as_elements()?.values()?.cloned();
            let first = values.next().expect("an empty row is not visited");
            values.try_fold(first, |total, value| apply(function, &[total, value]))
        };
        let mut rows = Dims::from(shape);
        rows[dimension] = rows[dimension].min(1);
        for_each_index(&rows, |start| {
            let place =
                |along: &[i64]| [&start[..dimension], along, &start[dimension + 1..]].concat();
            let row = Datum::from(Elements::from_fn(&[shape[dimension]], |along| {
                operands[0].read(&place(along))
            })?);
            let powers = apply(
                crate::math::meaning::exp,
                &[apply(subf, &[row.clone(), reduce(maxnumf, &row)?])?],
            )?;
            let scaled = apply(divf, &[powers.clone(), reduce(addf, &powers)?])?;
            for_each_index(&[shape[dimension]], |along| {
                output.write(&place(along), scaled.read(along)?)
            })
        })?;
        Ok(tensors_among([output]))
    }
}
