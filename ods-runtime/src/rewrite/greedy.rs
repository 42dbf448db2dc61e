//! Applies patterns, folds and removes dead code until nothing changes.
//!
//! Each sweep starts with all ops in the order of the text, and revisits those that a change affects.

use rustc_hash::FxHashMap;

use super::worklist::Worklist;
use super::{Failure, NoMatch, PatternName, Patterns, Rewrite};
use crate::hooks::Folded;
use crate::{
    Attr, Block, Builder, Dominance, Error, InsertPoint, Ir, Location, Op, OpInfo, OpName, Region,
    Result, Traits, Type,
};

/// Patterns that make more changes than this for each op undo each other.
const MAX_CHANGES_PER_OP: usize = 1000;

/// Past this many ops, each adds only [`MAX_CHANGES_PER_FURTHER_OP`], so that a loop of patterns in
/// large IR is found before it has used up the memory.
const FULLY_COUNTED_OPS: usize = 2000;
const MAX_CHANGES_PER_FURTHER_OP: usize = 50;

/// How many of the last rewrites are searched for the patterns that form a loop.
const SUSPECTS: usize = 64;

impl Patterns<'_> {
    /// Rewrites the ops inside `root` until nothing changes, and tells whether a pattern or a
    /// folder applied or dead ops went. Constants are merged and move to the start of their function.
    ///
    /// # Errors
    /// A pattern gives an error, or the patterns never come to rest.
    pub fn apply_greedily(&self, ir: &mut Ir, root: Op) -> Result<bool> {
        ir.with_deferred(None, |ir| self.sweep_until_rest(ir, root)).0
    }

    fn sweep_until_rest(&self, ir: &mut Ir, root: Op) -> Result<bool> {
        let mut budget = Budget::for_ops(root.walk(ir).count());
        let mut worklist = Worklist::default();
        loop {
            let before = budget.spent;
            erase_unreachable_blocks(ir, root);
            merge_constants(ir, root);
            worklist.add_last(root.walk(ir).skip(1));
            while let Some(op) = worklist.pop(ir, root) {
                let (name, location) = (op.op_name(ir), op.location(ir));
                let applied = ir.record(|ir, start| {
                    let applied = self.simplify(op, ir)?;
                    Ok::<_, Error>(applied.inspect(|_| worklist.add_affected(op, start, ir)))
                })?;
                if let Some(pattern) = applied {
                    budget.spend(pattern, name, location, ir)?;
                }
            }
            if budget.spent == before {
                return Ok(before > 0);
            }
        }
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

/// Unreachable code need not respect dominance, so folders could go round in circles there.
fn erase_unreachable_blocks(ir: &mut Ir, root: Op) {
    let registered = root.walk(ir).filter(|op| op.is_registered(ir));
    let regions = registered.flat_map(|op| op.regions(ir)).copied();
    let regions: Vec<Region> = regions.filter(|region| region.blocks(ir).len() > 1).collect();
    for region in regions.into_iter().rev() {
        let mut dominance = Dominance::new();
        ir.retain_blocks(region, |block, ir| dominance.is_reachable(ir, block));
    }
}

/// Keeps one op for each constant, at the start of the nearest op that is isolated from above.
fn merge_constants(ir: &mut Ir, root: Op) {
    let constants = root.walk(ir).skip(1).filter(|op| op.has_trait(ir, Traits::CONSTANT_LIKE));
    let mut known = FxHashMap::<(Block, &OpInfo, Attr, Type), Op>::default();
    let mut last_in_block = FxHashMap::<Block, Op>::default();
    for op in constants.collect::<Vec<_>>() {
        let result = op.result(ir, 0);
        let (Some(value), Some(home)) =
            (ir.folded_constant(result), home_of_constant(op, root, ir))
        else {
            continue;
        };
        let first = *known.entry((home, op.info(ir), value, result.ty(ir))).or_insert(op);
        if first == op {
            let previous = last_in_block.insert(home, op);
            ir.insert(op, previous.map_or(InsertPoint::Start(home), InsertPoint::After));
        } else {
            ir.replace_op(op, &[first.result(ir, 0)]);
        }
    }
}

fn home_of_constant(op: Op, root: Op, ir: &Ir) -> Option<Block> {
    let is_border =
        |parent: Op| parent == root || parent.might_have_trait(ir, Traits::ISOLATED_FROM_ABOVE);
    let outermost = op.ancestors(ir).find(|inner| inner.parent_op(ir).is_some_and(is_border))?;
    outermost.parent_region(ir)?.entry(ir)
}
