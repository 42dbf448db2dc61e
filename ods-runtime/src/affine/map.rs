//! Affine maps: building, evaluating and composing them.

use super::{AffineExpr, AffineExprKind};
use crate::view::{getters, wrapper};
use crate::{Attr, AttrKind, Context};

wrapper! {
    /// A list of expressions over some dimensions and symbols: `(d0, d1)[s0] -> (d0 + s0, d1)`.
    ///
    /// A map is stored as its attribute, and converts to it.
    AffineMap(Attr)
}

impl AffineMap {
    /// The map from `dims` dimensions and `symbols` symbols to `results`.
    pub fn new(ctx: &Context, dims: usize, symbols: usize, results: &[AffineExpr]) -> Self {
        Self(Attr::intern(ctx, AttrKind::AffineMap { dims, symbols, results: results.into() }))
    }

    /// The map to `results` with just as many dimensions and symbols as they need.
    pub fn infer(ctx: &Context, results: &[AffineExpr]) -> Self {
        let count = |position: fn(AffineExpr, &Context) -> Option<usize>| {
            let positions = results
                .iter()
                .flat_map(|result| result.nodes(ctx))
                .filter_map(|node| position(node, ctx));
            positions.max().map_or(0, |last| last + 1)
        };
        Self::new(ctx, count(AffineExpr::as_dim), count(AffineExpr::as_symbol), results)
    }

    /// `() -> (value)`
    pub fn constant(ctx: &Context, value: i64) -> Self {
        Self::new(ctx, 0, 0, &[AffineExpr::constant(ctx, value)])
    }

    /// `()[s0] -> (s0)`
    pub fn symbol_identity(ctx: &Context) -> Self {
        Self::new(ctx, 0, 1, &[AffineExpr::symbol(ctx, 0)])
    }

    /// The results of all maps, over shared dimensions and each map's own symbols in turn.
    pub fn concat(ctx: &Context, maps: &[Self]) -> Self {
        let (mut dims, mut symbols, mut results) = (0, 0, Vec::new());
        for map in maps {
            results
                .extend(map.results(ctx).iter().map(|result| result.shift_symbols(ctx, symbols)));
            dims = dims.max(map.dim_count(ctx));
            symbols += map.symbol_count(ctx);
        }
        Self::new(ctx, dims, symbols, &results)
    }

    getters! {
        /// The number of dimensions.
        dim_count -> usize { AttrKind::AffineMap { dims, .. } => *dims }
        /// The number of symbols.
        symbol_count -> usize { AttrKind::AffineMap { symbols, .. } => *symbols }
        /// The number of dimensions and symbols together.
        input_count -> usize { AttrKind::AffineMap { dims, symbols, .. } => dims + symbols }
        /// The number of results.
        result_count -> usize { AttrKind::AffineMap { results, .. } => results.len() }
        /// The expressions.
        results -> &[AffineExpr] { AttrKind::AffineMap { results, .. } => results }
    }

    /// Whether this is `() -> ()`.
    pub fn is_empty(self, ctx: &Context) -> bool {
        self.input_count(ctx) == 0 && self.results(ctx).is_empty()
    }

    /// Whether this is `()[s0] -> (s0)`.
    pub fn is_symbol_identity(self, ctx: &Context) -> bool {
        self == Self::symbol_identity(ctx)
    }

    /// The value of the only result, if there is one and it is a number.
    pub fn single_constant(self, ctx: &Context) -> Option<i64> {
        if let [result] = self.results(ctx) { result.as_constant(ctx) } else { None }
    }

    /// The values of the results, if all are numbers.
    pub fn constants(self, ctx: &Context) -> Option<Vec<i64>> {
        self.results(ctx).iter().map(|result| result.as_constant(ctx)).collect()
    }

    /// The results for the values of the dimensions followed by those of the symbols.
    pub fn evaluate(self, ctx: &Context, inputs: &[i64]) -> Option<Vec<i64>> {
        let (dims, symbols) = inputs.split_at_checked(self.dim_count(ctx))?;
        self.results(ctx).iter().map(|result| result.evaluate(ctx, dims, symbols)).collect()
    }

    /// The map with the same inputs and other results.
    pub fn with_results(self, ctx: &Context, results: &[AffineExpr]) -> Self {
        Self::new(ctx, self.dim_count(ctx), self.symbol_count(ctx), results)
    }

    /// The map with only the results whose position `keep` accepts.
    pub fn filter_results(self, ctx: &Context, mut keep: impl FnMut(usize) -> bool) -> Self {
        let kept = self.results(ctx).iter().enumerate().filter(|&(position, _)| keep(position));
        self.with_results(ctx, &kept.map(|(_, &result)| result).collect::<Vec<_>>())
    }

    /// The map with each result [simplified](AffineExpr::simplify).
    pub fn simplify(self, ctx: &Context) -> Self {
        self.with_results(ctx, &self.map_results(ctx, |result| result.simplify(ctx)))
    }

    /// The map that applies `inner` and then `self`, with the symbols of `self` before those of `inner`.
    ///
    /// Gives none unless `inner` has a result for each dimension of `self`.
    pub fn compose(self, ctx: &Context, inner: Self) -> Option<Self> {
        let symbols = self.symbol_count(ctx);
        let dims = inner.map_results(ctx, |result| result.shift_symbols(ctx, symbols));
        (dims.len() == self.dim_count(ctx)).then(|| {
            let results =
                self.map_results(ctx, |result| result.replace_dims_and_symbols(ctx, &dims, &[]));
            Self::new(ctx, inner.dim_count(ctx), symbols + inner.symbol_count(ctx), &results)
        })
    }

    /// For each dimension and then each symbol, whether it occurs in a result.
    pub fn used_inputs(self, ctx: &Context) -> Vec<bool> {
        let mut used = vec![false; self.input_count(ctx)];
        for node in self.results(ctx).iter().flat_map(|result| result.nodes(ctx)) {
            let input = match node.kind(ctx) {
                AffineExprKind::Dim(position) => position,
                AffineExprKind::Symbol(position) => self.dim_count(ctx) + position,
                _ => continue,
            };
            if let Some(used) = used.get_mut(input) {
                *used = true;
            }
        }
        used
    }

    fn map_results(
        self,
        ctx: &Context,
        change: impl Fn(AffineExpr) -> AffineExpr,
    ) -> Vec<AffineExpr> {
        self.results(ctx).iter().copied().map(change).collect()
    }
}
