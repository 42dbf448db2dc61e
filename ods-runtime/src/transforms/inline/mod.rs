//! Inlines calls, callees first, and tidies each function as it goes.
//!
//! A function with one call is not done on its own: its body moves, and its calls are inlined in
//! the new place. So a long chain of such functions is moved once, and not once for each link.

mod call;
mod layout;

use rustc_hash::{FxHashMap, FxHashSet};

use self::call::inline_unordered;
pub use self::call::{InlineMode, inline_call};
use self::layout::BlockLayout;
use super::symbol_dce::is_discardable;
use super::{Inline, PASSES};
use crate::analysis::{CallGraph, SymbolUses};
use crate::interfaces::{DynCallOpInterface, DynCallableOpInterface};
use crate::pass::{PassManager, Pipeline};
use crate::prelude::*;

/// Copying stops once it has made this many ops, and [`GROWTH_PER_OP`] for each that there was.
const GROWTH: usize = 2_000_000;
const GROWTH_PER_OP: usize = 20;

impl Run for Inline {
    fn check_options(&self) -> Result {
        self.pipelines().map(drop)
    }

    fn run(&self, root: Op, ir: &mut Ir) -> Result {
        if !root.has_trait(ir, Traits::SYMBOL_TABLE) {
            return Err(root.error(
                ir,
                "was scheduled to run under the inliner, but does not define a symbol table",
            ));
        }
        let (graph, uses) = (CallGraph::of(root, ir), SymbolUses::of(root, ir));
        let mut inliner = Inliner::new(self, &graph, &uses, root, ir)?;
        for &function in graph.bottom_up().iter().flatten() {
            if !inliner.postponed.contains(&function) && !is_unused(function, &uses, root, ir) {
                inliner.finish(function, ir)?;
            }
        }
        // The one call of each of these was refused, or is gone.
        for &function in graph.bottom_up().iter().flatten().rev() {
            if inliner.postponed.remove(&function) {
                inliner.finish(function, ir)?;
            }
        }
        // As in MLIR, what only these functions use is left to `--symbol-dce`.
        let (uses, mut unused) = (SymbolUses::of(root, ir), graph.functions().to_vec());
        unused.retain(|&function| function.is_live(ir) && is_unused(function, &uses, root, ir));
        unused.into_iter().rev().for_each(|function| ir.erase(function));
        Ok(())
    }
}

impl Inline {
    /// Those for one kind of function, then the default.
    fn pipelines(&self) -> Result<Vec<Pipeline>> {
        let default = format!("any({})", self.default_pipeline);
        self.op_pipelines
            .iter()
            .chain([&default])
            .map(|text| Pipeline::parse(text, PASSES))
            .collect()
    }
}

struct Inliner<'a> {
    pass: &'a Inline,
    root: Op,
    graph: &'a CallGraph,
    pipelines: Vec<Pipeline>,
    symbols: SymbolTables,
    layout: BlockLayout,
    /// The functions that one call uses and nothing else, and that wait to be moved there.
    postponed: FxHashSet<Op>,
    /// The index of each function's strongly connected component.
    components: FxHashMap<Op, usize>,
    /// The number of ops in each function that is finished and does not call itself.
    sizes: FxHashMap<Op, usize>,
    /// How many more ops may be copied.
    budget: usize,
}

impl<'a> Inliner<'a> {
    fn new(
        pass: &'a Inline,
        graph: &'a CallGraph,
        uses: &SymbolUses,
        root: Op,
        ir: &Ir,
    ) -> Result<Self> {
        let can_move = |&function: &Op| {
            pass.inlining_threshold < 0
                && graph.call_sites(function).len() == 1
                && uses.uses(function).count() == 1
                && is_discardable(function, root, ir)
        };
        let components = graph.bottom_up().iter().zip(0..);
        Ok(Self {
            pass,
            root,
            graph,
            pipelines: pass.pipelines()?,
            symbols: SymbolTables::new(),
            layout: BlockLayout::default(),
            postponed: graph.functions().iter().copied().filter(can_move).collect(),
            components: components
                .flat_map(|(members, index)| members.iter().map(move |&member| (member, index)))
                .collect(),
            sizes: FxHashMap::default(),
            budget: GROWTH + GROWTH_PER_OP * root.walk(ir).count(),
        })
    }

    /// Inlines into `function` and tidies it, until tidying shows no new call to inline.
    fn finish(&mut self, function: Op, ir: &mut Ir) -> Result {
        if !function.is_live(ir) {
            return Ok(());
        }
        let mut seen = FxHashSet::default();
        let mut is_tidy = self.pass.inlining_threshold >= 0;
        if is_tidy {
            self.tidy(function, ir)?;
        }
        for _ in 0..self.pass.max_iterations {
            let mut calls = calls_in(function, ir);
            calls.retain(|call| !seen.contains(&**call));
            if calls.is_empty() && is_tidy {
                break;
            }
            let size = (self.pass.inlining_threshold >= 0).then(|| function.walk(ir).count());
            // From the last call to the first, so that splitting a block moves each op once.
            while let Some(call) = calls.pop() {
                seen.insert(*call);
                match self.inline(call, function, size, ir) {
                    Some((InlineMode::Move, exposed)) => calls.extend(exposed),
                    // These have had their turn in the callee.
                    Some((InlineMode::Copy, exposed)) => {
                        seen.extend(exposed.into_iter().map(Op::from))
                    }
                    None => {}
                }
            }
            std::mem::take(&mut self.layout).apply(ir);
            self.tidy(function, ir)?;
            is_tidy = true;
        }
        if self.graph.callees(function).all(|callee| callee != function) {
            self.sizes.insert(function, function.walk(ir).count());
        }
        Ok(())
    }

    fn inline(
        &mut self,
        call: DynCallOpInterface,
        caller: Op,
        caller_size: Option<usize>,
        ir: &mut Ir,
    ) -> Option<(InlineMode, Vec<DynCallOpInterface>)> {
        let callee: DynCallableOpInterface =
            call.resolve_callee(ir, &mut self.symbols)?.cast(ir)?;
        let is_allowed = call.may_be_inlined(ir)
            && callee.may_be_inlined(ir)
            && self.root.is_ancestor_of(ir, *callee)
            && keeps_its_symbols(*callee, *call, ir);
        let is_only_call = self.graph.call_sites(*callee).iter().map(|site| **site).eq([*call]);
        if is_allowed && is_only_call && self.postponed.contains(&callee) {
            let exposed =
                inline_unordered(call, callee, InlineMode::Move, &mut self.layout, ir).ok()?;
            self.pass.num_inlined.increment();
            self.postponed.remove(&callee);
            self.symbols.erase(ir, *callee);
            return Some((InlineMode::Move, exposed));
        }
        (is_allowed && self.is_worth_copying(*callee, caller, caller_size)).then_some(())?;
        let exposed =
            inline_unordered(call, callee, InlineMode::Copy, &mut self.layout, ir).ok()?;
        self.pass.num_inlined.increment();
        self.budget -= self.sizes[&callee];
        Some((InlineMode::Copy, exposed))
    }

    /// A function in a cycle of calls is copied only out of the cycle.
    fn is_worth_copying(&self, callee: Op, caller: Op, caller_size: Option<usize>) -> bool {
        let Some(&size) = self.sizes.get(&callee) else {
            return false;
        };
        let percent = usize::try_from(self.pass.inlining_threshold).ok();
        size <= self.budget
            && percent
                .zip(caller_size)
                .is_none_or(|(most, whole)| most > 0 && 100 * size / whole <= most)
            && self.components.get(&callee) != self.components.get(&caller)
    }

    fn tidy(&self, function: Op, ir: &mut Ir) -> Result {
        let fits =
            |pipeline: &&Pipeline| pipeline.anchor().is_none_or(|name| name == function.name(ir));
        match self.pipelines.iter().find(fits) {
            Some(pipeline) if function.has_trait(ir, Traits::ISOLATED_FROM_ABOVE) => {
                PassManager::new().verify_each(false).run(pipeline, function, ir)
            }
            _ => Ok(()),
        }
    }
}

/// Whether `function` has a body and can go.
fn is_unused(function: Op, uses: &SymbolUses, root: Op, ir: &Ir) -> bool {
    !uses.is_used(function)
        && is_discardable(function, root, ir)
        && function.regions(ir).iter().any(|body| !body.is_empty(ir))
}

/// The calls in `function`, without those in functions inside it.
fn calls_in(function: Op, ir: &Ir) -> Vec<DynCallOpInterface> {
    let (mut calls, mut walk) = (Vec::new(), function.walk(ir));
    while let Some(op) = walk.next() {
        calls.extend(op.cast::<DynCallOpInterface>(ir));
        if op != function && !op.regions(ir).is_empty() && op.is::<DynCallableOpInterface>(ir) {
            walk.skip_regions();
        }
    }
    calls
}

/// Whether the references in `callee` would mean the same at `call`.
fn keeps_its_symbols(callee: Op, call: Op, ir: &Ir) -> bool {
    callee.nearest_symbol_table(ir) == call.nearest_symbol_table(ir) || {
        let uses = SymbolUses::of(callee, ir);
        callee.walk(ir).all(|op| uses.used_by(op).is_empty())
    }
}
