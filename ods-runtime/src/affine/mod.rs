//! Affine expressions, maps and integer sets.
//!
//! All three are interned handles. Expressions are simplified as they are built, by the same local rules
//! as MLIR's, so that equal text gives equal handles; `simplify` goes further.

mod arithmetic;
mod expr;
mod flatten;
mod map;
mod permutation;
mod set;
mod strides;

pub(crate) use expr::Node;
pub use expr::{AffineExpr, AffineExprKind, AffineOperand, BinaryOp};
pub use map::AffineMap;
pub use set::{Constraint, IntegerSet};
