//! Lowers arith, math, index, memref, vector, func, cf and scf to SPIR-V.
//!
//! Each dialect's module adds its patterns to a [`Lowering`]. A pattern succeeds only if the target
//! has every op and type that it builds; an op with no such pattern stays as it is.

mod adaptor;
pub mod arith;
pub mod control_flow;
mod emulation;
#[rustfmt::skip]
mod generated;
mod float_controls;
pub mod gpu;
pub mod index;
pub mod math;
pub mod memref;
mod passes;
pub mod scf;
pub mod storage_class;
mod types;
pub mod vector;

pub use generated::*;
use std::cell::RefCell;

use ods_defs::builtin::UnrealizedConversionCastOp;
use ods_defs::spirv::{FunctionCallOp, Instruction, Requirements, ReturnValueOp, TargetEnv};
use ods_runtime::prelude::*;
use ods_runtime::rewrite::{Conversion, ConversionRewriter, Legality};
use rustc_hash::FxHashMap;
pub use types::SpirvTypes;

/// A conversion to SPIR-V, to which patterns can be added.
pub type Lowering<'a> = Conversion<'a, SpirvTypes>;

/// What the patterns of a [`Lowering`] build with.
pub type Rewriter<'a> = ConversionRewriter<'a, SpirvTypes>;

/// Adds the patterns of one dialect.
pub type AddPatterns = fn(&mut Lowering<'_>);

/// The choices that the target leaves open.
#[derive(Clone, Copy, Debug)]
pub struct Options {
    /// Whether `index` becomes `i64`, and not `i32`.
    pub use_64bit_index: bool,
    /// Whether 32 bits stand in for narrower numbers that the target lacks.
    pub emulate_narrow_types: bool,
    /// Whether integers hold the bits of 8-bit floats.
    pub emulate_8bit_floats: bool,
    /// How many bits an `i1` takes in a memref.
    pub bool_bits: u32,
    /// Whether a vector is loaded and stored element by element. The alternative is to cast the
    /// pointer, as MLIR does, which Vulkan's logical addressing does not allow.
    pub split_vector_accesses: bool,
}

/// A lowering for `target` with the patterns that `dialects` add.
pub fn lowering<'a>(target: TargetEnv, options: Options, dialects: &[AddPatterns]) -> Lowering<'a> {
    let mut lowering = Lowering::new(SpirvTypes::new(target, options), legality());
    dialects.iter().for_each(|add_patterns| add_patterns(&mut lowering));
    lowering
}

/// Tells whether the target has an op. Types repeat, so it keeps its verdict on each.
fn legality() -> impl Fn(Op, &Ir, &SpirvTypes) -> Legality {
    let allowed = RefCell::new(FxHashMap::default());
    move |op, ir, types| {
        let (target, mut allowed) = (types.target(), allowed.borrow_mut());
        let allows = |ty| *allowed.entry(ty).or_insert_with(|| target.allows_type(ty, None, ir));
        let is_legal = match Instruction::of(op, ir) {
            // These have only the types of a converted signature, and must follow their function.
            Some(_) if op.is::<ReturnValueOp>(ir) || op.is::<FunctionCallOp>(ir) => true,
            Some(_) => {
                op.fits_definition(ir)
                    && target.allows(&Requirements::of_op(op, ir))
                    && Requirements::types_of(op, ir).all(allows)
            }
            None => op.is::<UnrealizedConversionCastOp>(ir),
        };
        if is_legal { Legality::Legal } else { Legality::Unknown }
    }
}

/// The patterns of all dialects.
pub const ALL_PATTERNS: &[AddPatterns] = &[
    arith::add_patterns,
    control_flow::add_branch_patterns,
    control_flow::add_function_patterns,
    index::add_patterns,
    math::add_patterns,
    memref::add_patterns,
    scf::add_patterns,
    vector::add_patterns,
];
