//! Converts between affine maps and strided layouts.

use super::{AffineExpr, AffineExprKind, AffineMap, BinaryOp};
use crate::{Context, DYNAMIC, Strides, shape};

impl AffineMap {
    /// The map from indices to a position, with a symbol for a dynamic offset and then one for each
    /// dynamic stride.
    pub fn strided(ctx: &Context, offset: i64, strides: &[i64]) -> Self {
        let mut symbols = 0;
        let mut number = |value: i64| {
            if value != DYNAMIC {
                return AffineExpr::constant(ctx, value);
            }
            symbols += 1;
            AffineExpr::symbol(ctx, symbols - 1)
        };
        let mut position = number(offset);
        for (dimension, &stride) in strides.iter().enumerate() {
            position = position.add(ctx, AffineExpr::dim(ctx, dimension).mul(ctx, number(stride)));
        }
        Self::new(ctx, strides.len(), symbols, &[position])
    }

    /// The factor of each dimension and the rest, if the map has one result that is linear in them.
    pub fn strides(self, ctx: &Context) -> Option<Strides> {
        let &[position] = self.results(ctx) else {
            return None;
        };
        let mut layout = Strides { strides: vec![0; self.dim_count(ctx)], offset: 0 };
        let mut pending = vec![(position.simplify(ctx), 1)];
        let number = |expr: AffineExpr| expr.as_constant(ctx).unwrap_or(DYNAMIC);
        while let Some((expr, factor)) = pending.pop() {
            match expr.kind(ctx) {
                AffineExprKind::Dim(dimension) => {
                    let stride = layout.strides.get_mut(dimension)?;
                    *stride = shape::add(*stride, factor);
                }
                AffineExprKind::Binary(BinaryOp::Add, lhs, rhs) => {
                    pending.extend([(lhs, factor), (rhs, factor)])
                }
                AffineExprKind::Binary(BinaryOp::Mul, lhs, rhs)
                    if rhs.is_symbolic_or_constant(ctx) =>
                {
                    pending.push((lhs, shape::mul(factor, number(rhs))));
                }
                AffineExprKind::Binary(..) => return None,
                _ => layout.offset = shape::add(layout.offset, shape::mul(factor, number(expr))),
            }
        }
        Some(layout)
    }
}
