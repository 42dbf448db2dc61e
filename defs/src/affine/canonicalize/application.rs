//! A map together with its operands, and how the two are simplified as one.

use ods_runtime::affine::{AffineExpr, AffineExprKind, AffineMap, BinaryOp};
use rustc_hash::FxHashMap;

use crate::affine::{ApplyOp, DelinearizeIndexOp, ForOp, Scope};
use crate::shared::rewrite::*;

/// No expression is composed into another once it has this many nodes, which keeps chains linear.
const MAX_NODES: usize = 128;

/// Expressions over values.
#[derive(Clone, PartialEq)]
pub(super) struct Application {
    pub results: Vec<AffineExpr>,
    dims: Vec<Value>,
    symbols: Vec<Value>,
}

/// The least and the greatest value of an expression, as far as they are known.
#[derive(Clone, Copy, Default)]
pub(super) struct Bounds {
    pub least: Option<i64>,
    pub greatest: Option<i64>,
}

impl Application {
    pub fn new(map: AffineMap, operands: &[Value], ctx: &Context) -> Self {
        let (dims, symbols) = operands.split_at(map.dim_count(ctx));
        Self { results: map.results(ctx).to_vec(), dims: dims.to_vec(), symbols: symbols.to_vec() }
    }

    /// That of an op whose operands are all those of its attribute `map`.
    pub fn of(op: Op, ir: &Ir) -> Self {
        Self::new(crate::affine::indices::map_of(op, ir), op.operands(ir), ir)
    }

    pub fn map(&self, ctx: &Context) -> AffineMap {
        AffineMap::new(ctx, self.dims.len(), self.symbols.len(), &self.results)
    }

    pub fn operands(&self) -> Values {
        self.dims.iter().chain(&self.symbols).copied().collect()
    }

    /// The operand that `expr` is, if it is a dimension or a symbol.
    pub fn operand(&self, expr: AffineExpr, ctx: &Context) -> Option<Value> {
        match expr.kind(ctx) {
            AffineExprKind::Dim(position) => Some(self.dims[position]),
            AffineExprKind::Symbol(position) => Some(self.symbols[position]),
            _ => None,
        }
    }

    /// Whether it may still become part of another.
    pub fn is_small(&self, ctx: &Context) -> bool {
        self.results.iter().flat_map(|result| result.nodes(ctx)).nth(MAX_NODES).is_none()
    }

    fn inputs(&self, ctx: &Context) -> Vec<AffineExpr> {
        let dims = (0..self.dims.len()).map(|position| AffineExpr::dim(ctx, position));
        dims.chain((0..self.symbols.len()).map(|position| AffineExpr::symbol(ctx, position)))
            .collect()
    }

    /// Takes on the operands of `other`, and gives its results in terms of them.
    pub fn adopt(&mut self, other: &Self, ctx: &Context) -> Vec<AffineExpr> {
        let dims: Vec<_> = other.dims.iter().map(|&value| self.push(value, false, ctx)).collect();
        let symbols: Vec<_> =
            other.symbols.iter().map(|&value| self.push(value, true, ctx)).collect();
        other
            .results
            .iter()
            .map(|result| result.replace_dims_and_symbols(ctx, &dims, &symbols))
            .collect()
    }

    fn push(&mut self, value: Value, is_symbol: bool, ctx: &Context) -> AffineExpr {
        let list = if is_symbol { &mut self.symbols } else { &mut self.dims };
        list.push(value);
        if is_symbol {
            AffineExpr::symbol(ctx, list.len() - 1)
        } else {
            AffineExpr::dim(ctx, list.len() - 1)
        }
    }

    fn substitute(&mut self, old: AffineExpr, new: AffineExpr, ctx: &Context) {
        for result in &mut self.results {
            *result = result.replace(ctx, &|expr| (expr == old).then_some(new));
        }
    }

    /// Whether an `affine.apply` gives any operand.
    pub fn has_applied_operand(&self, ir: &Ir) -> bool {
        self.operands().iter().any(|operand| operand.defined_by::<ApplyOp>(ir).is_some())
    }

    /// Composes the `affine.apply` ops that give operands, and simplifies the result for use in `scope`.
    pub fn compose(&mut self, scope: Scope, ir: &Ir) {
        let (mut next, mut budget) = ([0, 0], MAX_CHAIN);
        while budget > 0 {
            let input = match next {
                [dim, _] if dim < self.dims.len() => AffineExpr::dim(ir, dim),
                [_, symbol] if symbol < self.symbols.len() => AffineExpr::symbol(ir, symbol),
                _ => break,
            };
            next[usize::from(input.as_symbol(ir).is_some())] += 1;
            let Some(apply) =
                self.operand(input, ir).and_then(|value| value.defined_by::<ApplyOp>(ir))
            else {
                continue;
            };
            let mut inner = Self::of(*apply, ir);
            inner.tidy_operands(scope, ir);
            // A product or quotient needs a symbol on one side.
            let fits = input.as_dim(ir).is_some() || inner.dims.is_empty();
            if fits && inner.is_small(ir) && self.is_small(ir) {
                let replacement = self.adopt(&inner, ir)[0];
                self.substitute(input, replacement, ir);
                budget -= 1;
            }
        }
        self.tidy_operands(scope, ir);
        self.results.iter_mut().for_each(|result| *result = result.simplify(ir));
        self.tidy_operands(scope, ir);
    }

    /// Makes symbols of the dimensions that may be, and numbers of constants. Each operand that is
    /// left is used, and is there once.
    pub fn tidy_operands(&mut self, scope: Scope, ir: &Ir) {
        let (used, inputs, operands) =
            (self.map(ir).used_inputs(ir), self.inputs(ir), self.operands());
        let dims = self.dims.len();
        let mut replacements = inputs;
        let mut known: FxHashMap<Value, AffineExpr> = FxHashMap::default();
        self.dims.clear();
        self.symbols.clear();
        // The old symbols stay before the new ones.
        for index in (dims..operands.len()).chain(0..dims).filter(|&index| used[index]) {
            let value = operands[index];
            replacements[index] =
                *known.entry(value).or_insert_with(|| match constant_int(value, ir) {
                    Some(number) if number != i64::MIN => AffineExpr::constant(ir, number),
                    _ => self.push(value, index >= dims || scope.is_plainly_symbol(ir, value), ir),
                });
        }
        let (dims, symbols) = replacements.split_at(dims);
        self.results
            .iter_mut()
            .for_each(|result| *result = result.replace_dims_and_symbols(ir, dims, symbols));
    }

    /// Joins the digits of an `affine.delinearize_index` again where a sum weighs them all rightly.
    pub fn undo_delinearization(&mut self, ir: &Ir) {
        for input in self.inputs(ir) {
            let split = self
                .operand(input, ir)
                .and_then(|value| value.defined_by::<DelinearizeIndexOp>(ir));
            let Some(split) = split.filter(|split| split.dynamic_basis(ir).is_empty()) else {
                continue;
            };
            let digits = split.results(ir).iter().rev();
            let bases = split.static_basis(ir).iter().rev().chain([&1]);
            let (mut joined, mut weight) = (Some(AffineExpr::constant(ir, 0)), 1_i64);
            let mut terms = Vec::new();
            for (&digit, &base) in digits.zip(bases) {
                let term = self
                    .inputs(ir)
                    .into_iter()
                    .find(|&input| self.operand(input, ir) == Some(digit));
                joined =
                    joined.zip(term).map(|(joined, term)| joined.add(ir, term.mul(ir, weight)));
                terms.extend(term);
                weight = weight.saturating_mul(base);
            }
            let Some(joined) = joined else { continue };
            for index in 0..self.results.len() {
                let rest = self.results[index].sub(ir, joined).simplify(ir);
                if rest.nodes(ir).all(|node| !terms.contains(&node)) {
                    let whole =
                        self.push(split.linear_index(ir), input.as_symbol(ir).is_some(), ir);
                    self.results[index] = rest.add(ir, whole);
                }
            }
        }
    }

    fn counting_loop(&self, expr: AffineExpr, ir: &Ir) -> Option<ForOp> {
        let value = self
            .operand(expr, ir)
            .filter(|value| value.defining_op(ir).is_none() && value.position(ir) == 0)?;
        value.parent_block(ir)?.parent_op(ir)?.cast(ir)
    }

    /// What the loops around tell of `expr`.
    pub fn bounds(&self, expr: AffineExpr, ir: &Ir) -> Bounds {
        let both = |least, greatest| Bounds { least, greatest };
        let (op, lhs, rhs) = match expr.kind(ir) {
            AffineExprKind::Constant(number) => return both(Some(number), Some(number)),
            AffineExprKind::Binary(op, lhs, rhs) => (op, self.bounds(lhs, ir), rhs),
            _ => {
                let Some(counted) = self.counting_loop(expr, ir) else { return Bounds::default() };
                let lower = counted.lower_bound_map(ir).single_constant(ir);
                let below = counted
                    .upper_bound_map(ir)
                    .single_constant(ir)
                    .and_then(|upper| upper.checked_sub(1));
                let last = lower
                    .and_then(|lower| Some(below? - below?.checked_sub(lower)? % counted.step(ir)));
                let runs = lower.zip(below).is_none_or(|(lower, below)| lower <= below);
                return if runs { both(lower, last.or(below)) } else { Bounds::default() };
            }
        };
        let with = |end: Option<i64>, other: Option<i64>| op.apply(end?, other?);
        match (op, rhs.as_constant(ir)) {
            (BinaryOp::Add, _) => {
                let rhs = self.bounds(rhs, ir);
                both(with(lhs.least, rhs.least), with(lhs.greatest, rhs.greatest))
            }
            (BinaryOp::Mod, Some(modulus @ 1..)) => both(Some(0), Some(modulus - 1)),
            (BinaryOp::Mul, by @ Some(..=0)) => both(with(lhs.greatest, by), with(lhs.least, by)),
            (_, by @ Some(1..)) => both(with(lhs.least, by), with(lhs.greatest, by)),
            _ => Bounds::default(),
        }
    }

    /// Whether `divisor` divides each value of `expr`.
    fn divides(&self, divisor: i64, expr: AffineExpr, ir: &Ir) -> bool {
        let counts_in_multiples = |counted: ForOp| {
            let lower = counted.lower_bound_map(ir).results(ir);
            counted.step(ir) % divisor == 0
                && lower.iter().all(|bound| bound.is_multiple_of(ir, divisor))
        };
        expr.is_multiple_of(ir, divisor)
            || self.counting_loop(expr, ir).is_some_and(counts_in_multiples)
    }

    /// Removes the quotients and remainders that the bounds and steps of loops settle.
    pub fn simplify_in_loops(&mut self, ir: &Ir) {
        self.results = self.results.iter().map(|&result| self.simplified(result, ir)).collect();
    }

    fn simplified(&self, expr: AffineExpr, ir: &Ir) -> AffineExpr {
        let AffineExprKind::Binary(op, lhs, rhs) = expr.kind(ir) else { return expr };
        let (lhs, rhs) = (self.simplified(lhs, ir), self.simplified(rhs, ir));
        let divisor = rhs
            .as_constant(ir)
            .filter(|&divisor| divisor > 0 && !matches!(op, BinaryOp::Add | BinaryOp::Mul));
        let settled = divisor.and_then(|divisor| self.divided(op, lhs, divisor, ir));
        settled.unwrap_or_else(|| AffineExpr::binary(ir, op, lhs, rhs))
    }

    fn divided(
        &self,
        op: BinaryOp,
        dividend: AffineExpr,
        divisor: i64,
        ir: &Ir,
    ) -> Option<AffineExpr> {
        let is_remainder = op == BinaryOp::Mod;
        let Bounds { least, greatest } = self.bounds(dividend, ir);
        let quotient = |end: Option<i64>| {
            if is_remainder { BinaryOp::FloorDiv } else { op }.apply(end?, divisor)
        };
        if let Some(quotient) = quotient(least).filter(|&first| Some(first) == quotient(greatest)) {
            let whole = quotient.checked_mul(divisor)?;
            return Some(if is_remainder {
                dividend.sub(ir, whole)
            } else {
                AffineExpr::constant(ir, quotient)
            });
        } else if is_remainder && self.divides(divisor, dividend, ir) {
            return Some(AffineExpr::constant(ir, 0));
        }
        // A multiple of some factor of the divisor, plus a rest that is below that factor.
        let (left, right) =
            dividend.as_binary(ir, BinaryOp::Add).filter(|_| op != BinaryOp::CeilDiv)?;
        [(left, right), (right, left)].into_iter().find_map(|(multiple, rest)| {
            let step = self.counting_loop(multiple, ir).map(|counted| counted.step(ir));
            let factor = step
                .or(multiple.largest_known_divisor(ir).try_into().ok())
                .filter(|&factor| factor > 0)?;
            let Bounds { least, greatest } = self.bounds(rest, ir);
            (least? >= 0 && greatest? < factor && self.divides(factor, multiple, ir))
                .then_some(())?;
            match is_remainder {
                true => (factor % divisor == 0).then(|| rest.modulo(ir, divisor)),
                false => (divisor % factor == 0).then(|| multiple.floor_div(ir, divisor)),
            }
        })
    }

    /// Drops the results that cannot decide a maximum, or a minimum.
    pub fn drop_redundant(&mut self, is_max: bool, ir: &Ir) {
        let mut kept: Vec<(AffineExpr, Bounds)> = Vec::new();
        let beats = |a: Bounds, b: Bounds| {
            let (low, high) = if is_max { (b, a) } else { (a, b) };
            low.greatest.zip(high.least).is_some_and(|(low, high)| low <= high)
        };
        for &result in &self.results {
            let bounds = self.bounds(result, ir);
            let only =
                bounds.least.filter(|_| bounds.least == bounds.greatest && self.results.len() > 1);
            if kept.iter().all(|&(other, known)| other != result && !beats(known, bounds)) {
                kept.retain(|&(_, known)| !beats(bounds, known));
                kept.push((only.map_or(result, |only| AffineExpr::constant(ir, only)), bounds));
            }
        }
        self.results = kept.into_iter().map(|(result, _)| result).collect();
    }
}
