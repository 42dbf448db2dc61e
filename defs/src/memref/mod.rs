//! The `memref` dialect: buffers, views of them, and access to their elements.
//!
//! The functions here give the types of views, so that passes can ask before they build.

mod access;
mod allocation;
mod build;
mod canonicalize;
mod cast;
mod dma;
#[rustfmt::skip]
mod generated;
pub(crate) mod access_meaning;
mod metadata;
pub(crate) mod prefetch;
mod reshape;
mod syntax;
#[cfg(test)]
mod tests;
mod view;
mod view_meaning;

#[cfg(feature = "gpu")]
pub(crate) use allocation::verify_allocation;

pub use cast::{can_cast, can_cast_memory_space, cast_always_holds, tensor_type};
pub use dma::{Place, Transfer, dma_scatters};
pub use generated::*;
pub use reshape::{collapsed_type, expanded_type, is_surely_collapsible};
pub use view::{rank_reduced_subview_type, subview_type, transposed_type};

pub use crate::shared::reassociation::Reassociation;
pub use crate::shared::slice::Slice;

use ods_runtime::hooks::MaterializeConstant;
use ods_runtime::{MemRefType, prelude::*};

impl MaterializeConstant for MemrefDialect {
    fn materialize_constant(builder: &mut Builder<'_>, value: Attr, ty: Type) -> Option<Value> {
        crate::arith::ArithDialect::materialize_constant(builder, value, ty)
    }
}

/// The type of an operand or result that its constraint makes a ranked memref.
fn ranked(ir: &Ir, value: Value) -> MemRefType {
    value.ty(ir).cast(ir).expect("constraints are checked before hooks run")
}
