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
        for mut level in levels(&graph) {
            level.retain(|&function| {
                function.is_live(ir)
                    && !inliner.postponed.contains(&function)
                    && !is_unused(function, &uses, root, ir)
            });
            inliner.finish(level, ir)?;
        }
        // The one call of each of these was refused, or is gone.
        for &function in graph.bottom_up().iter().flatten().rev() {
            if inliner.postponed.remove(&function) {
                inliner.finish(vec![function], ir)?;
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
    uses: &'a SymbolUses,
    pipelines: Vec<Pipeline>,
    symbols: SymbolTables,
    layout: BlockLayout,
    /// The functions that one call uses and nothing else, and that wait to be moved there.
    postponed: FxHashSet<Op>,
    /// The index of each function's strongly connected component.
    components: FxHashMap<Op, usize>,
    /// The number of ops in each function that is finished, is used, and does not call itself.
    sizes: FxHashMap<Op, usize>,
    /// How many more ops may be copied.
    budget: usize,
}

impl<'a> Inliner<'a> {
    fn new(
        pass: &'a Inline,
        graph: &'a CallGraph,
        uses: &'a SymbolUses,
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
            uses,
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

    /// Inlines into `functions` and tidies them, until tidying shows no new call to inline.
    fn finish(&mut self, mut functions: Vec<Op>, ir: &mut Ir) -> Result {
        let (mut pending, mut seen) = (functions.clone(), FxHashSet::default());
        let mut is_tidy = self.pass.inlining_threshold >= 0;
        if is_tidy {
            self.tidy(&pending, ir)?;
        }
        for _ in 0..self.pass.max_iterations {
            pending.retain(|&function| {
                function.is_live(ir) && (self.inline_into(function, &mut seen, ir) || !is_tidy)
            });
            self.tidy(&pending, ir)?;
            is_tidy = true;
        }
        functions.retain(|&function| {
            function.is_live(ir)
                && self.uses.is_used(function)
                && self.graph.callees(function).all(|callee| callee != function)
        });
        self.sizes
            .extend(functions.into_iter().map(|function| (function, function.walk(ir).count())));
        Ok(())
    }

    /// Gives a turn to each call in `function` that is not `seen` yet, and tells if there was any.
    fn inline_into(&mut self, function: Op, seen: &mut FxHashSet<Op>, ir: &mut Ir) -> bool {
        let mut calls = calls_in(function, ir);
        calls.retain(|call| !seen.contains(&**call));
        if calls.is_empty() {
            return false;
        }
        let size = (self.pass.inlining_threshold >= 0).then(|| function.walk(ir).count());
        // From the last call to the first, so that splitting a block moves each op once.
        while let Some(call) = calls.pop() {
            seen.insert(*call);
            match self.inline(call, function, size, ir) {
                Some((InlineMode::Move, exposed)) => calls.extend(exposed),
                // These have had their turn in the callee.
                Some((InlineMode::Copy, exposed)) => seen.extend(exposed.into_iter().map(Op::from)),
                None => {}
            }
        }
        std::mem::take(&mut self.layout).apply(ir);
        true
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

    /// Neighbours of one kind go to their pipeline together, so that threads can share them.
    fn tidy(&self, functions: &[Op], ir: &mut Ir) -> Result {
        let kind = |function: &Op| {
            function.is_live(ir).then(|| (function.op_name(ir), function.parent_block(ir)))
        };
        let batches: Vec<&[Op]> = functions.chunk_by(|a, b| kind(a) == kind(b)).collect();
        for batch in batches {
            let batch: Vec<Op> = batch.iter().copied().filter(|op| op.is_live(ir)).collect();
            let fits = |pipeline: &&Pipeline| {
                pipeline.anchor().is_none_or(|name| name == batch[0].name(ir))
            };
            if batch.first().is_some_and(|first| first.has_trait(ir, Traits::ISOLATED_FROM_ABOVE))
                && let Some(pipeline) = self.pipelines.iter().find(fits)
            {
                PassManager::new().verify_each(false).run_on_each(pipeline, &batch, ir)?;
            }
        }
        Ok(())
    }
}

/// The functions by the length of the longest chain of calls out of their component. Those of one
/// level have no need of each other.
fn levels(graph: &CallGraph) -> Vec<Vec<Op>> {
    let (mut levels, mut heights) = (Vec::<Vec<Op>>::new(), FxHashMap::<Op, usize>::default());
    for members in graph.bottom_up() {
        let callees = members.iter().flat_map(|&member| graph.callees(member));
        let height =
            callees.filter_map(|callee| heights.get(&callee)).max().map_or(0, |most| most + 1);
        heights.extend(members.iter().map(|&member| (member, height)));
        levels.resize_with(levels.len().max(height + 1), Vec::new);
        levels[height].extend(members);
    }
    levels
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
