//! Simplifies an expression by writing it as a sum of distinct terms, each with a coefficient.
//!
//! A term is a dimension, a symbol, or a part that is not linear, such as a quotient. The result lists
//! dimensions, then symbols, then the other terms in the order they were met, then the constant.

use std::collections::BTreeMap;

use num_integer::gcd;
use rustc_hash::FxHashMap;

use super::{AffineExpr, AffineExprKind, BinaryOp};
use crate::Context;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Term {
    Dim(usize),
    Symbol(usize),
    /// An index into `Flattener::others`.
    Other(usize),
    One,
}

/// The coefficient of each term; none is zero.
#[derive(Clone, Default)]
struct Sum(BTreeMap<Term, i64>);

impl Sum {
    fn of(term: Term, coefficient: i64) -> Self {
        Self((coefficient != 0).then_some((term, coefficient)).into_iter().collect())
    }

    fn as_constant(&self) -> Option<i64> {
        self.0.iter().try_fold(0, |_, (&term, &value)| (term == Term::One).then_some(value))
    }

    /// Adds `factor` times `other`.
    fn plus(mut self, factor: i64, other: &Self) -> Option<Self> {
        for (&term, &coefficient) in &other.0 {
            let total =
                self.0.remove(&term).unwrap_or(0).checked_add(coefficient.checked_mul(factor)?)?;
            self.0.extend((total != 0).then_some((term, total)));
        }
        Some(self)
    }

    /// Cancels what the coefficients have in common with a positive divisor.
    fn over(mut self, divisor: i64) -> (Self, i64) {
        let common =
            self.0.values().fold(divisor as u64, |common, value| gcd(common, value.unsigned_abs()))
                as i64;
        self.0.values_mut().for_each(|value| *value /= common);
        (self, divisor / common)
    }
}

struct Flattener<'a> {
    ctx: &'a Context,
    others: Vec<AffineExpr>,
    positions: FxHashMap<AffineExpr, usize>,
}

impl Flattener<'_> {
    /// Gives none on overflow.
    fn flatten(&mut self, expr: AffineExpr) -> Option<Sum> {
        match expr.kind(self.ctx) {
            AffineExprKind::Constant(value) => Some(Sum::of(Term::One, value)),
            AffineExprKind::Dim(position) => Some(Sum::of(Term::Dim(position), 1)),
            AffineExprKind::Symbol(position) => Some(Sum::of(Term::Symbol(position), 1)),
            AffineExprKind::Binary(op, lhs, rhs) => {
                let (lhs, rhs) = (self.flatten(lhs)?, self.flatten(rhs)?);
                self.combine(op, lhs, rhs)
            }
        }
    }

    fn combine(&mut self, op: BinaryOp, lhs: Sum, rhs: Sum) -> Option<Sum> {
        match (op, rhs.as_constant()) {
            (BinaryOp::Add, _) => lhs.plus(1, &rhs),
            (BinaryOp::Mul, Some(factor)) => Sum::default().plus(factor, &lhs),
            (BinaryOp::Mod, Some(modulus @ 1..)) => {
                let quotient = self.divide(BinaryOp::FloorDiv, lhs.clone(), modulus);
                lhs.plus(-modulus, &quotient)
            }
            (_, Some(divisor @ 1..)) => Some(self.divide(op, lhs, divisor)),
            (BinaryOp::Mul, _) | (_, Some(_)) => Some(self.other(op, &lhs, self.expr(&rhs))),
            (_, None) => {
                let (ctx, dividend, divisor) = (self.ctx, self.expr(&lhs), self.expr(&rhs));
                let quotient = match op {
                    BinaryOp::Mod => {
                        exact_quotient(dividend, divisor, ctx).map(|_| AffineExpr::constant(ctx, 0))
                    }
                    _ => rounded_quotient(op, dividend, divisor, ctx),
                };
                match quotient {
                    Some(quotient) => self.flatten(quotient),
                    None => Some(self.other(op, &lhs, divisor)),
                }
            }
        }
    }

    fn divide(&mut self, op: BinaryOp, dividend: Sum, divisor: i64) -> Sum {
        match dividend.over(divisor) {
            (quotient, 1) => quotient,
            (dividend, divisor) => {
                self.other(op, &dividend, AffineExpr::constant(self.ctx, divisor))
            }
        }
    }

    fn other(&mut self, op: BinaryOp, lhs: &Sum, rhs: AffineExpr) -> Sum {
        let expr = AffineExpr::binary(self.ctx, op, self.expr(lhs), rhs);
        let index = *self.positions.entry(expr).or_insert_with(|| {
            self.others.push(expr);
            self.others.len() - 1
        });
        Sum::of(Term::Other(index), 1)
    }

    fn expr(&self, sum: &Sum) -> AffineExpr {
        let ctx = self.ctx;
        sum.0.iter().fold(AffineExpr::constant(ctx, 0), |total, (&term, &coefficient)| {
            let term = match term {
                Term::Dim(position) => AffineExpr::dim(ctx, position),
                Term::Symbol(position) => AffineExpr::symbol(ctx, position),
                Term::Other(index) => self.others[index],
                Term::One => AffineExpr::constant(ctx, 1),
            };
            total.add(ctx, term.mul(ctx, coefficient))
        })
    }
}

/// `dividend / divisor`, if its form shows that nothing remains. A divisor is always positive.
fn exact_quotient(dividend: AffineExpr, divisor: AffineExpr, ctx: &Context) -> Option<AffineExpr> {
    let part = |part| exact_quotient(part, divisor, ctx);
    match dividend.kind(ctx) {
        _ if dividend == divisor => Some(AffineExpr::constant(ctx, 1)),
        AffineExprKind::Constant(0) => Some(dividend),
        AffineExprKind::Binary(op @ (BinaryOp::Add | BinaryOp::Mod), lhs, rhs) => {
            Some(AffineExpr::binary(ctx, op, part(lhs)?, part(rhs)?))
        }
        AffineExprKind::Binary(BinaryOp::Mul, lhs, rhs) => {
            (part(rhs).map(|rhs| lhs.mul(ctx, rhs))).or_else(|| Some(part(lhs)?.mul(ctx, rhs)))
        }
        _ => None,
    }
}

/// `dividend op divisor` without that division. Two divisions that round alike may change places.
fn rounded_quotient(
    op: BinaryOp,
    dividend: AffineExpr,
    divisor: AffineExpr,
    ctx: &Context,
) -> Option<AffineExpr> {
    let exact = |part| exact_quotient(part, divisor, ctx);
    let rounded = |part| rounded_quotient(op, part, divisor, ctx);
    exact(dividend).or_else(|| match dividend.kind(ctx) {
        AffineExprKind::Binary(BinaryOp::Add, lhs, rhs) => match exact(rhs) {
            Some(rhs) => Some(rounded(lhs)?.add(ctx, rhs)),
            None => Some(exact(lhs)?.add(ctx, rounded(rhs)?)),
        },
        AffineExprKind::Binary(inner, lhs, rhs)
            if inner == op && rhs.as_constant(ctx).is_none_or(|rhs| rhs > 0) =>
        {
            Some(AffineExpr::binary(ctx, op, rounded(lhs)?, rhs))
        }
        _ => None,
    })
}

impl AffineExpr {
    /// An equal expression with like terms gathered and common factors of quotients cancelled.
    pub fn simplify(self, ctx: &Context) -> Self {
        let mut flattener = Flattener { ctx, others: Vec::new(), positions: FxHashMap::default() };
        flattener.flatten(self).map_or(self, |sum| flattener.expr(&sum))
    }
}
