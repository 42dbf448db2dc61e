//! MLIR's core dialects and SPIR-V, each behind the cargo feature of its name.
//!
//! A dialect's folder holds its `.td` file, the code generated from it, and its hooks.

#[cfg(feature = "affine")]
pub mod affine;
#[cfg(feature = "arith")]
pub mod arith;
#[cfg(feature = "bufferization")]
pub mod bufferization;
#[cfg(feature = "builtin")]
pub mod builtin;
#[cfg(feature = "cf")]
pub mod cf;
#[cfg(feature = "complex")]
pub mod complex;
#[cfg(feature = "func")]
pub mod func;
#[cfg(feature = "gpu")]
pub mod gpu;
#[cfg(feature = "index")]
pub mod index;
#[cfg(feature = "linalg")]
pub mod linalg;
#[cfg(feature = "math")]
pub mod math;
#[cfg(feature = "memref")]
pub mod memref;
#[cfg(feature = "scf")]
pub mod scf;
pub mod shared;
#[cfg(feature = "spirv")]
pub mod spirv;
#[cfg(feature = "tensor")]
pub mod tensor;
#[cfg(feature = "ub")]
pub mod ub;
#[cfg(feature = "vector")]
pub mod vector;

// The `.td` files serve other crates too, so their Rust names this one from outside.
#[allow(unused_extern_crates)]
extern crate self as ods_defs;

use ods_runtime::Context;

/// Registers every dialect whose feature is on.
pub fn register_all(context: &mut Context) {
    let dialects: &[fn(&mut Context)] = &[
        #[cfg(feature = "affine")]
        affine::register,
        #[cfg(feature = "arith")]
        arith::register,
        #[cfg(feature = "bufferization")]
        bufferization::register,
        #[cfg(feature = "builtin")]
        builtin::register,
        #[cfg(feature = "cf")]
        cf::register,
        #[cfg(feature = "complex")]
        complex::register,
        #[cfg(feature = "func")]
        func::register,
        #[cfg(feature = "gpu")]
        gpu::register,
        #[cfg(feature = "index")]
        index::register,
        #[cfg(feature = "linalg")]
        linalg::register,
        #[cfg(feature = "math")]
        math::register,
        #[cfg(feature = "memref")]
        memref::register,
        #[cfg(feature = "scf")]
        scf::register,
        #[cfg(feature = "spirv")]
        spirv::register,
        #[cfg(feature = "tensor")]
        tensor::register,
        #[cfg(feature = "ub")]
        ub::register,
        #[cfg(feature = "vector")]
        vector::register,
    ];
    dialects.iter().for_each(|register| register(context));
}
