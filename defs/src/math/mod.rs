//! The `math` dialect: elementary functions.

#[rustfmt::skip]
mod generated;
pub(crate) mod meaning;

pub use generated::*;
use ods_runtime::hooks::MaterializeConstant;

pub use crate::shared::elementary::doubles;
use crate::shared::rewrite::*;

impl MaterializeConstant for MathDialect {
    fn materialize_constant(builder: &mut Builder<'_>, value: Attr, ty: Type) -> Option<Value> {
        crate::arith::ArithDialect::materialize_constant(builder, value, ty)
    }
}

impl Canonicalize for MathDialect {
    fn canonicalizations(patterns: &mut Patterns<'_>) {
        add_for_each(patterns, Self::INFO.ops, propagate_poison);
    }
}
