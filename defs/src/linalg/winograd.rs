//! What the steps of a Winograd convolution compute: each multiplies its tiles by a fixed matrix
//! from the left, and by its transpose from the right.
//!
//! The matrices interpolate at 0, ±1, and ±2 or 2 and -1/2. Their rows are scaled as in MLIR, so a
//! filter that MLIR has prepared fits.

use ods_runtime::eval::{Elements, for_each_index};
use ods_runtime::{FloatKind, FloatValue, prelude::*};

use super::aggregates::Tiles;
use super::{
    WinogradConv2DFmr, WinogradFilterTransformOp, WinogradInputTransformOp,
    WinogradOutputTransformOp,
};

/// The rows of a matrix, and the number by which each entry is divided.
#[derive(Clone, Copy)]
struct Matrix(&'static [&'static [i8]], i8);

/// The matrices for the filter, the input and the output.
#[rustfmt::skip]
fn matrices(algorithm: WinogradConv2DFmr) -> [Matrix; 3] {
    match algorithm {
        WinogradConv2DFmr::F2_3 => [
            Matrix(&[&[-2, 0, 0], &[1, -1, 1], &[1, 1, 1], &[0, 0, 2]], 2),
            Matrix(&[&[-1, 0, 1, 0], &[0, -1, 1, 0], &[0, 1, 1, 0], &[0, -1, 0, 1]], 1),
            Matrix(&[&[1, 1, 1, 0], &[0, -1, 1, 1]], 1),
        ],
        WinogradConv2DFmr::F4_3 => [
            Matrix(&[&[12, 0, 0], &[-4, 4, -4], &[-4, -4, -4], &[1, -2, 4], &[1, 2, 4], &[0, 0, 12]], 12),
            Matrix(&[
                &[4, 0, -5, 0, 1, 0], &[0, 4, -4, -1, 1, 0], &[0, -4, -4, 1, 1, 0],
                &[0, 4, -2, -4, 2, 0], &[0, -4, -2, 4, 2, 0], &[0, 4, 0, -5, 0, 1],
            ], 16),
            Matrix(&[&[4, 8, 8, 4, 4, 0], &[0, -8, 8, -8, 8, 0], &[0, 8, 8, 16, 16, 0], &[0, -8, 8, -32, 32, 16]], 1),
        ],
        WinogradConv2DFmr::F2_5 => [
            Matrix(&[
                &[60, 0, 0, 0, 0], &[10, -10, 10, -10, 10], &[-10, -10, -10, -10, -10],
                &[-16, 8, -4, 2, -1], &[1, 2, 4, 8, 16], &[0, 0, 0, 0, 60],
            ], 60),
            Matrix(&[
                &[2, 3, -4, -3, 2, 0], &[0, 2, 1, -5, 2, 0], &[0, -2, -5, -1, 2, 0],
                &[0, 4, -2, -4, 2, 0], &[0, -2, -4, 2, 4, 0], &[0, 2, 3, -4, -3, 2],
            ], 16),
            Matrix(&[&[8, 16, 16, 32, 16, 0], &[0, -16, 16, -16, 32, 8]], 1),
        ],
    }
}

/// One step, with its matrix for the height and for the width.
struct Transform {
    kind: FloatKind,
    sides: [Matrix; 2],
}

impl Transform {
    /// A direction in which the `tile` has one element is left alone.
    fn new(op: Op, ir: &Ir, matrix: Matrix, tile: [i64; 2]) -> Result<Self> {
        let kind = op.result(ir, 0).ty(ir).element_or_self(ir).float_kind(ir);
        Ok(Self {
            kind: kind.ok_or_else(|| Error::unsupported("has a meaning only for floats"))?,
            sides: tile.map(|size| if size == 1 { Matrix(&[&[1]], 1) } else { matrix }),
        })
    }

    /// `start` plus the element at `place` of the transformed tile, whose source `read` gives.
    fn element<'a>(
        &self,
        start: Option<&Datum>,
        place: [i64; 2],
        read: impl Fn(i64, i64) -> Result<&'a Datum>,
    ) -> Result<Datum> {
        let number = |whole: i8| FloatValue::new(self.kind, whole.into());
        let weights = |side: usize| {
            let Matrix(rows, divisor) = self.sides[side];
            (0..).zip(rows[place[side] as usize].iter().map(move |&n| number(n) / number(divisor)))
        };
        let mut total = match start {
            Some(poison @ Datum::Poison(_)) => return Ok(poison.clone()),
            start => start.map_or(Ok(number(0)), Datum::as_float)?,
        };
        for (column, right) in weights(1) {
            let mut partial = number(0);
            for (row, left) in weights(0) {
                match read(row, column)? {
                    poison @ Datum::Poison(_) => return Ok(poison.clone()),
                    source => partial = partial + left * source.as_float()?,
                }
            }
            total = total + partial * right;
        }
        Ok(total.into())
    }
}

fn sizes<const RANK: usize>(tensor: &Elements) -> [i64; RANK] {
    tensor.shape().try_into().expect("the op constrains the rank")
}

fn check_shape(tensor: &Elements, expected: &[i64]) -> Result {
    let found = tensor.shape();
    ensure!(found == expected, "has an operand of the shape {found:?}, and needs {expected:?}");
    Ok(())
}

impl Evaluate for WinogradFilterTransformOp {
    fn evaluate(self, ir: &Ir, operands: &[Datum]) -> Evaluated {
        let (filter, output) = (operands[0].as_elements()?, operands[1].as_elements()?);
        let ([filters, height, width, channels], tiles) = (sizes(filter), Tiles::of(self.fmr(ir)));
        let shape = [tiles.along(height).input, tiles.along(width).input, channels, filters];
        check_shape(output, &shape)?;
        let transform = Transform::new(*self, ir, matrices(self.fmr(ir))[0], [height, width])?;
        let prepared = Elements::from_fn(&shape, |to| {
            transform.element(None, [to[0], to[1]], |y, x| filter.get(&[to[3], y, x, to[2]]))
        });
        Datum::from(prepared?).into()
    }
}

impl Evaluate for WinogradInputTransformOp {
    fn evaluate(self, ir: &Ir, operands: &[Datum]) -> Evaluated {
        let (input, output) = (operands[0].as_elements()?, operands[1].as_elements()?);
        let ([batch, height, width, channels], [tile_height, tile_width, _, _, _, _]) =
            (sizes(input), sizes(output));
        let tile = [tile_height, tile_width];
        let [down, across] = tile.map(|size| Tiles::of(self.fmr(ir)).along(size));
        let (rows, columns) = (down.count_in(height), across.count_in(width));
        check_shape(output, &[down.input, across.input, rows, columns, batch, channels])?;
        let transform = Transform::new(*self, ir, matrices(self.fmr(ir))[1], tile)?;
        let prepared = Elements::from_fn(output.shape(), |to| {
            let (top, left) = (to[2] * down.output, to[3] * across.output);
            transform
                .element(None, [to[0], to[1]], |y, x| input.get(&[to[4], top + y, left + x, to[5]]))
        });
        Datum::from(prepared?).into()
    }
}

/// As a convolution does, it adds to its output.
impl Evaluate for WinogradOutputTransformOp {
    fn evaluate(self, ir: &Ir, operands: &[Datum]) -> Evaluated {
        let (value, mut output) = (operands[0].as_elements()?, operands[1].as_elements()?.clone());
        let [tile_height, tile_width, rows, columns, batch, filters] = sizes(value);
        let tile = [tile_height, tile_width];
        let [down, across] = tile.map(|size| Tiles::of(self.fmr(ir)).along(size));
        check_shape(value, &[down.input, across.input, rows, columns, batch, filters])?;
        let (height, width) =
            (rows.saturating_mul(down.output), columns.saturating_mul(across.output));
        let shape = [batch, height, width, filters];
        check_shape(&output, &shape)?;
        let transform = Transform::new(*self, ir, matrices(self.fmr(ir))[2], tile)?;
        for_each_index(&shape, |to| {
            let (row, column) = (to[1] / down.output, to[2] / across.output);
            let place = [to[1] % down.output, to[2] % across.output];
            let read = |y, x| value.get(&[y, x, row, column, to[0], to[3]]);
            output.set(to, transform.element(Some(output.get(to)?), place, read)?)
        })?;
        Datum::from(output).into()
    }
}
