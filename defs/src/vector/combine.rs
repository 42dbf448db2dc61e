//! The arithmetic behind each kind of reduction.

use ods_runtime::prelude::*;

use super::CombiningKind;
use crate::arith::AtomicRMWKind;

impl CombiningKind {
    /// The same operation on numbers of type `ty`, under the name that `arith` has for it.
    pub fn for_type(self, ty: Type, ctx: &Context) -> AtomicRMWKind {
        let is_float = ty.element_or_self(ctx).is_float(ctx);
        match self {
            Self::Add if is_float => AtomicRMWKind::Addf,
            Self::Mul if is_float => AtomicRMWKind::Mulf,
            Self::Add => AtomicRMWKind::Addi,
            Self::Mul => AtomicRMWKind::Muli,
            Self::And => AtomicRMWKind::Andi,
            Self::Or => AtomicRMWKind::Ori,
            Self::Xor => AtomicRMWKind::Xori,
            Self::Minsi => AtomicRMWKind::Mins,
            Self::Minui => AtomicRMWKind::Minu,
            Self::Maxsi => AtomicRMWKind::Maxs,
            Self::Maxui => AtomicRMWKind::Maxu,
            Self::Minimumf => AtomicRMWKind::Minimumf,
            Self::Maximumf => AtomicRMWKind::Maximumf,
            Self::Minnumf => AtomicRMWKind::Minnumf,
            Self::Maxnumf => AtomicRMWKind::Maxnumf,
        }
    }

    /// Builds the op that combines `lhs` and `rhs` in this way.
    pub fn combine(self, builder: &mut Builder<'_>, lhs: Value, rhs: Value) -> Result<Value> {
        self.for_type(lhs.ty(builder), builder).combine(builder, lhs, rhs)
    }
}
