//! The `affine` dialect: loops, conditions and memory accesses whose indices are affine functions.

mod access;
mod build;
mod canonicalize;
mod conditional;
mod dma;
mod for_loop;
#[rustfmt::skip]
mod generated;
mod indices;
mod inputs;
mod meaning;
mod parallel;
mod scope;

pub use build::{Bound, load, loop_nest, store};
#[cfg(feature = "tensor")]
pub(crate) use canonicalize::sum;
pub use generated::*;
pub use scope::Scope;
