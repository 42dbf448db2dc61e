//! Rules and queries that several dialects have in common.

#[cfg(any(feature = "arith", feature = "spirv"))]
pub(crate) mod arithmetic;
#[cfg(any(feature = "affine", feature = "scf"))]
pub(crate) mod choice;
mod constant;
#[cfg(any(feature = "complex", feature = "math"))]
pub(crate) mod elementary;
#[cfg(any(feature = "memref", feature = "tensor"))]
pub(crate) mod fold;
#[cfg(any(feature = "func", feature = "spirv"))]
pub(crate) mod function;
#[cfg(any(feature = "arith", feature = "index", feature = "spirv"))]
pub(crate) mod integers;
#[cfg(any(feature = "linalg", feature = "vector"))]
pub(crate) mod iterators;
#[cfg(any(feature = "affine", feature = "scf"))]
pub(crate) mod loops;
#[cfg(any(feature = "arith", feature = "index", feature = "spirv"))]
pub(crate) mod meaning;
#[cfg(any(feature = "affine", feature = "scf"))]
pub(crate) mod nest;
#[cfg(any(feature = "memref", feature = "tensor"))]
pub(crate) mod reassociation;
#[cfg(feature = "scf")]
pub(crate) mod region_flow;
#[cfg(feature = "memref")]
pub(crate) mod reshapes;
pub(crate) mod rewrite;
#[cfg(feature = "memref")]
pub(crate) mod shaped;
#[cfg(any(feature = "memref", feature = "tensor"))]
pub(crate) mod shapes;
#[cfg(any(feature = "memref", feature = "tensor"))]
pub(crate) mod sizes;
#[cfg(any(feature = "memref", feature = "tensor"))]
pub(crate) mod slice;
#[cfg(any(feature = "cf", feature = "spirv"))]
pub(crate) mod switch;
#[cfg(any(feature = "affine", feature = "vector"))]
pub(crate) mod vectors;

#[cfg(any(feature = "arith", feature = "spirv"))]
pub use arithmetic::with_scalar;
pub use constant::{constant_entry, constant_int};
