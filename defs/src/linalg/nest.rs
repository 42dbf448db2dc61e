//! The loops of a structured op, and how they index its operands.
//!
//! Nests are memoized in the context, so all ops that are alike share one.

use ods_runtime::affine::{AffineExpr, AffineMap};
use ods_runtime::{ArrayAttr, SmallVec, prelude::*};

use super::IteratorType;
use super::operands::shape_of;

/// The loops of a structured op, and an indexing map for each of its operands.
#[derive(Debug)]
pub struct LoopNest {
    maps: Vec<AffineMap>,
    maps_attr: Attr,
    iterator_types: Vec<IteratorType>,
    /// For each loop, the first operand and dimension that it alone indexes.
    extents: Vec<Option<(usize, usize)>>,
}

impl LoopNest {
    pub(super) fn new(
        ctx: &Context,
        maps: Vec<AffineMap>,
        iterator_types: Vec<IteratorType>,
    ) -> Self {
        let mut extents = vec![None; iterator_types.len()];
        for (operand, map) in maps.iter().enumerate() {
            for (dimension, result) in map.results(ctx).iter().enumerate() {
                if let Some(extent) =
                    result.as_dim(ctx).and_then(|position| extents.get_mut(position))
                {
                    extent.get_or_insert((operand, dimension));
                }
            }
        }
        let maps_attr = ArrayAttr::collect(ctx, maps.iter().copied()).into();
        Self { maps, maps_attr, iterator_types, extents }
    }

    /// A nest of `loops` parallel loops.
    pub(super) fn parallel(ctx: &Context, maps: Vec<AffineMap>, loops: usize) -> Self {
        Self::new(ctx, maps, vec![IteratorType::Parallel; loops])
    }

    /// A nest in which the loops that the last map leaves out are reductions.
    pub(super) fn reducing(ctx: &Context, maps: Vec<AffineMap>) -> Self {
        let is_kept = maps.last().map_or_else(Vec::new, |init| init.used_inputs(ctx));
        let kind = |is_kept| {
            if is_kept { IteratorType::Parallel } else { IteratorType::Reduction }
        };
        Self::new(ctx, maps, is_kept.into_iter().map(kind).collect())
    }

    /// One parallel loop for each dimension of the last operand. Every operand is indexed by all
    /// loops, unless `broadcasts` is set and it has no dimensions.
    pub(super) fn pointwise<'a>(ir: &'a Ir, operands: &[Value], broadcasts: bool) -> &'a Self {
        let rank = |&operand: &Value| shape_of(ir, operand).len();
        let loops = operands.last().map_or(0, rank);
        let is_scalar: SmallVec<[bool; 16]> =
            operands.iter().map(|operand| broadcasts && rank(operand) == 0).collect();
        ir.memoize((loops, is_scalar), |ctx, (loops, is_scalar)| {
            let map = |&is_scalar: &bool| {
                AffineMap::projection(ctx, *loops, 0..if is_scalar { 0 } else { *loops })
            };
            Self::parallel(ctx, is_scalar.iter().map(map).collect(), *loops)
        })
    }

    /// For each operand, the map from the loops' counters to the indices of an element.
    pub fn indexing_maps(&self) -> &[AffineMap] {
        &self.maps
    }

    /// The indexing maps as an array attribute.
    pub fn indexing_maps_attr(&self) -> Attr {
        self.maps_attr
    }

    /// The kind of each loop, outermost first.
    pub fn iterator_types(&self) -> &[IteratorType] {
        &self.iterator_types
    }

    /// Whether no loop is a reduction.
    pub fn is_parallel(&self) -> bool {
        !self.iterator_types.contains(&IteratorType::Reduction)
    }

    /// Checks that the maps fit the operands, and stay within their static sizes.
    pub(super) fn verify(&self, ir: &Ir, operands: &[Value]) -> Result {
        self.verify_count(operands)?;
        let shapes: SmallVec<[_; 4]> =
            operands.iter().map(|&operand| shape_of(ir, operand)).collect();
        let loops = self.iterator_types.len();
        for (index, (map, shape)) in self.maps.iter().zip(&shapes).enumerate() {
            ensure!(map.symbol_count(ir) == 0, "unexpected symbols in indexing_map #{index}");
            let (rank, results) = (shape.len(), map.results(ir).len());
            ensure!(
                rank == results,
                "expected operand #{index} rank ({rank}) to match the result rank of indexing_map ({results})"
            );
            ensure!(
                map.dim_count(ir) == loops,
                "expected indexing_map #{index} to have {loops} dim(s) to match the number of loops"
            );
        }
        let sizes = self
            .extents
            .iter()
            .map(|extent| extent.map(|(operand, dimension)| shapes[operand][dimension]));
        let Some(sizes) = sizes.collect::<Option<SmallVec<[i64; 8]>>>() else {
            bail!(
                "invalid indexing maps are non-invertible: ({})",
                bare(ir, AffineMap::concat(ir, &self.maps))
            );
        };
        if sizes.contains(&DYNAMIC) {
            return Ok(());
        }
        for (operand, (&map, shape)) in self.maps.iter().zip(shapes).enumerate() {
            verify_bounds(ir, operand, map, shape, &sizes)?;
        }
        Ok(())
    }

    /// Checks that there is one map for each operand.
    pub(super) fn verify_count(&self, operands: &[Value]) -> Result {
        let (maps, operands) = (self.maps.len(), operands.len());
        ensure!(
            maps == operands,
            "expected the number of indexing_map ({maps}) to be equal to the number of input/output operands ({operands})"
        );
        Ok(())
    }
}

/// The maps in an array attribute.
pub(super) fn maps_in(ctx: &Context, array: Attr) -> Vec<AffineMap> {
    array
        .as_array(ctx)
        .unwrap_or_default()
        .iter()
        .filter_map(|map| map.as_affine_map(ctx))
        .collect()
}

/// Checks the first and the last iteration of loops of these `sizes` against an operand's `shape`.
fn verify_bounds(
    ctx: &Context,
    operand: usize,
    map: AffineMap,
    shape: &[i64],
    sizes: &[i64],
) -> Result {
    for (dimension, (&index, &size)) in map.results(ctx).iter().zip(shape).enumerate() {
        if size == DYNAMIC || size == 0 {
            continue;
        }
        let Some((low, high)) = reach(ctx, index, sizes) else {
            bail!("cannot evaluate expression #{dimension} in {}", bare(ctx, map));
        };
        ensure!(
            low >= 0,
            "unexpected result less than 0 at expression #{dimension} in {}",
            bare(ctx, map)
        );
        let needed = high.saturating_add(1);
        let (fits, relation) = match index.as_dim(ctx) {
            Some(_) => (needed == size, ""),
            None => (needed <= size, "greater than or equal to "),
        };
        ensure!(
            fits,
            "inferred input/output operand #{operand} has shape's dimension #{dimension} to be {relation}{needed}, but found {size}"
        );
    }
    Ok(())
}

/// The values of `index` in the first and the last iteration, the lesser one first.
fn reach(ctx: &Context, index: AffineExpr, sizes: &[i64]) -> Option<(i64, i64)> {
    let at = |counter: fn(&i64) -> i64| {
        index.evaluate(ctx, &sizes.iter().map(counter).collect::<SmallVec<[i64; 16]>>(), &[])
    };
    let (first, last) = match index.as_dim(ctx) {
        Some(position) => (0, sizes[position] - 1),
        None => (at(|_| 0)?, at(|size| size - 1)?),
    };
    Some((first.min(last), first.max(last)))
}

fn bare(ctx: &Context, map: AffineMap) -> String {
    Printer::display(ctx, |printer| printer.affine_map(map))
}
