//! Simplifies `linalg.pack` and `linalg.unpack`.

use std::iter::zip;

use crate::linalg::*;
use crate::shared::rewrite::*;
use crate::shared::shaped::*;
use crate::tensor::canonicalize::follow_destinations;
use crate::tensor::{self, ExtractSliceOp, Slice};

pub(super) fn add_patterns(patterns: &mut Patterns<'_>) {
    let both = [PackOp::INFO, UnPackOp::INFO];
    add_for_each(patterns, &both, undo);
    add_for_each(patterns, &both, move_splat);
    patterns.add(drop_padding).add(unpack_into_init).add(unpack_less);
    add_for_each(patterns, &both, absorb_casts);
    add_for_each(patterns, &both, share_static_sizes);
}

fn tiling_of(op: Op, ir: &Ir) -> Tiling<'_> {
    op.cast::<PackOp>(ir).map_or_else(|| UnPackOp::wrap(op).tiling(ir), |pack| pack.tiling(ir))
}

fn padding_of(op: Op, ir: &Ir) -> Option<Value> {
    op.cast::<PackOp>(ir)?.padding_value(ir)
}

/// The indices of the operands that are the whole tensor and the packed one.
fn sides(op: Op, ir: &Ir) -> [usize; 2] {
    if op.is::<PackOp>(ir) { [0, 1] } else { [1, 0] }
}

impl Tiling<'_> {
    fn tiles(self) -> Vec<Mixed> {
        Mixed::join(self.static_sizes, self.dynamic_sizes)
    }

    /// For each outer dimension of the packed tensor, that of the whole one.
    fn outer_dimensions(self, rank: usize) -> Vec<usize> {
        (0..rank)
            .map(|outer| self.outer_order.get(outer).map_or(outer, |&whole| whole as usize))
            .collect()
    }

    /// Whether tiles of known sizes fill a tensor of this shape without a rest.
    fn divides(self, shape: &[i64], ir: &Ir) -> bool {
        zip(self.tiled, self.tiles()).all(|(&dimension, tile)| {
            let size = shape[dimension as usize];
            size != DYNAMIC
                && constant_entry(tile, ir).and_then(|tile| size.checked_rem(tile)) == Some(0)
        })
    }
}

/// Each undoes the other if they have the same tiles, and no padding is lost or made up.
fn undo(op: Op, ir: &mut Builder<'_>) -> Rewrite {
    let opposite = if op.is::<PackOp>(ir) { UnPackOp::INFO } else { PackOp::INFO };
    let first = op
        .operand(ir, 0)
        .defining_op(ir)
        .filter(|first| first.info(ir) == opposite)
        .ok_or(NoMatch)?;
    let (source, own, other) = (first.operand(ir, 0), tiling_of(op, ir), tiling_of(first, ir));
    let rank = sizes_of(op.operand(ir, sides(op, ir)[0]), ir).len();
    require(
        source.ty(ir) == result_type(op, ir)
            && padding_of(op, ir).or(padding_of(first, ir)).is_none(),
    )?;
    require(
        own.tiled == other.tiled && own.outer_dimensions(rank) == other.outer_dimensions(rank),
    )?;
    require(are_all_equal(&own.tiles(), &other.tiles(), ir))?;
    replace(ir, op, &[source])
}

fn move_splat(op: Op, ir: &mut Builder<'_>) -> Rewrite {
    let element = op.operand(ir, 0).constant(ir).and_then(|constant| splat_of(constant, ir));
    require(padding_of(op, ir).is_none_or(|padding| padding.constant(ir) == element))?;
    rearrange_splat(op, ir)
}

fn drop_padding(op: PackOp, ir: &mut Builder<'_>) -> Rewrite {
    require(
        op.padding_value(ir).is_some() && op.tiling(ir).divides(&sizes_of(op.source(ir), ir), ir),
    )?;
    op.set_padding_value(ir, None);
    require_valid(op, ir)
}

/// The destination is overwritten, so it need not be computed.
fn unpack_into_init(op: UnPackOp, ir: &mut Builder<'_>) -> Rewrite {
    let init = tensor::canonicalize::tied_destination(op.dest(ir), ir).ok_or(NoMatch)?;
    op.set_dest(ir, init);
    Ok(())
}

/// A slice that only cuts into the last tiles is more padding to drop.
fn unpack_less(op: UnPackOp, ir: &mut Builder<'_>) -> Rewrite {
    let extract: ExtractSliceOp =
        op.result(ir).single_use(ir).and_then(|used| used.op.cast(ir)).ok_or(NoMatch)?;
    let (slice, ty) = (Slice::of(ir, extract).ok_or(NoMatch)?, result_type(extract, ir));
    let (shape, tiling) = (sizes_of(extract.result(ir), ir), op.tiling(ir));
    require(
        slice.is_from_origin(ir)
            && shape.len() == slice.sizes.len()
            && extract.operands(ir).len() == 1,
    )?;
    require(
        tiling.dynamic_sizes.is_empty()
            && tiling.packed_shape(&shape) == Some(sizes_of(op.source(ir), ir)),
    )?;
    let dest = ExtractSliceOp::build_slice(ir, ty, op.dest(ir), &slice).value(ir)?;
    let result = op.result(ir);
    op.set_dest(ir, dest);
    ir.set_type(result, ty);
    require_valid(op, ir)?;
    replace(ir, extract, &[result])
}

/// A tile whose size the packed tensor then knows gets that size.
fn absorb_casts(op: Op, ir: &mut Builder<'_>) -> Rewrite {
    if let Some(packed) = Tensors::uncast(op.operand(ir, sides(op, ir)[1]), ir) {
        let mut tiles = tiling_of(op, ir).tiles();
        for (tile, size) in zip(tiles.iter_mut().rev(), sizes_of(packed, ir).into_iter().rev()) {
            *tile = if size == DYNAMIC { *tile } else { Mixed::Static(size) };
        }
        let group = op.info(ir).operands.len() - 1;
        set_mixed(ir, op, group, "static_inner_tiles", &tiles);
    }
    tensor::canonicalize::absorb_tensor_casts(op, ir)
}

/// A dimension that is not cut has one size on both sides.
fn share_static_sizes(op: Op, ir: &mut Builder<'_>) -> Rewrite {
    let (sides, tiling) = (sides(op, ir), tiling_of(op, ir));
    let old = sides.map(|index| sizes_of(op.operand(ir, index), ir));
    let [mut whole, mut packed] = old.clone();
    for (outer, dimension) in tiling.outer_dimensions(whole.len()).into_iter().enumerate() {
        if !tiling.tiled.contains(&(dimension as i64)) {
            let known = if whole[dimension] == DYNAMIC { packed[outer] } else { whole[dimension] };
            (whole[dimension], packed[outer]) = (known, known);
        }
    }
    let new = [whole, packed];
    require(new != old)?;
    for (index, shape) in zip(sides, new) {
        Tensors::cast_operand(ir, op, index, op.operand(ir, index).ty(ir).with_shape(ir, &shape))?;
    }
    follow_destinations(ir, op)
}
