//! The `math` dialect: elementary functions.

#[rustfmt::skip]
mod generated;
pub(crate) mod meaning;

pub use generated::*;
use ods_runtime::hooks::MaterializeConstant;
use ods_runtime::prelude::*;

impl MaterializeConstant for MathDialect {
    fn materialize_constant(builder: &mut Builder<'_>, value: Attr, ty: Type) -> Option<Value> {
        crate::arith::ArithDialect::materialize_constant(builder, value, ty)
    }
}
