//! The settings of One-Shot Bufferize.

use ods_runtime::prelude::*;

/// The order in which ops get the chance to work in place. Every order gives a right result.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Heuristic {
    /// From the last op to the first.
    #[default]
    BottomUp,
    /// From the first op to the last.
    TopDown,
    /// First the ops that lead to what regions yield, then the others from the last to the first.
    BottomUpFromTerminators,
    /// At random, from this seed.
    Fuzzer(u64),
}

/// The settings of One-Shot Bufferize.
#[derive(Default)]
pub struct Options {
    /// Whether signatures, calls and returns are bufferized too.
    pub bufferize_function_boundaries: bool,
    /// Whether ops that cannot be bufferized stay as they are.
    pub allow_unknown_ops: bool,
    /// Whether a loop may yield another buffer than the one it was given.
    pub allow_return_allocs_from_loops: bool,
    /// Whether to copy before every write, in place of the analysis.
    pub copy_before_write: bool,
    /// The functions in which to copy before every write.
    pub no_analysis_func_filter: Vec<String>,
    /// If not empty, only ops of these dialects are bufferized.
    pub dialect_filter: Vec<String>,
    /// The order of the analysis.
    pub heuristic: Heuristic,
    /// Whether the runs of a parallel region get their own copy of what they write and read.
    pub check_parallel_regions: bool,
    /// Whether to stop after marking the ops with the decisions of the analysis.
    pub test_analysis_only: bool,
    /// Whether to mark the ops of each conflict too.
    pub print_conflicts: bool,
    /// Whether to mark each op with the aliases of the values that it defines.
    pub dump_alias_sets: bool,
}

impl Options {
    /// The op's interface, unless it has none or these options leave the op alone.
    pub fn bufferizable(&self, op: Op, ir: &Ir) -> Option<super::DynBufferizable> {
        let dialect = op.dialect_name(ir);
        let is_listed = self.dialect_filter.is_empty()
            || self.dialect_filter.iter().any(|name| name == dialect);
        let is_allowed = is_listed && (self.bufferize_function_boundaries || dialect != "func");
        op.cast(ir).filter(|_| is_allowed)
    }
}
