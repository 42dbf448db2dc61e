//! Affine maps that only pick, reorder and broadcast dimensions.
//!
//! A result that is the number 0 stands for a broadcast.

use smallvec::{SmallVec, smallvec};

use super::{AffineExpr, AffineMap};
use crate::Context;

impl AffineMap {
    /// The map from `dims` dimensions to those at `positions`.
    pub fn projection(
        ctx: &Context,
        dims: usize,
        positions: impl IntoIterator<Item = usize>,
    ) -> Self {
        let results: SmallVec<[_; 8]> =
            positions.into_iter().map(|position| AffineExpr::dim(ctx, position)).collect();
        Self::new(ctx, dims, 0, &results)
    }

    /// `(d0, d1, ..) -> (d0, d1, ..)`
    pub fn identity(ctx: &Context, dims: usize) -> Self {
        Self::projection(ctx, dims, 0..dims)
    }

    /// The map from `dims` dimensions to the last `results` of them.
    pub fn minor_identity(ctx: &Context, dims: usize, results: usize) -> Self {
        Self::projection(ctx, dims, dims.saturating_sub(results)..dims)
    }

    /// The map whose results are the dimensions at `positions`, if those are a permutation.
    pub fn permutation(ctx: &Context, positions: &[i64]) -> Option<Self> {
        crate::shape::is_permutation(positions).then(|| {
            Self::projection(
                ctx,
                positions.len(),
                positions.iter().map(|&position| position as usize),
            )
        })
    }

    /// Whether the results are the dimensions in order. Symbols may be declared.
    pub fn is_identity(self, ctx: &Context) -> bool {
        self.results(ctx)
            .iter()
            .map(|result| result.as_dim(ctx))
            .eq((0..self.dim_count(ctx)).map(Some))
    }

    /// Whether there are no symbols, and the results are the last dimensions in order.
    pub fn is_minor_identity(self, ctx: &Context) -> bool {
        self.symbol_count(ctx) == 0
            && self.minor_identity_broadcasts(ctx).is_some_and(|broadcasts| broadcasts.is_empty())
    }

    /// The positions of the broadcasts, if the map is a minor identity apart from them.
    pub fn minor_identity_broadcasts(self, ctx: &Context) -> Option<Vec<usize>> {
        let first = self.dim_count(ctx).checked_sub(self.result_count(ctx))?;
        let mut results = self.results(ctx).iter().zip(first..);
        results
            .all(|(result, dim)| {
                result.as_dim(ctx) == Some(dim) || result.as_constant(ctx) == Some(0)
            })
            .then(|| self.broadcast_results(ctx))
    }

    /// The positions of the results that are the number 0.
    pub fn broadcast_results(self, ctx: &Context) -> Vec<usize> {
        let results = self.results(ctx).iter().enumerate();
        results
            .filter(|(_, result)| result.as_constant(ctx) == Some(0))
            .map(|(position, _)| position)
            .collect()
    }

    /// Whether there are no symbols, and the results are all dimensions in some order.
    pub fn is_permutation(self, ctx: &Context) -> bool {
        self.dim_count(ctx) == self.result_count(ctx) && self.is_projected_permutation(ctx)
    }

    /// Whether there are no symbols, and the results are distinct dimensions.
    pub fn is_projected_permutation(self, ctx: &Context) -> bool {
        self.is_projected_permutation_with_broadcasts(ctx)
            && self.results(ctx).iter().all(|result| result.as_dim(ctx).is_some())
    }

    /// Whether there are no symbols, no more results than dimensions, and each result is a dimension of
    /// its own or a broadcast.
    pub fn is_projected_permutation_with_broadcasts(self, ctx: &Context) -> bool {
        let mut unused: SmallVec<[bool; 16]> = smallvec![true; self.dim_count(ctx)];
        let is_allowed = |result: &AffineExpr| match result.as_dim(ctx) {
            Some(position) => unused.get_mut(position).is_some_and(std::mem::take),
            None => result.as_constant(ctx) == Some(0),
        };
        self.symbol_count(ctx) == 0
            && self.result_count(ctx) <= self.dim_count(ctx)
            && self.results(ctx).iter().all(is_allowed)
    }

    /// The position of the dimension that each result is, if all are dimensions.
    pub fn dim_positions(self, ctx: &Context) -> Option<Vec<usize>> {
        self.results(ctx).iter().map(|result| result.as_dim(ctx)).collect()
    }

    /// The position of the first result that is the dimension at `dim`.
    pub fn result_position(self, ctx: &Context, dim: usize) -> Option<usize> {
        self.results(ctx).iter().position(|result| result.as_dim(ctx) == Some(dim))
    }

    /// The map from the results back to the dimensions, if each dimension is some result by itself.
    pub fn inverse_permutation(self, ctx: &Context) -> Option<Self> {
        let positions = (0..self.dim_count(ctx)).map(|dim| self.result_position(ctx, dim));
        Some(Self::projection(ctx, self.result_count(ctx), positions.collect::<Option<Vec<_>>>()?))
    }

    /// For each result, the entry of `values` for its dimension, or the default for a broadcast.
    pub fn permute<T: Clone + Default>(self, ctx: &Context, values: &[T]) -> Option<Vec<T>> {
        let pick = |result: &AffineExpr| match result.as_dim(ctx) {
            Some(position) => values.get(position).cloned(),
            None => (result.as_constant(ctx) == Some(0)).then(T::default),
        };
        self.results(ctx).iter().map(pick).collect()
    }
}
