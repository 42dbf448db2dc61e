//! Decides which operands are used in place, and copies the others.
//!
//! The analysis is akin to register coalescing. Ops are laid out on a [`timeline`], where each
//! tensor is live for some spans, and each write takes one. Tensors that share a buffer form one of
//! the alias [`sets`], in which no write may fall into a live span. Using an operand in place joins
//! its set to those of its aliases, and [`decide`] allows that if the invariant survives. As the
//! invariant holds after each decision, their order affects only the number of copies.
//!
//! Functions are analyzed one by one, callees first; each gets a [`summary`] for its callers.

mod annotate;
mod calls;
mod copies;
mod cycles;
mod decide;
mod equivalence_classes;
mod exposure;
mod facts;
mod flow;
mod intervals;
mod order;
mod outcome;
mod sets;
mod summary;
mod timeline;
mod use_def;

use ods_runtime::analysis::CallGraph;
use ods_runtime::interfaces::DynFunctionOpInterface;
use ods_runtime::prelude::*;

pub use copies::SHAPE_ONLY;
pub use facts::{AliasSet, Facts};
pub use outcome::Outcome;
pub use summary::Summary;

use self::annotate::Annotator;
use self::calls::Calls;
use self::decide::Decisions;
use self::flow::Flow;
use self::timeline::Timeline;
use self::use_def::UseDefChains;
use super::Options;

/// Inserts `bufferization.alloc_tensor` ops, so that every op in `root` may work in place.
///
/// With [`Options::test_analysis_only`], it marks the ops with its decisions instead. If boundaries
/// are bufferized, it gives the functions in `root`, callees first.
///
/// # Errors
/// No copy can resolve some conflict, or an op refuses the decisions.
pub(super) fn analyze(root: Op, ir: &mut Ir, options: &Options) -> Result<Vec<Op>> {
    if !root.has_trait(ir, Traits::ISOLATED_FROM_ABOVE) {
        return Err(root.error(ir, "cannot be bufferized alone, as it is not isolated from above"));
    }
    let graph = match options.bufferize_function_boundaries {
        true => CallGraph::of(root, ir),
        false => CallGraph::default(),
    };
    let is_member = |op: &Op| op.parent_op(ir) == Some(root) && op.is::<DynFunctionOpInterface>(ir);
    let functions: Vec<Op> =
        graph.bottom_up().iter().flatten().copied().filter(is_member).collect();
    let mut calls = Calls::new(graph, &functions, ir, options);
    let units: Vec<Op> = functions.iter().copied().filter(|&op| calls.is_function(op)).collect();
    let mut annotator = options.test_analysis_only.then(|| Annotator::new(options));
    for unit in units.into_iter().chain([root]) {
        let mut analysis = Analysis::new(unit, ir, options, calls)?;
        analysis.run(ir)?;
        let function = unit.cast::<DynFunctionOpInterface>(ir);
        let summary = function
            .filter(|_| analysis.facts.calls.is_function(unit))
            .map(|function| analysis.summarize(function, ir));
        match &mut annotator {
            Some(annotator) => annotator.annotate(&analysis, summary.as_ref(), ir),
            None => analysis.insert_copies(ir)?,
        }
        calls = analysis.facts.calls;
        if let Some(summary) = summary.filter(|_| !options.copy_before_write) {
            calls.record(unit, summary);
        }
    }
    Ok(functions)
}

/// The analysis of one function, or of all that is outside the functions.
struct Analysis<'a> {
    unit: Op,
    options: &'a Options,
    /// Whether every write gets a copy.
    is_skipped: bool,
    timeline: Timeline,
    flow: Flow,
    chains: UseDefChains,
    facts: Facts,
    decisions: Decisions,
    /// The operands to copy although they are in place.
    requested_copies: Vec<Use>,
    /// The operands to copy into the buffers of other tensors.
    materializations: Vec<(Use, Value)>,
}

impl<'a> Analysis<'a> {
    fn new(unit: Op, ir: &Ir, options: &'a Options, calls: Calls) -> Result<Self> {
        let is_unit = |name: &String| unit.symbol_name(ir) == Some(name);
        let timeline = Timeline::of(unit, ir, options, &calls)?;
        let mut facts = Facts::new(&timeline, calls);
        let flow = Flow::of(&timeline, ir, &mut facts);
        flow.check_order(&timeline, ir)?;
        Ok(Self {
            unit,
            options,
            is_skipped: options.copy_before_write
                || options.no_analysis_func_filter.iter().any(is_unit),
            chains: UseDefChains::of(&timeline, &flow, ir),
            decisions: Decisions::new(&flow),
            requested_copies: Vec::new(),
            materializations: Vec::new(),
            timeline,
            flow,
            facts,
        })
    }

    fn run(&mut self, ir: &Ir) -> Result {
        self.seed_sets(ir)?;
        for step in order::steps(self.options.heuristic, &self.timeline, &self.flow, ir) {
            for operand in self.flow.operands_of(step) {
                self.decide(operand, ir);
            }
        }
        self.conclude(ir)
    }
}
