//! Integer sets: the points that satisfy some affine constraints.
//!
//! A set has at least one constraint; the set of all points is `0 == 0`.

use super::AffineExpr;
use crate::view::{getters, wrapper};
use crate::{Attr, AttrKind, Context};

/// `expr == 0` or `expr >= 0`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Constraint {
    /// What is compared with zero.
    pub expr: AffineExpr,
    /// Whether the comparison is `==`.
    pub is_equality: bool,
}

wrapper! {
    /// Constraints on some dimensions and symbols: `(d0)[s0] : (d0 >= 0, s0 - d0 == 0)`.
    ///
    /// A set is stored as its attribute, and converts to it.
    IntegerSet(Attr)
}

impl IntegerSet {
    /// The points of `dims` dimensions and `symbols` symbols that satisfy all `constraints`.
    pub fn new(ctx: &Context, dims: usize, symbols: usize, constraints: &[Constraint]) -> Self {
        if constraints.is_empty() {
            return Self::new(
                ctx,
                dims,
                symbols,
                &[Constraint { expr: AffineExpr::constant(ctx, 0), is_equality: true }],
            );
        }
        Self(Attr::intern(
            ctx,
            AttrKind::IntegerSet { dims, symbols, constraints: constraints.into() },
        ))
    }

    getters! {
        /// The number of dimensions.
        dim_count -> usize { AttrKind::IntegerSet { dims, .. } => *dims }
        /// The number of symbols.
        symbol_count -> usize { AttrKind::IntegerSet { symbols, .. } => *symbols }
        /// The number of dimensions and symbols together.
        input_count -> usize { AttrKind::IntegerSet { dims, symbols, .. } => dims + symbols }
        /// The constraints.
        constraints -> &[Constraint] { AttrKind::IntegerSet { constraints, .. } => constraints }
    }
}
