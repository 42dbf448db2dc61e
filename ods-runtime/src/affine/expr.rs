//! The tree of an affine expression, and questions about it.
//!
//! Each node carries what the simplifier asks of its subtree, so building a node takes constant time.

use num_integer::gcd;

use crate::Context;

/// An expression over dimensions and symbols, such as `d0 * 4 + s0`.
///
/// ```
/// use ods_runtime::{Context, affine::AffineExpr};
///
/// let ctx = Context::new();
/// let tile = AffineExpr::dim(&ctx, 0).mul(&ctx, 8).add(&ctx, 3).floor_div(&ctx, 4);
/// assert_eq!(tile.display(&ctx), "d0 * 2");
/// assert_eq!(tile.evaluate(&ctx, &[5], &[]), Some(10));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct AffineExpr(u32);

/// The root of an [`AffineExpr`], to match on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum AffineExprKind {
    /// A number.
    Constant(i64),
    /// The dimension at a position: `d0`.
    Dim(usize),
    /// The symbol at a position: `s0`.
    Symbol(usize),
    /// An operator with its left and right operand. A difference is a sum with a product by -1.
    Binary(BinaryOp, AffineExpr, AffineExpr),
}

/// An operator of affine expressions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BinaryOp {
    /// `+`
    Add,
    /// `*`
    Mul,
    /// `mod`, whose result is never negative.
    Mod,
    /// `floordiv`
    FloorDiv,
    /// `ceildiv`
    CeilDiv,
}

impl BinaryOp {
    /// How the operator is written.
    pub fn spelling(self) -> &'static str {
        match self {
            Self::Add => "+",
            Self::Mul => "*",
            Self::Mod => "mod",
            Self::FloorDiv => "floordiv",
            Self::CeilDiv => "ceildiv",
        }
    }

    /// The result for two numbers; none on overflow, a zero divisor or a modulus below one.
    pub fn apply(self, lhs: i64, rhs: i64) -> Option<i64> {
        let rounds_down = || lhs % rhs != 0 && (lhs < 0) != (rhs < 0);
        let rounds_up = || lhs % rhs != 0 && (lhs < 0) == (rhs < 0);
        match self {
            Self::Add => lhs.checked_add(rhs),
            Self::Mul => lhs.checked_mul(rhs),
            Self::Mod => (rhs >= 1).then(|| lhs.rem_euclid(rhs)),
            Self::FloorDiv => Some(lhs.checked_div(rhs)? - i64::from(rounds_down())),
            Self::CeilDiv => Some(lhs.checked_div(rhs)? + i64::from(rounds_up())),
        }
    }
}

/// What can stand on the right of an operator: an expression or a number.
pub trait AffineOperand {
    /// The operand as an expression.
    fn into_expr(self, ctx: &Context) -> AffineExpr;
}

impl AffineOperand for AffineExpr {
    fn into_expr(self, _: &Context) -> AffineExpr {
        self
    }
}

impl AffineOperand for i64 {
    fn into_expr(self, ctx: &Context) -> AffineExpr {
        AffineExpr::constant(ctx, self)
    }
}

/// A root, with facts that follow from it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Node {
    kind: AffineExprKind,
    divisor: u64,
    height: u32,
    has_dims: bool,
}

impl Node {
    fn new(ctx: &Context, kind: AffineExprKind) -> Self {
        let leaf = Self { kind, divisor: 1, height: 1, has_dims: false };
        match kind {
            AffineExprKind::Constant(value) => Self { divisor: value.unsigned_abs(), ..leaf },
            AffineExprKind::Dim(_) => Self { has_dims: true, ..leaf },
            AffineExprKind::Symbol(_) => leaf,
            AffineExprKind::Binary(op, lhs, rhs) => {
                let (left, right) = (lhs.node(ctx), rhs.node(ctx));
                let divisor = match (op, right.kind) {
                    (BinaryOp::Add | BinaryOp::Mod, _) => gcd(left.divisor, right.divisor),
                    (BinaryOp::Mul, _) => {
                        left.divisor.checked_mul(right.divisor).unwrap_or(left.divisor)
                    }
                    (_, AffineExprKind::Constant(_))
                        if left.divisor.checked_rem(right.divisor) == Some(0) =>
                    {
                        left.divisor / right.divisor
                    }
                    _ => 1,
                };
                Self {
                    kind,
                    divisor,
                    height: left.height.max(right.height) + 1,
                    has_dims: left.has_dims || right.has_dims,
                }
            }
        }
    }
}

impl AffineExpr {
    /// A number.
    pub fn constant(ctx: &Context, value: i64) -> Self {
        Self::intern(ctx, AffineExprKind::Constant(value))
    }

    /// The dimension at a position.
    pub fn dim(ctx: &Context, position: usize) -> Self {
        Self::intern(ctx, AffineExprKind::Dim(position))
    }

    /// The symbol at a position.
    pub fn symbol(ctx: &Context, position: usize) -> Self {
        Self::intern(ctx, AffineExprKind::Symbol(position))
    }

    pub(super) fn intern(ctx: &Context, kind: AffineExprKind) -> Self {
        let node = Node::new(ctx, kind);
        Self(ctx.attrs.affine_exprs.intern(node, Node::eq, |node| node))
    }

    fn node(self, ctx: &Context) -> &Node {
        ctx.attrs.affine_exprs.get(self.0)
    }

    /// The root.
    pub fn kind(self, ctx: &Context) -> AffineExprKind {
        self.node(ctx).kind
    }

    /// The value, if this is a number.
    pub fn as_constant(self, ctx: &Context) -> Option<i64> {
        if let AffineExprKind::Constant(value) = self.kind(ctx) { Some(value) } else { None }
    }

    /// The position, if this is a dimension.
    pub fn as_dim(self, ctx: &Context) -> Option<usize> {
        if let AffineExprKind::Dim(position) = self.kind(ctx) { Some(position) } else { None }
    }

    /// The position, if this is a symbol.
    pub fn as_symbol(self, ctx: &Context) -> Option<usize> {
        if let AffineExprKind::Symbol(position) = self.kind(ctx) { Some(position) } else { None }
    }

    /// The two operands, if the root is the operator `op`.
    pub fn as_binary(self, ctx: &Context, op: BinaryOp) -> Option<(Self, Self)> {
        match self.kind(ctx) {
            AffineExprKind::Binary(root, lhs, rhs) if root == op => Some((lhs, rhs)),
            _ => None,
        }
    }

    /// The left operand and the number on the right, if the root is the operator `op` with one there.
    pub fn as_binary_with_constant(self, ctx: &Context, op: BinaryOp) -> Option<(Self, i64)> {
        let (lhs, rhs) = self.as_binary(ctx, op)?;
        Some((lhs, rhs.as_constant(ctx)?))
    }

    /// The number of nodes on the longest path from the root to a leaf.
    pub(crate) fn height(self, ctx: &Context) -> u32 {
        self.node(ctx).height
    }

    /// Whether no dimension occurs.
    pub fn is_symbolic_or_constant(self, ctx: &Context) -> bool {
        !self.node(ctx).has_dims
    }

    /// The greatest number that is known to divide every value; 0 for the number 0.
    pub fn largest_known_divisor(self, ctx: &Context) -> u64 {
        self.node(ctx).divisor
    }

    /// Whether every value is known to be a multiple of `factor`.
    pub fn is_multiple_of(self, ctx: &Context, factor: i64) -> bool {
        self.largest_known_divisor(ctx).checked_rem(factor.unsigned_abs()) == Some(0)
    }

    /// This expression and all below it, each before its operands.
    pub fn nodes(self, ctx: &Context) -> impl Iterator<Item = Self> {
        let mut pending = smallvec::SmallVec::<[Self; 8]>::from_slice(&[self]);
        std::iter::from_fn(move || {
            let next = pending.pop()?;
            if let AffineExprKind::Binary(_, lhs, rhs) = next.kind(ctx) {
                pending.extend([rhs, lhs]);
            }
            Some(next)
        })
    }

    /// The value at a point; none if an input is missing or an operator has no result.
    pub fn evaluate(self, ctx: &Context, dims: &[i64], symbols: &[i64]) -> Option<i64> {
        match self.kind(ctx) {
            AffineExprKind::Constant(value) => Some(value),
            AffineExprKind::Dim(position) => dims.get(position).copied(),
            AffineExprKind::Symbol(position) => symbols.get(position).copied(),
            AffineExprKind::Binary(op, lhs, rhs) => {
                op.apply(lhs.evaluate(ctx, dims, symbols)?, rhs.evaluate(ctx, dims, symbols)?)
            }
        }
    }

    /// Replaces each outermost subexpression for which `replacement` gives one.
    pub fn replace(self, ctx: &Context, replacement: &impl Fn(Self) -> Option<Self>) -> Self {
        replacement(self).unwrap_or_else(|| {
            let AffineExprKind::Binary(op, lhs, rhs) = self.kind(ctx) else {
                return self;
            };
            let operands = (lhs.replace(ctx, replacement), rhs.replace(ctx, replacement));
            if operands == (lhs, rhs) {
                self
            } else {
                Self::binary(ctx, op, operands.0, operands.1)
            }
        })
    }

    /// Replaces dimensions and symbols by position. Those past the end of their list stay.
    pub fn replace_dims_and_symbols(self, ctx: &Context, dims: &[Self], symbols: &[Self]) -> Self {
        self.replace(ctx, &|expr| match expr.kind(ctx) {
            AffineExprKind::Dim(position) => dims.get(position).copied(),
            AffineExprKind::Symbol(position) => symbols.get(position).copied(),
            _ => None,
        })
    }

    /// Adds `shift` to the position of each symbol.
    pub(super) fn shift_symbols(self, ctx: &Context, shift: usize) -> Self {
        self.replace(ctx, &|expr| Some(Self::symbol(ctx, expr.as_symbol(ctx)? + shift)))
    }
}
