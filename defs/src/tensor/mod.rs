//! The `tensor` dialect: building, slicing and reshaping tensors, which are immutable values.

mod build;
pub(crate) mod canonicalize;
mod construction;
#[rustfmt::skip]
mod generated;
mod indexing;
mod meaning;
mod reshape;
mod slices;

pub use construction::{concatenated_shape, padded_shape};
pub use generated::*;
pub use reshape::{can_bitcast, can_cast};

pub use crate::shared::reassociation::Reassociation;
pub use crate::shared::slice::Slice;

use ods_runtime::hooks::MaterializeConstant;
use ods_runtime::prelude::*;

impl MaterializeConstant for TensorDialect {
    fn materialize_constant(builder: &mut Builder<'_>, value: Attr, ty: Type) -> Option<Value> {
        crate::complex::ComplexDialect::materialize_constant(builder, value, ty)
    }
}
