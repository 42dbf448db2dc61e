//! The ops that stand for several nests of loops: `softmax`, and the steps of a Winograd convolution.

use ods_runtime::{Effect, EffectKind, EffectList, prelude::*, shape};

use super::operands::{is_buffer, shape_of};
use super::{
    SoftmaxOp, WinogradConv2DFmr, WinogradFilterTransformOp, WinogradInputTransformOp,
    WinogradOutputTransformOp,
};

impl Verify for SoftmaxOp {
    fn verify(self, ir: &Ir) -> Result {
        let input = self.input(ir).ty(ir).shape(ir).unwrap_or_default();
        ensure!(
            shape::compatible(input, shape_of(ir, self.output(ir))),
            "incompatible output shape"
        );
        ensure!(
            usize::try_from(self.dimension(ir)).is_ok_and(|dimension| dimension < input.len()),
            "incorrect dimension specified"
        );
        Ok(())
    }
}

pub(super) fn softmax_effects(op: Op, ir: &Ir) -> EffectList {
    let op = SoftmaxOp::wrap(op);
    let accesses = [
        (EffectKind::Read, op.input(ir)),
        (EffectKind::Read, op.output(ir)),
        (EffectKind::Write, op.output(ir)),
    ];
    accesses
        .into_iter()
        .filter(|&(_, operand)| is_buffer(ir, operand))
        .map(|(kind, buffer)| Effect::on(kind, buffer))
        .collect()
}

/// The sizes, in one direction, of the parts of a Winograd convolution.
#[derive(Clone, Copy)]
pub(super) struct Tiles {
    pub output: i64,
    pub filter: i64,
    pub input: i64,
}

impl Tiles {
    pub fn of(algorithm: WinogradConv2DFmr) -> Self {
        let (output, filter) = match algorithm {
            WinogradConv2DFmr::F2_3 => (2, 3),
            WinogradConv2DFmr::F4_3 => (4, 3),
            WinogradConv2DFmr::F2_5 => (2, 5),
        };
        Self { output, filter, input: output + filter - 1 }
    }

    /// The sizes in a direction in which a tile or the filter has `size`. One of 1 is left alone.
    pub fn along(self, size: i64) -> Self {
        if size == 1 { Self { output: 1, filter: 1, input: 1 } } else { self }
    }

    /// How many tiles an input of `size` has.
    pub fn count_in(self, size: i64) -> i64 {
        (size - (self.filter - 1)) / self.output
    }
}

/// The sizes of an operand whose rank is constrained.
fn sizes<const RANK: usize>(ir: &Ir, operand: Value) -> [i64; RANK] {
    shape_of(ir, operand).try_into().unwrap_or([DYNAMIC; RANK])
}

fn verify_output(ir: &Ir, output: Value, expected: &[i64]) -> Result {
    ensure!(shape::compatible(shape_of(ir, output), expected), "the output shape is not expected");
    Ok(())
}

impl Verify for WinogradFilterTransformOp {
    fn verify(self, ir: &Ir) -> Result {
        let ([filters, height, width, channels], tiles) =
            (sizes(ir, self.filter(ir)), Tiles::of(self.fmr(ir)));
        for (noun, size) in [("height", height), ("width", width)] {
            ensure!(
                size == tiles.along(size).filter,
                "expect filter {noun} either equals to r or 1"
            );
        }
        ensure!([height, width] != [1, 1], "expect either filter height or width equals to r");
        verify_output(
            ir,
            self.output(ir),
            &[tiles.along(height).input, tiles.along(width).input, channels, filters],
        )
    }
}

impl Verify for WinogradInputTransformOp {
    fn verify(self, ir: &Ir) -> Result {
        let ([batch, height, width, channels], tiles) =
            (sizes(ir, self.input(ir)), Tiles::of(self.fmr(ir)));
        let [tile_height, tile_width, _, _, _, _] = sizes(ir, self.output(ir));
        let cut = |size: i64, tile: i64| match (size, tiles.along(tile)) {
            (DYNAMIC, _) => (tiles.input, DYNAMIC),
            (_, tiles) => (tiles.input, tiles.count_in(size)),
        };
        let ((tile_height, rows), (tile_width, columns)) =
            (cut(height, tile_height), cut(width, tile_width));
        verify_output(
            ir,
            self.output(ir),
            &[tile_height, tile_width, rows, columns, batch, channels],
        )
    }
}

impl Verify for WinogradOutputTransformOp {
    fn verify(self, ir: &Ir) -> Result {
        let [tile_height, tile_width, rows, columns, batch, filters] = sizes(ir, self.value(ir));
        let join = |noun: &str, tile: i64, count: i64| {
            if tile == DYNAMIC || count == DYNAMIC {
                return Ok(DYNAMIC);
            }
            let tiles = Tiles::of(self.fmr(ir)).along(tile);
            ensure!(tile == tiles.input, "expect input {noun} equals to input tile size");
            Ok(count.saturating_mul(tiles.output))
        };
        let (height, width) =
            (join("height", tile_height, rows)?, join("width", tile_width, columns)?);
        verify_output(ir, self.output(ir), &[batch, height, width, filters])
    }
}
