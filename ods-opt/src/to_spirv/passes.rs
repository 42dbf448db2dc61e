//! Runs the passes that `Passes.td` declares.

use ods_defs::spirv::TargetEnv;
use ods_runtime::prelude::*;

use super::generated::*;
use super::{AddPatterns, Options, lowering};
use super::{arith, control_flow, gpu, index, math, memref, scf, storage_class, vector};

impl Default for Options {
    fn default() -> Self {
        Self::from(&ConvertGpu::default())
    }
}

/// Gives each conversion its work, a function of the root, the IR and the [`Options`].
macro_rules! conversions {
    ($($pass:ident => $work:expr;)*) => {$(
        impl From<&$pass> for Options {
            fn from(pass: &$pass) -> Self {
                Self {
                    use_64bit_index: pass.use_64bit_index,
                    emulate_narrow_types: pass.emulate_narrow_types,
                    emulate_8bit_floats: pass.emulate_8bit_floats,
                    bool_bits: pass.bool_bits,
                    split_vector_accesses: pass.split_vector_accesses,
                }
            }
        }

        impl Run for $pass {
            fn run(&self, root: Op, ir: &mut Ir) -> Result {
                $work(root, ir, self.into())
            }

            fn check_options(&self) -> Result {
                ensure!(matches!(self.bool_bits, 8 | 16 | 32), "bool-num-bits must be 8, 16 or 32");
                Ok(())
            }
        }
    )*};
}

fn with(dialects: &[AddPatterns]) -> impl Fn(Op, &mut Ir, Options) -> Result {
    move |root, ir, options| lowering(TargetEnv::of(root, ir), options, dialects).apply(ir, root)
}

conversions! {
    ConvertGpu => gpu::convert_gpu_to_spirv;
    ConvertArith => with(&[arith::add_patterns]);
    ConvertCf => with(&[control_flow::add_branch_patterns]);
    ConvertFunc => with(&[control_flow::add_function_patterns]);
    ConvertIndex => with(&[index::add_patterns]);
    ConvertMath => with(&[math::add_patterns]);
    ConvertMemRef => with(&[memref::add_patterns]);
    // As in MLIR, this pass takes along what usually stands in and around loops.
    ConvertScf => with(&[
        scf::add_patterns, arith::add_patterns, control_flow::add_function_patterns,
        memref::add_patterns, index::add_patterns,
    ]);
    ConvertVector => with(&[vector::add_patterns]);
}

impl Run for MapStorageClass {
    fn run(&self, root: Op, ir: &mut Ir) -> Result {
        let api = ClientApi::of(root, ir).unwrap_or(self.client_api);
        storage_class::map_memory_spaces(root, ir, api)
    }
}
