//! The loops and rules of `map`, `reduce`, `transpose` and `broadcast`.

use ods_runtime::affine::AffineMap;
use ods_runtime::{prelude::*, shape};

use super::operands::{element_type, shape_of};
use super::{BroadcastOp, LoopNest, MapOp, ReduceOp, TransposeOp};

/// The dimensions below `rank` that are not `listed`.
fn others(rank: usize, listed: &[i64]) -> Vec<usize> {
    let mut is_listed = vec![false; rank];
    for &dimension in listed {
        if let Some(flag) =
            usize::try_from(dimension).ok().and_then(|dimension| is_listed.get_mut(dimension))
        {
            *flag = true;
        }
    }
    (0..rank).filter(|&dimension| !is_listed[dimension]).collect()
}

/// The identity map of `rank` dimensions without the results that `listed` has.
fn dropping(ctx: &Context, rank: usize, listed: Attr) -> AffineMap {
    AffineMap::projection(ctx, rank, others(rank, listed.as_i64s(ctx).unwrap_or_default()))
}

pub(super) fn map_nest(op: MapOp, ir: &Ir) -> &LoopNest {
    LoopNest::pointwise(ir, op.operands(ir), false)
}

impl Verify for MapOp {
    fn verify(self, ir: &Ir) -> Result {
        let (operands, elements) = (self.operands(ir).len(), self.mapper(ir).arguments(ir));
        ensure!(
            operands == elements.len(),
            "expects number of operands to match the arity of mapper, but got: {operands} and {}",
            elements.len()
        );
        for (&input, found) in self.inputs(ir).iter().zip(ir.types_of(elements)) {
            let expected = element_type(ir, input);
            ensure!(
                expected == found,
                "expected element type of input '{}' to match bbArg type '{}'",
                expected.display(ir),
                found.display(ir)
            );
            let (input, init) = (shape_of(ir, input), shape_of(ir, self.init(ir)));
            ensure!(
                input == init,
                "expected shape of input ({}) to match shape of output ({})",
                shape::listed(input),
                shape::listed(init)
            );
        }
        Ok(())
    }
}

pub(super) fn reduce_nest(op: ReduceOp, ir: &Ir) -> &LoopNest {
    let rank = op.inputs(ir).first().map_or(0, |&input| shape_of(ir, input).len());
    ir.memoize(
        (op.inputs(ir).len(), rank, op.dimensions_attr(ir)),
        |ctx, &(count, rank, reduced)| {
            let maps = [AffineMap::identity(ctx, rank), dropping(ctx, rank, reduced)];
            LoopNest::reducing(
                ctx,
                maps.into_iter().flat_map(|map| std::iter::repeat_n(map, count)).collect(),
            )
        },
    )
}

/// The shape that all `values` have.
fn common_shape<'a>(ir: &'a Ir, noun: &str, values: &[Value]) -> Result<&'a [i64]> {
    let Some(&first) = values.first() else { bail!("expects at least one {noun}") };
    let first = shape_of(ir, first);
    match values.iter().position(|&value| !shape::compatible(shape_of(ir, value), first)) {
        Some(index) => bail!(
            "expects all {noun}s to have the same shapes. Shape at {noun}-index {index} is not equal to the shape at {noun}-index 0."
        ),
        None => Ok(first),
    }
}

impl Verify for ReduceOp {
    fn verify(self, ir: &Ir) -> Result {
        let (input, init) = (
            common_shape(ir, "input", self.inputs(ir))?,
            common_shape(ir, "output", self.inits(ir))?,
        );
        let (rank, reduced) = (input.len(), self.dimensions(ir));
        let kept: Vec<i64> =
            others(rank, reduced).into_iter().map(|dimension| input[dimension]).collect();
        ensure!(
            kept.len() + reduced.len() == rank,
            "dimensions for reduction should be in the range [0, {}].",
            rank as i64 - 1
        );
        ensure!(
            kept.len() == init.len(),
            "number of dimensions after reduction {} doesn't match the init rank {}",
            kept.len(),
            init.len()
        );
        ensure!(
            kept == init,
            "init dimensions [{}] doesn't match input dimensions after reduction [{}]",
            shape::listed(init),
            shape::listed(&kept)
        );
        let (operands, elements) = (self.operands(ir), self.combiner(ir).arguments(ir));
        ensure!(
            operands.len() == elements.len(),
            "mismatching number of operands and block arguments"
        );
        for (index, (&operand, found)) in operands.iter().zip(ir.types_of(elements)).enumerate() {
            let (expected, noun) = (
                element_type(ir, operand),
                if index < operands.len() / 2 { "input" } else { "output" },
            );
            ensure!(
                expected == found,
                "{noun} element type '{}' does not match corresponding block argument type '{}'",
                expected.display(ir),
                found.display(ir)
            );
        }
        Ok(())
    }
}

pub(super) fn transpose_nest(op: TransposeOp, ir: &Ir) -> &LoopNest {
    ir.memoize(op.permutation_attr(ir), |ctx, permutation| {
        let permutation = permutation.as_i64s(ctx).unwrap_or_default();
        let init = AffineMap::identity(ctx, permutation.len());
        let input = shape::invert_permutation(permutation)
            .and_then(|inverse| AffineMap::permutation(ctx, &inverse));
        LoopNest::parallel(ctx, vec![input.unwrap_or(init), init], permutation.len())
    })
}

impl Verify for TransposeOp {
    fn verify(self, ir: &Ir) -> Result {
        let (input, init, permutation) =
            (shape_of(ir, self.input(ir)), shape_of(ir, self.init(ir)), self.permutation(ir));
        let rank = input.len();
        ensure!(shape::is_permutation(permutation), "permutation is not valid");
        ensure!(rank == init.len(), "input rank {rank} does not match init rank {}", init.len());
        ensure!(
            rank == permutation.len(),
            "size of permutation {} does not match the argument rank {rank}",
            permutation.len()
        );
        for (index, (&found, &source)) in init.iter().zip(permutation).enumerate() {
            let expected = input[source as usize];
            ensure!(
                found == expected,
                "dim(result, {index}) = {found} doesn't match dim(input, permutation[{index}]) = {expected}"
            );
        }
        Ok(())
    }
}

pub(super) fn broadcast_nest(op: BroadcastOp, ir: &Ir) -> &LoopNest {
    ir.memoize((shape_of(ir, op.init(ir)).len(), op.dimensions_attr(ir)), |ctx, &(rank, added)| {
        LoopNest::parallel(
            ctx,
            vec![dropping(ctx, rank, added), AffineMap::identity(ctx, rank)],
            rank,
        )
    })
}

impl Verify for BroadcastOp {
    fn verify(self, ir: &Ir) -> Result {
        let (input, init, added) =
            (shape_of(ir, self.input(ir)), shape_of(ir, self.init(ir)), self.dimensions(ir));
        let rank = init.len();
        ensure!(
            input.len() + added.len() == rank,
            "input rank plus added dimensions does not match init rank. input rank: {}, dimensions size: {}, init rank: {rank}",
            input.len(),
            added.len()
        );
        for (index, dimension) in added.iter().enumerate() {
            ensure!(
                (0..rank as i64).contains(dimension),
                "dimension {index} is out of range. expected range: [0, {}], got: {dimension}",
                rank - 1
            );
        }
        let kept = others(rank, added);
        ensure!(kept.len() == input.len(), "dimensions should not contain duplicates");
        for (from, (&size, to)) in input.iter().zip(kept).enumerate() {
            ensure!(
                size == init[to],
                "input dim {from} should match init dim {to}. input: {size}, init: {}",
                init[to]
            );
        }
        Ok(())
    }
}
