//! Applies patterns, folds and removes dead code until nothing changes.
//!
//! Each sweep starts with all ops in the order of the text, and revisits those that a change affects.

use super::worklist::Worklist;
use super::{
    Failure, NoMatch, PatternName, Patterns, Rewrite, constants, erase_dead_values,
    erase_redundant_arguments, erase_unreachable_blocks, merge_identical_blocks,
};
use crate::hooks::Folded;
use crate::{Builder, Error, InsertPoint, Ir, Location, Op, OpName, Region, Result, Traits};

/// Patterns that make more changes than this for each op undo each other.
const MAX_CHANGES_PER_OP: usize = 1000;

/// Past this many ops, each adds only [`MAX_CHANGES_PER_FURTHER_OP`], so that a loop of patterns in
/// large IR is found before it has used up the memory.
const FULLY_COUNTED_OPS: usize = 2000;
const MAX_CHANGES_PER_FURTHER_OP: usize = 50;

/// How many of the last rewrites are searched for the patterns that form a loop.
const SUSPECTS: usize = 64;

/// How the greedy driver goes about its work.
#[derive(Clone, Debug)]
pub struct GreedyConfig {
    /// Whether a sweep starts at the first op of the text, as by default, or at the last.
    pub top_down: bool,
    /// Whether [`erase_dead_values`] follows each sweep.
    pub erases_dead_values: bool,
    /// Whether [`merge_identical_blocks`] and [`erase_redundant_arguments`] follow each sweep.
    pub merges_blocks: bool,
    /// After how many sweeps to stop, even if the last one changed the IR.
    pub max_sweeps: Option<usize>,
    /// After how many rewrites a sweep ends.
    pub max_rewrites_per_sweep: Option<usize>,
}

impl Default for GreedyConfig {
    fn default() -> Self {
        Self {
            top_down: true,
            erases_dead_values: false,
            merges_blocks: false,
            max_sweeps: None,
            max_rewrites_per_sweep: None,
        }
    }
}

/// What the greedy driver did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GreedyOutcome {
    /// Whether a pattern or a folder applied, or dead code went.
    pub has_changed: bool,
    /// Whether the last sweep changed nothing.
    pub has_converged: bool,
}

impl Patterns<'_> {
    /// Rewrites the ops inside `root` until nothing changes, and tells whether a pattern or a
    /// folder applied or dead ops went. Constants are merged and move to the start of their function.
    ///
    /// # Errors
    /// A pattern gives an error, or the patterns never come to rest.
    pub fn apply_greedily(&self, ir: &mut Ir, root: Op) -> Result<bool> {
        Ok(self.apply_greedily_with(ir, root, &GreedyConfig::default())?.has_changed)
    }

    /// As [`Patterns::apply_greedily`], in another order, with limits, or with more done to blocks.
    ///
    /// # Errors
    /// A pattern gives an error, or the patterns never come to rest.
    pub fn apply_greedily_with(
        &self,
        ir: &mut Ir,
        root: Op,
        config: &GreedyConfig,
    ) -> Result<GreedyOutcome> {
        ir.with_deferred(None, |ir| self.sweep_until_rest(ir, root, config)).0
    }

    fn sweep_until_rest(
        &self,
        ir: &mut Ir,
        root: Op,
        config: &GreedyConfig,
    ) -> Result<GreedyOutcome> {
        let (mut contents, mut budget) = (Contents::default(), None);
        let mut outcome = GreedyOutcome { has_changed: false, has_converged: false };
        for _ in 0..config.max_sweeps.unwrap_or(usize::MAX) {
            contents.gather(root, ir);
            let budget = budget.get_or_insert_with(|| Budget::for_ops(contents.ops.len() + 1));
            // Unreachable code need not respect dominance, so folders could go round in circles there.
            contents.for_each_region(ir, erase_unreachable_blocks);
            contents.constants.retain(|constant| constant.is_live(ir));
            constants::merge(&contents.constants, root, ir);
            let mut worklist = Worklist::default();
            match config.top_down {
                true => worklist.add_last(contents.ops.iter().copied()),
                false => worklist.add_last(contents.ops.iter().rev().copied()),
            }
            let mut has_changed = self.sweep(worklist, root, budget, config, ir)?;
            if config.erases_dead_values {
                has_changed |= contents.for_each_region(ir, erase_dead_values);
            }
            if config.merges_blocks {
                has_changed |= contents.for_each_region(ir, merge_identical_blocks);
                has_changed |= contents.for_each_region(ir, erase_redundant_arguments);
            }
            if !has_changed {
                return Ok(GreedyOutcome { has_converged: true, ..outcome });
            }
            outcome.has_changed = true;
        }
        contents.gather(root, ir);
        contents.for_each_region(ir, erase_unreachable_blocks);
        Ok(outcome)
    }

    /// Empties `worklist`, and tells whether anything changed.
    fn sweep(
        &self,
        mut worklist: Worklist,
        root: Op,
        budget: &mut Budget,
        config: &GreedyConfig,
        ir: &mut Ir,
    ) -> Result<bool> {
        let (before, most) = (budget.spent, config.max_rewrites_per_sweep.unwrap_or(usize::MAX));
        while let Some(op) = worklist.pop(ir, root).filter(|_| budget.spent - before < most) {
            let (name, location) = (op.op_name(ir), op.location(ir));
            let applied = ir.record(|ir, start| {
                let applied = self.simplify(op, ir)?;
                Ok::<_, Error>(applied.inspect(|_| worklist.add_affected(op, start, ir)))
            })?;
            if let Some(pattern) = applied {
                budget.spend(pattern, name, location, ir)?;
            }
        }
        Ok(budget.spent > before)
    }

    /// Makes one change to `op`, and tells what made it.
    fn simplify(&self, op: Op, ir: &mut Ir) -> Result<Option<PatternName>> {
        let is_dead = op.is_trivially_dead(ir);
        let name = if is_dead { PatternName::DEAD_CODE } else { PatternName::FOLDER };
        let erase_or_fold = |ir: &mut Ir| match is_dead {
            true => {
                ir.erase(op);
                Ok(())
            }
            false => fold(op, ir),
        };
        if applied(ir.try_pattern(name, op, erase_or_fold))? {
            return Ok(Some(name));
        }
        for pattern in self.candidates(op.info(ir)) {
            let apply =
                |ir: &mut Ir| pattern.apply(op, &mut Builder::at(ir, InsertPoint::Before(op)));
            if applied(ir.try_pattern(pattern.name(), op, apply))? {
                return Ok(Some(pattern.name()));
            }
        }
        Ok(None)
    }
}

/// What one walk finds for a sweep.
#[derive(Default)]
struct Contents {
    ops: Vec<Op>,
    constants: Vec<Op>,
    /// Those with several blocks, and graphs.
    regions: Vec<Region>,
}

impl Contents {
    fn gather(&mut self, root: Op, ir: &Ir) {
        self.ops.clear();
        self.constants.clear();
        self.regions.clear();
        for op in root.walk(ir) {
            let can_have_cycles = |region: &&Region| {
                region.blocks(ir).len() > 1 || op.has_trait(ir, Traits::GRAPH_REGIONS)
            };
            if !op.regions(ir).is_empty() && op.is_registered(ir) {
                self.regions.extend(op.regions(ir).iter().filter(can_have_cycles));
            }
            if op != root {
                self.ops.push(op);
                self.constants.extend(op.has_trait(ir, Traits::CONSTANT_LIKE).then_some(op));
            }
        }
    }

    /// Runs `simplify` on the regions that are left, inner ones first, and tells if it changed any.
    fn for_each_region(&self, ir: &mut Ir, simplify: fn(&mut Ir, Region) -> bool) -> bool {
        let regions = self.regions.iter().rev();
        regions
            .fold(false, |changed, &region| (region.is_live(ir) && simplify(ir, region)) | changed)
    }
}

/// Folding, as a pattern.
pub(super) fn fold(op: Op, ir: &mut Ir) -> Rewrite {
    match ir.fold(op) {
        Folded::Unchanged => Err(NoMatch),
        Folded::InPlace => Ok(()),
        Folded::Results(results) => {
            let builder = &mut Builder::at(ir, InsertPoint::Before(op));
            let values = builder.materialize(op, &results).ok_or(NoMatch)?;
            builder.replace_op(op, &values);
            Ok(())
        }
    }
}

/// Whether a pattern applied, unless it gave an error.
#[inline]
pub(super) fn applied(outcome: Rewrite) -> Result<bool> {
    match outcome {
        Ok(()) => Ok(true),
        Err(Failure::Error(error)) => Err(error),
        Err(_) => Ok(false),
    }
}

/// Counts rewrites, to stop patterns that undo each other.
struct Budget {
    limit: usize,
    spent: usize,
    /// The patterns of the last rewrites before the limit, each with its op.
    suspects: Vec<(PatternName, OpName, Location)>,
}

impl Budget {
    fn for_ops(count: usize) -> Self {
        let further = count.saturating_sub(FULLY_COUNTED_OPS);
        let limit = MAX_CHANGES_PER_OP * (count - further) + MAX_CHANGES_PER_FURTHER_OP * further;
        Self { limit, spent: 0, suspects: Vec::new() }
    }

    fn spend(&mut self, pattern: PatternName, op: OpName, location: Location, ir: &Ir) -> Result {
        self.spent += 1;
        if self.spent + SUSPECTS > self.limit
            && pattern != PatternName::DEAD_CODE
            && self.suspects.iter().all(|known| (known.0, known.1) != (pattern, op))
        {
            self.suspects.push((pattern, op, location));
        }
        if self.spent <= self.limit {
            return Ok(());
        }
        let steps: Vec<String> = (self.suspects.iter())
            .map(|(pattern, op, _)| format!("'{pattern}' on '{}'", op.as_str(ir)))
            .collect();
        let (_, op, location) = self.suspects.first().copied().unwrap_or((pattern, op, location));
        let message = format!(
            "still changes after {} rewrites; these patterns keep applying: {}",
            self.limit,
            steps.join(", ")
        );
        Err(Error::new(message).in_op(op.as_str(ir), location))
    }
}
