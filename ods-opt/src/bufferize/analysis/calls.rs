//! Keeps the summary of each function, for the calls of it.
//!
//! A recursive call comes before its callee is analyzed, and finds the worst summary. That takes
//! every result to be writable; the callee then sees to the writability.

use ods_runtime::analysis::CallGraph;
use ods_runtime::prelude::*;
use rustc_hash::FxHashMap;

use super::summary::Summary;
use crate::bufferize::Options;

struct Function {
    summary: Summary,
    is_analyzed: bool,
    /// Whether a caller is analyzed before it.
    is_recursive: bool,
}

/// The functions whose boundaries are bufferized, and the calls of them.
#[derive(Default)]
pub(super) struct Calls {
    functions: FxHashMap<Op, Function>,
    graph: CallGraph,
}

impl Calls {
    pub fn new(graph: CallGraph, functions: &[Op], ir: &Ir, options: &Options) -> Self {
        let functions = functions.iter().filter_map(|&op| {
            options.bufferizable(op, ir)?;
            let summary = Summary::of_signature(op.cast(ir)?, ir);
            Some((op, Function { summary, is_analyzed: false, is_recursive: false }))
        });
        Self { functions: functions.collect(), graph }
    }

    pub fn is_function(&self, op: Op) -> bool {
        self.functions.contains_key(&op)
    }

    pub fn is_recursive(&self, function: Op) -> bool {
        self.functions[&function].is_recursive
    }

    pub fn summary_for(&self, call: Op) -> Option<&Summary> {
        Some(&self.functions.get(&self.graph.callee(call)?)?.summary)
    }

    pub fn record(&mut self, function: Op, summary: Summary) {
        if let Some(function) = self.functions.get_mut(&function) {
            function.summary = summary;
            function.is_analyzed = true;
        }
    }

    /// Notes that `caller` was analyzed with the summaries that exist by now.
    pub fn note_assumptions(&mut self, caller: Op) {
        for callee in self.graph.callees(caller) {
            if let Some(callee) = self.functions.get_mut(&callee) {
                callee.is_recursive |= !callee.is_analyzed;
            }
        }
    }
}
