//! The `bufferization` dialect: the border between tensors and the buffers that hold them.
//!
//! Builtin tensors are tensor-like and builtin memrefs are buffer-like. A dialect's own type
//! becomes so by implementing [`TensorLikeType`] or [`BufferLikeType`].

mod attributes;
mod canonicalize;
#[rustfmt::skip]
mod generated;
mod meaning;
mod ops;
mod types;

pub use attributes::{ACCESS, BUFFER_LAYOUT, MANUAL_DEALLOCATION, WRITABLE};
pub use generated::*;
pub use types::{cast_always_holds, contents_type, is_buffer_like, is_tensor_like, verify_holds};
