//! `--one-shot-bufferize`: checks the declared options, and makes [`Options`] of them.

use ods_runtime::pass::PassInfo;
use ods_runtime::prelude::*;

use super::generated::{AnalysisOrder, BoundaryLayout, OneShotBufferize};
use super::{Heuristic, Hooks, Layout, MemorySpace, Options, one_shot_bufferize};

/// `--one-shot-bufferize`.
pub const PASS: PassInfo = OneShotBufferize::INFO;

impl Run for OneShotBufferize {
    fn run(&self, root: Op, ir: &mut Ir) -> Result {
        one_shot_bufferize(root, ir, &self.clone().into())
    }

    fn check_options(&self) -> Result {
        ensure!(
            !(self.must_infer_memory_space && self.use_encoding_for_memory_space),
            "only one of 'must-infer-memory-space' and 'use-encoding-for-memory-space' may be given"
        );
        ensure!(
            !(self.copy_before_write && self.test_analysis_only),
            "'copy-before-write' cannot be used with 'test-analysis-only'"
        );
        for (name, is_given) in
            [("print-conflicts", self.print_conflicts), ("dump-alias-sets", self.dump_alias_sets)]
        {
            ensure!(!is_given || self.test_analysis_only, "'{name}' requires 'test-analysis-only'");
        }
        ensure!(
            self.buffer_alignment == 0 || self.buffer_alignment.is_power_of_two(),
            "'buffer-alignment' must be 0 or a power of two"
        );
        Ok(())
    }
}

impl Default for Options {
    fn default() -> Self {
        OneShotBufferize::default().into()
    }
}

impl Default for Layout {
    fn default() -> Self {
        OneShotBufferize::default().unknown_type_conversion
    }
}

impl From<OneShotBufferize> for Options {
    fn from(pass: OneShotBufferize) -> Self {
        Self {
            bufferize_function_boundaries: pass.bufferize_function_boundaries,
            allow_unknown_ops: pass.allow_unknown_ops,
            allow_return_allocs_from_loops: pass.allow_return_allocs_from_loops,
            copy_before_write: pass.copy_before_write,
            no_analysis_func_filter: pass.no_analysis_func_filter,
            dialect_filter: pass.dialect_filter,
            heuristic: match pass.analysis_heuristic {
                AnalysisOrder::BottomUp => Heuristic::BottomUp,
                AnalysisOrder::TopDown => Heuristic::TopDown,
                AnalysisOrder::BottomUpFromTerminators => Heuristic::BottomUpFromTerminators,
                AnalysisOrder::Fuzzer => Heuristic::Fuzzer(pass.analysis_fuzzer_seed),
            },
            check_parallel_regions: pass.check_parallel_regions,
            test_analysis_only: pass.test_analysis_only,
            print_conflicts: pass.print_conflicts,
            dump_alias_sets: pass.dump_alias_sets,
            function_boundary_layout: match pass.function_boundary_type_conversion {
                BoundaryLayout::Infer => None,
                BoundaryLayout::FullyDynamic => Some(Layout::FullyDynamic),
                BoundaryLayout::Identity => Some(Layout::Identity),
            },
            unknown_layout: pass.unknown_type_conversion,
            memory_space: match (pass.must_infer_memory_space, pass.use_encoding_for_memory_space) {
                (true, _) => MemorySpace::MustInfer,
                (_, true) => MemorySpace::Encoding,
                _ => MemorySpace::Default,
            },
            buffer_alignment: pass.buffer_alignment,
            hooks: Hooks::default(),
        }
    }
}
