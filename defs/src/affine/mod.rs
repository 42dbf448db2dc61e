//! The `affine` dialect: loops, conditions and memory accesses whose indices are affine functions.

mod access;
mod conditional;
mod dma;
mod for_loop;
#[rustfmt::skip]
mod generated;
mod indices;
mod inputs;
mod parallel;
mod scope;

pub use generated::*;
pub use scope::Scope;
