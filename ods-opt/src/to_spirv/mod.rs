//! Lowers arith, math, index, memref, vector, func, cf and scf to SPIR-V.
//!
//! Each dialect's module adds its patterns to a [`Lowering`]. A pattern succeeds only if the target
//! has every op and type that it builds; an op with no such pattern stays as it is.

pub mod arith;
pub mod control_flow;
mod emit;
mod emulation;
pub mod gpu;
pub mod index;
pub mod math;
pub mod memref;
pub mod scf;
pub mod storage_class;
mod types;
pub mod vector;

use ods_defs::builtin::UnrealizedConversionCastOp;
use ods_defs::spirv::{FunctionCallOp, Instruction, ReturnValueOp, TargetEnv};
use ods_runtime::pass::{self, Pass, PassInfo};
use ods_runtime::prelude::*;
use ods_runtime::rewrite::{Conversion, ConversionRewriter, Legality};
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

impl Default for Options {
    fn default() -> Self {
        Self {
            use_64bit_index: false,
            emulate_narrow_types: true,
            emulate_8bit_floats: true,
            bool_bits: 8,
            split_vector_accesses: false,
        }
    }
}

const OPTIONS: &[(&str, &str)] = &[
    ("use-64bit-index", "Make index 64 bits wide, and not 32"),
    (
        "emulate-lt-32-bit-scalar-types",
        "Use 32 bits for narrower numbers that the target lacks (default)",
    ),
    ("emulate-unsupported-float-types", "Hold 8-bit floats in integers (default)"),
    ("bool-num-bits", "The bits that an i1 takes in a memref (8)"),
    ("split-vector-accesses", "Load and store vectors by element, without casting pointers"),
];

impl Options {
    fn parse(options: &pass::Options) -> Result<Self> {
        let default = Self::default();
        let bool_bits = options.get("bool-num-bits")?.unwrap_or(default.bool_bits);
        ensure!(matches!(bool_bits, 8 | 16 | 32), "bool-num-bits must be 8, 16 or 32");
        Ok(Self {
            use_64bit_index: options.flag("use-64bit-index", default.use_64bit_index)?,
            emulate_narrow_types: options
                .flag("emulate-lt-32-bit-scalar-types", default.emulate_narrow_types)?,
            emulate_8bit_floats: options
                .flag("emulate-unsupported-float-types", default.emulate_8bit_floats)?,
            bool_bits,
            split_vector_accesses: options
                .flag("split-vector-accesses", default.split_vector_accesses)?,
        })
    }
}

/// A lowering for `target` with the patterns that `dialects` add.
pub fn lowering<'a>(target: TargetEnv, options: Options, dialects: &[AddPatterns]) -> Lowering<'a> {
    let mut lowering = Lowering::new(SpirvTypes::new(target, options), legality);
    dialects.iter().for_each(|add_patterns| add_patterns(&mut lowering));
    lowering
}

fn legality(op: Op, ir: &Ir, types: &SpirvTypes) -> Legality {
    let is_legal = match Instruction::of(op, ir) {
        // These have only the types of a converted signature, and must follow their function.
        Some(_) if op.is::<ReturnValueOp>(ir) || op.is::<FunctionCallOp>(ir) => true,
        Some(_) => op.fits_definition(ir) && types.target().allows_op(op, ir),
        None => op.is::<UnrealizedConversionCastOp>(ir),
    };
    if is_legal { Legality::Legal } else { Legality::Unknown }
}

fn pass_with(options: &pass::Options, dialects: &'static [AddPatterns]) -> Result<Box<dyn Pass>> {
    let options = Options::parse(options)?;
    Ok(Box::new(move |root: Op, ir: &mut Ir| {
        lowering(TargetEnv::of(root, ir), options, dialects).apply(ir, root)
    }))
}

macro_rules! passes {
    ($($constant:ident: $dialect:literal => [$($patterns:path),+];)*) => {$(
        #[doc = concat!("`--convert-", $dialect, "-to-spirv`.")]
        pub const $constant: PassInfo = PassInfo::new(
            concat!("convert-", $dialect, "-to-spirv"),
            concat!("Lower the ", $dialect, " dialect to SPIR-V"),
            |options| pass_with(options, &[$($patterns),+]),
        )
        .with_options(OPTIONS);
    )*};
}

passes! {
    ARITH: "arith" => [arith::add_patterns];
    CF: "cf" => [control_flow::add_branch_patterns];
    FUNC: "func" => [control_flow::add_function_patterns];
    INDEX: "index" => [index::add_patterns];
    MATH: "math" => [math::add_patterns];
    MEMREF: "memref" => [memref::add_patterns];
    // As in MLIR, this pass takes along what usually stands in and around loops.
    SCF: "scf" => [
        scf::add_patterns, arith::add_patterns, control_flow::add_function_patterns,
        memref::add_patterns, index::add_patterns
    ];
    VECTOR: "vector" => [vector::add_patterns];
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
