//! `pack` and `unpack`, which go between a tensor and the same tensor cut into tiles.

use ods_runtime::interfaces::{Mixed, verify_mixed};
use ods_runtime::{RankedTensorType, prelude::*, shape};

use super::operands::{element_type, shape_of};
use super::{PackOp, UnPackOp};
use crate::shared::constant_entry;

/// How a tensor is cut into tiles.
#[derive(Clone, Copy, Debug)]
pub struct Tiling<'a> {
    /// The order of the dimensions that count tiles; empty if it is unchanged.
    pub outer_order: &'a [i64],
    /// The dimensions that are cut, in the order in which they become the innermost ones.
    pub tiled: &'a [i64],
    /// The size of a tile in each of them, or [`DYNAMIC`] for the next of `dynamic_sizes`.
    pub static_sizes: &'a [i64],
    /// The sizes that are operands.
    pub dynamic_sizes: &'a [Value],
}

impl PackOp {
    /// How the source is cut.
    pub fn tiling(self, ir: &Ir) -> Tiling<'_> {
        Tiling::of(*self, ir, self.inner_tiles(ir))
    }
}

impl UnPackOp {
    /// How the result was cut.
    pub fn tiling(self, ir: &Ir) -> Tiling<'_> {
        Tiling::of(*self, ir, self.inner_tiles(ir))
    }
}

impl<'a> Tiling<'a> {
    fn of(op: Op, ir: &'a Ir, dynamic_sizes: &'a [Value]) -> Self {
        let list = |name| op.attr(ir, name).and_then(|list| list.as_i64s(ir)).unwrap_or_default();
        Self {
            outer_order: list("outer_dims_perm"),
            tiled: list("inner_dims_pos"),
            static_sizes: list("static_inner_tiles"),
            dynamic_sizes,
        }
    }

    /// The shape of a tensor of shape `whole` once it is cut; `None` if the tiling does not fit it.
    pub fn packed_shape(self, whole: &[i64]) -> Option<Vec<i64>> {
        let mut counts = whole.to_vec();
        for (&dimension, &tile) in self.tiled.iter().zip(self.static_sizes) {
            let count = counts.get_mut(usize::try_from(dimension).ok()?)?;
            *count = match (*count, tile) {
                (DYNAMIC, _) | (_, DYNAMIC) => DYNAMIC,
                (size, 1..) => size / tile + i64::from(size % tile != 0),
                _ => return None,
            };
        }
        if !self.outer_order.is_empty() {
            counts = shape::permute(&counts, self.outer_order)?;
        }
        counts.extend(self.static_sizes);
        Some(counts)
    }

    /// The size of a tile in each dimension that is cut, where it is a constant.
    fn constant_sizes(self, ir: &Ir) -> Vec<Option<i64>> {
        let sizes = Mixed::join(self.static_sizes, self.dynamic_sizes);
        sizes.into_iter().map(|size| constant_entry(size, ir)).collect()
    }

    /// Whether all is known that decides if the tiles fit.
    fn is_static(self, ir: &Ir, packed: Value) -> bool {
        let mut tile = shape_of(ir, packed).iter().rev().take(self.tiled.len());
        tile.all(|&size| size != DYNAMIC) && self.constant_sizes(ir).iter().all(Option::is_some)
    }

    fn verify(self, ir: &Ir, whole: Value, packed: Value) -> Result {
        let (rank, tiles, found) =
            (shape_of(ir, whole).len(), self.static_sizes.len(), shape_of(ir, packed));
        verify_mixed("tile", tiles, self.static_sizes, self.dynamic_sizes)?;
        ensure!(!self.constant_sizes(ir).contains(&Some(0)), "invalid zero tile factor");
        ensure!(are_distinct_dimensions(self.tiled, rank), "invalid inner_dims_pos vector");
        ensure!(are_distinct_dimensions(self.outer_order, rank), "invalid outer_dims_perm vector");
        ensure!(
            [0, rank].contains(&self.outer_order.len()),
            "outer_dims_perm must be a permutation or empty"
        );
        ensure!(
            tiles <= rank,
            "tiling factors must be less than or equal to the input rank for pack or output rank for unpack"
        );
        ensure!(
            tiles == self.tiled.len(),
            "tiling factors must equal the number of dimensions to tile"
        );
        ensure!(
            found.len() == rank + tiles,
            "packed rank != (unpacked rank + num tiling factors), got {} != {}",
            found.len(),
            rank + tiles
        );
        ensure!(
            found[rank..] == *self.static_sizes,
            "mismatch in inner tile sizes specified and shaped of tiled dimension in the packed type"
        );
        let expected = self.packed_shape(shape_of(ir, whole)).expect("the tiling was checked");
        ensure!(
            shape::compatible(&expected, found),
            "expected '{}' for the packed domain value, got '{}'",
            RankedTensorType::new(ir, &expected, element_type(ir, whole)).display(ir),
            packed.ty(ir).display(ir)
        );
        Ok(())
    }

    /// Whether some tile is known to stick out of a tensor of shape `whole`. The tiling is valid.
    fn needs_padding(self, ir: &Ir, whole: &[i64], packed: &[i64]) -> bool {
        self.tiled.iter().zip(self.constant_sizes(ir)).any(|(&dimension, tile)| {
            let outer = self.outer_order.iter().position(|&moved| moved == dimension);
            // Tiles of an unknown size are equal only if their count divides the whole.
            let divisor = tile.unwrap_or(packed[outer.unwrap_or(dimension as usize)]);
            let size = whole[dimension as usize];
            size != DYNAMIC && divisor != DYNAMIC && size.checked_rem(divisor).unwrap_or(size) != 0
        })
    }
}

fn are_distinct_dimensions(dimensions: &[i64], rank: usize) -> bool {
    let mut is_free = vec![true; rank];
    dimensions.iter().all(|&dimension| {
        usize::try_from(dimension)
            .ok()
            .and_then(|dimension| is_free.get_mut(dimension))
            .is_some_and(std::mem::take)
    })
}

impl Verify for PackOp {
    fn verify(self, ir: &Ir) -> Result {
        let (tiling, source, dest) = (self.tiling(ir), self.source(ir), self.dest(ir));
        tiling.verify(ir, source, dest)?;
        match self.padding_value(ir) {
            Some(padding) => ensure!(
                padding.ty(ir) == element_type(ir, source),
                "expected padding_value has '{}' but got: '{}'",
                element_type(ir, source).display(ir),
                padding.ty(ir).display(ir)
            ),
            None => ensure!(
                !tiling.needs_padding(ir, shape_of(ir, source), shape_of(ir, dest)),
                "invalid tile factor or output size provided. Only full tiles are supported when padding_value is not set"
            ),
        }
        Ok(())
    }
}

impl Verify for UnPackOp {
    fn verify(self, ir: &Ir) -> Result {
        self.tiling(ir).verify(ir, self.dest(ir), self.source(ir))
    }
}

pub(super) fn is_pack_safe(op: Op, ir: &Ir) -> bool {
    let op = PackOp::wrap(op);
    op.padding_value(ir).is_some() || op.tiling(ir).is_static(ir, op.dest(ir))
}

pub(super) fn is_unpack_safe(op: Op, ir: &Ir) -> bool {
    let op = UnPackOp::wrap(op);
    op.tiling(ir).is_static(ir, op.source(ir))
}
