//! The operators of affine expressions, which simplify as they build.
//!
//! The rules look one or two levels down. They decide the printed text, so they give what MLIR's give;
//! a rule whose numbers would overflow does not apply.

use super::AffineExprKind::{Binary, Dim, Symbol};
use super::BinaryOp::{Add, CeilDiv, FloorDiv, Mod, Mul};
use super::{AffineExpr, AffineOperand, BinaryOp};
use crate::Context;

impl AffineExpr {
    /// `lhs op rhs`, simplified.
    pub fn binary(ctx: &Context, op: BinaryOp, lhs: Self, rhs: Self) -> Self {
        simplified(ctx, op, lhs, rhs).unwrap_or_else(|| {
            let swaps = matches!(op, Add | Mul)
                && match (lhs.kind(ctx), rhs.kind(ctx)) {
                    (Dim(left), Dim(right)) | (Symbol(left), Symbol(right)) => left > right,
                    _ => false,
                };
            Self::intern(ctx, if swaps { Binary(op, rhs, lhs) } else { Binary(op, lhs, rhs) })
        })
    }

    /// `self + other`
    pub fn add(self, ctx: &Context, other: impl AffineOperand) -> Self {
        Self::binary(ctx, Add, self, other.into_expr(ctx))
    }

    /// `self - other`
    pub fn sub(self, ctx: &Context, other: impl AffineOperand) -> Self {
        self.add(ctx, other.into_expr(ctx).neg(ctx))
    }

    /// `-self`
    pub fn neg(self, ctx: &Context) -> Self {
        self.mul(ctx, -1)
    }

    /// `self * other`
    pub fn mul(self, ctx: &Context, other: impl AffineOperand) -> Self {
        Self::binary(ctx, Mul, self, other.into_expr(ctx))
    }

    /// `self mod other`
    pub fn modulo(self, ctx: &Context, other: impl AffineOperand) -> Self {
        Self::binary(ctx, Mod, self, other.into_expr(ctx))
    }

    /// `self floordiv other`
    pub fn floor_div(self, ctx: &Context, other: impl AffineOperand) -> Self {
        Self::binary(ctx, FloorDiv, self, other.into_expr(ctx))
    }

    /// `self ceildiv other`
    pub fn ceil_div(self, ctx: &Context, other: impl AffineOperand) -> Self {
        Self::binary(ctx, CeilDiv, self, other.into_expr(ctx))
    }

    /// Splits off a constant factor, which is 1 if none is written.
    fn factored(self, ctx: &Context) -> (Self, i64) {
        self.as_binary_with_constant(ctx, Mul).unwrap_or((self, 1))
    }
}

fn simplified(ctx: &Context, op: BinaryOp, lhs: AffineExpr, rhs: AffineExpr) -> Option<AffineExpr> {
    if let (Some(left), Some(right)) = (lhs.as_constant(ctx), rhs.as_constant(ctx)) {
        return Some(AffineExpr::constant(ctx, op.apply(left, right)?));
    }
    // Numbers go to the right of symbols, and symbols to the right of dimensions.
    let belongs_right = lhs.as_constant(ctx).is_some()
        || lhs.is_symbolic_or_constant(ctx) && !rhs.is_symbolic_or_constant(ctx);
    match op {
        Add | Mul if belongs_right => Some(AffineExpr::binary(ctx, op, rhs, lhs)),
        Add => sum(ctx, lhs, rhs),
        Mul => product(ctx, lhs, rhs),
        Mod => remainder(ctx, lhs, rhs.as_constant(ctx).filter(|&modulus| modulus >= 1)?),
        FloorDiv | CeilDiv => {
            quotient(ctx, op, lhs, rhs.as_constant(ctx).filter(|&divisor| divisor != 0)?)
        }
    }
}

fn sum(ctx: &Context, lhs: AffineExpr, rhs: AffineExpr) -> Option<AffineExpr> {
    let with_constant = lhs.as_binary_with_constant(ctx, Add);
    match (with_constant, rhs.as_constant(ctx)) {
        (_, Some(0)) => return Some(lhs),
        (Some((rest, first)), Some(second)) => {
            return Some(rest.add(ctx, first.checked_add(second)?));
        }
        _ => {}
    }
    let ((left, left_factor), (right, right_factor)) = (lhs.factored(ctx), rhs.factored(ctx));
    if left == right {
        return Some(left.mul(ctx, left_factor.checked_add(right_factor)?));
    }
    match with_constant {
        Some((rest, constant)) => Some(rest.add(ctx, rhs).add(ctx, constant)),
        None => sum_as_remainder(ctx, lhs, rhs),
    }
}

/// `e - (e floordiv q) * q` is `e mod q`.
fn sum_as_remainder(ctx: &Context, lhs: AffineExpr, rhs: AffineExpr) -> Option<AffineExpr> {
    let (scaled, factor) = rhs.as_binary(ctx, Mul)?;
    if let (Some((quotient, multiplier)), Some(-1)) =
        (scaled.as_binary(ctx, Mul), factor.as_constant(ctx))
    {
        return (quotient.as_binary(ctx, FloorDiv)? == (lhs, multiplier))
            .then(|| lhs.modulo(ctx, multiplier));
    }
    let (dividend, divisor) = scaled.as_binary(ctx, FloorDiv)?;
    if dividend == lhs
        && divisor.as_constant(ctx).is_some_and(|divisor| divisor > 0)
        && divisor == factor.neg(ctx)
    {
        return Some(lhs.modulo(ctx, divisor));
    }
    let (rest, last) = lhs.as_binary(ctx, Add)?;
    Some(rest.add(ctx, simplified(ctx, Add, last, rhs)?))
}

fn product(ctx: &Context, lhs: AffineExpr, rhs: AffineExpr) -> Option<AffineExpr> {
    if !rhs.is_symbolic_or_constant(ctx) {
        return None;
    }
    match (lhs.as_binary_with_constant(ctx, Mul), rhs.as_constant(ctx)) {
        (_, Some(1)) => Some(lhs),
        (_, Some(0)) => Some(rhs),
        (Some((rest, first)), Some(second)) => Some(rest.mul(ctx, first.checked_mul(second)?)),
        (Some((rest, factor)), None) => Some(rest.mul(ctx, rhs).mul(ctx, factor)),
        (None, _) => None,
    }
}

fn quotient(ctx: &Context, op: BinaryOp, lhs: AffineExpr, divisor: i64) -> Option<AffineExpr> {
    if divisor == 1 {
        return Some(lhs);
    }
    if let Some((rest, factor)) = lhs.as_binary_with_constant(ctx, Mul) {
        return (factor.checked_rem(divisor)? == 0).then(|| rest.mul(ctx, factor / divisor));
    }
    let (left, right) = lhs.as_binary(ctx, Add).filter(|_| op == FloorDiv)?;
    let splits = left.is_multiple_of(ctx, divisor) || right.is_multiple_of(ctx, divisor);
    splits.then(|| left.floor_div(ctx, divisor).add(ctx, right.floor_div(ctx, divisor)))
}

fn remainder(ctx: &Context, lhs: AffineExpr, modulus: i64) -> Option<AffineExpr> {
    if lhs.is_multiple_of(ctx, modulus) {
        return Some(AffineExpr::constant(ctx, 0));
    }
    let rest = match lhs.kind(ctx) {
        Binary(Add, left, right) if left.is_multiple_of(ctx, modulus) => right,
        Binary(Add, left, right) if right.is_multiple_of(ctx, modulus) => left,
        Binary(Mod, left, inner)
            if inner.as_constant(ctx).is_some_and(|inner| inner >= 1 && inner % modulus == 0) =>
        {
            left
        }
        _ => return None,
    };
    Some(rest.modulo(ctx, modulus))
}
