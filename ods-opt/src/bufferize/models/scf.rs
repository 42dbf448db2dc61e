//! How the ops of `scf` use buffers.
//!
//! A loop counts as writing its initial values, and its block arguments start alias sets of their
//! own. That is right as long as each carried value has its buffer to itself, so a loop asks for a
//! copy of whatever it yields that others can reach.

use ods_defs::scf::{
    ConditionOp, ExecuteRegionOp, ForOp, ForallOp, IfOp, InParallelOp, IndexSwitchOp, WhileOp,
    YieldOp,
};
use ods_defs::shared::{constant_entry, constant_int};
use ods_runtime::RankedTensorType;
use ods_runtime::interfaces::{DynLoopLikeOpInterface, LoopLikeOpInterface};
use ods_runtime::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Bundled;
use crate::bufferize::{Alias, AliasSet, Aliases, Bufferizable, Facts, Outcome};

pub(super) fn attach(context: &mut Context) {
    attach!(context, ExecuteRegionOp, IfOp, IndexSwitchOp, YieldOp);
    attach!(context, ForOp, WhileOp, ConditionOp, ForallOp, InParallelOp);
}

/// The arguments of the op's blocks may be written to, like its results.
macro_rules! all_writable {
    () => {
        fn is_writable(self, _: &Ir, _: Value, _: &Facts) -> bool {
            true
        }
    };
}

impl Bufferizable<Bundled> for IfOp {
    lowering!();
}

impl Bufferizable<Bundled> for IndexSwitchOp {
    lowering!();
}

impl Bufferizable<Bundled> for ExecuteRegionOp {
    lowering!();
    all_writable!();

    fn supports_many_blocks(self, _: &Ir) -> bool {
        true
    }
}

impl Bufferizable<Bundled> for YieldOp {
    lowering!();
    always_in_place!();

    fn aliases(self, ir: &Ir, operand: usize, _: &Facts) -> Aliases {
        let parent = self.parent_op(ir).filter(|parent| !parent.is::<DynLoopLikeOpInterface>(ir));
        parent
            .map(|parent| Alias::equivalent(parent.result(ir, operand)).perhaps())
            .into_iter()
            .collect()
    }
}

models!(ConditionOp => always_in_place);

impl Bufferizable<Bundled> for ForOp {
    lowering!();
    allocating!();
    all_writable!();

    fn reads(self, ir: &Ir, operand: usize, facts: &Facts) -> bool {
        let [lower, upper] =
            [self.lower_bound(ir), self.upper_bound(ir)].map(|bound| constant_int(bound, ir));
        let runs = lower
            .zip(upper)
            .is_some_and(|(lower, upper)| lower < upper && (lower >= 0 || !self.unsigned_cmp(ir)));
        !runs || facts.is_read(self.iter_args(ir)[operand - self.init_operands(ir).start])
    }

    fn writes(self, _: &Ir, _: usize, _: &Facts) -> bool {
        true
    }

    fn aliases(self, ir: &Ir, operand: usize, facts: &Facts) -> Aliases {
        let index = operand - self.init_operands(ir).start;
        let is_kept = LoopRegion::of(self.region(ir), ir).keeps(index, ir, facts);
        last_state(self.results(ir)[index], is_kept).into()
    }

    fn resolve_conflicts(self, ir: &Ir, outcome: &mut Outcome) -> Result {
        let body = LoopRegion::of(self.region(ir), ir);
        let owners: FxHashMap<_, _> =
            body.argument_sets(outcome).map(|(index, set)| (set, index)).collect();
        let shared = repeated(body.argument_sets(outcome).map(|(_, set)| set));
        let mut taken = FxHashSet::default();
        for (index, set) in body.changes(ir, outcome) {
            let is_foreign = shared.contains(&set)
                || owners.get(&set).is_some_and(|&owner| {
                    owner != index || !outcome.is_entire(body.yielded(index).value(ir))
                });
            let (argument, ty) = (body.arguments[index], body.arguments[index].ty(ir));
            let has_one_size = ty.is::<RankedTensorType>(ir) && ty.has_static_shape(ir);
            if has_one_size && !outcome.allows_new_loop_buffers() {
                if is_foreign {
                    outcome.copy(body.yielded(index));
                }
                outcome.copy_into(body.yielded(index), argument);
                continue;
            }
            let may_overlap = outcome.may_overlap(body.yielded(index).value(ir));
            if is_foreign || may_overlap || outcome.reaches_outside(set) || !taken.insert(set) {
                outcome.copy(body.yielded(index));
            } else if outcome.is_read_only(set) {
                let receivers =
                    [argument, self.results(ir)[index]].map(|alias| outcome.alias_set(alias));
                if receivers.into_iter().flatten().any(|alias| outcome.is_written(alias)) {
                    outcome.copy(body.yielded(index));
                } else {
                    receivers.into_iter().flatten().for_each(|alias| outcome.mark_read_only(alias));
                }
            }
        }
        Ok(())
    }
}

impl Bufferizable<Bundled> for WhileOp {
    lowering!();
    allocating!();
    all_writable!();

    fn writes(self, _: &Ir, _: usize, _: &Facts) -> bool {
        true
    }

    fn aliases(self, ir: &Ir, operand: usize, facts: &Facts) -> Aliases {
        let result = self
            .results(ir)
            .get(operand)
            .filter(|result| result.ty(ir) == self.operand(ir, operand).ty(ir));
        result
            .map(|&result| last_state(result, while_keeps(self, operand, ir, facts)))
            .into_iter()
            .collect()
    }

    fn resolve_conflicts(self, ir: &Ir, outcome: &mut Outcome) -> Result {
        let [before, after] =
            [self.before(ir), self.after(ir)].map(|region| LoopRegion::of(region, ir));
        for (index, _) in before.yielded_sets(ir, outcome) {
            if !while_keeps(self, index, ir, outcome.facts()) {
                outcome.copy(before.yielded(index));
            }
        }
        // Whatever else the second region yields ends at those copies, unless it is written before.
        if before.argument_sets(outcome).any(|(_, set)| outcome.is_written(set)) {
            let shared = repeated(after.yielded_sets(ir, outcome).into_iter().map(|(_, set)| set));
            for (index, set) in after.changes(ir, outcome) {
                if shared.contains(&set)
                    || outcome.reaches_outside(set)
                    || outcome.is_read_only(set)
                    || outcome.may_overlap(after.yielded(index).value(ir))
                {
                    outcome.copy(after.yielded(index));
                }
            }
        }
        Ok(())
    }
}

/// Whether the value at `index` stays in one buffer through both regions.
fn while_keeps(op: WhileOp, index: usize, ir: &Ir, facts: &Facts) -> bool {
    let types =
        [op.inits(ir), op.results(ir)].map(|values| values.get(index).map(|value| value.ty(ir)));
    types[0] == types[1]
        && op.regions(ir).iter().all(|&region| LoopRegion::of(region, ir).keeps(index, ir, facts))
}

/// What a loop does not keep in the buffer of its initial value, it has in a new one.
fn last_state(result: Value, is_kept: bool) -> Alias {
    Alias { is_definite: is_kept, ..Alias::equivalent(result) }
}

/// The sets that come more than once.
fn repeated(sets: impl Iterator<Item = AliasSet>) -> FxHashSet<AliasSet> {
    let mut seen = FxHashSet::default();
    sets.filter(|&set| !seen.insert(set)).collect()
}

/// A region of a loop: the values that it is given, and the terminator that hands the next ones on.
struct LoopRegion<'a> {
    arguments: &'a [Value],
    terminator: Op,
    /// The operand of the terminator that goes with the first argument.
    first: usize,
}

impl<'a> LoopRegion<'a> {
    fn of(region: Region, ir: &'a Ir) -> Self {
        let terminator = region.entry(ir).and_then(|block| block.last_op(ir));
        let terminator = terminator.expect("the regions of a verified loop end in terminators");
        let is_counted = region.parent_op(ir).is_some_and(|op| op.is::<ForOp>(ir));
        Self {
            arguments: &region.arguments(ir)[usize::from(is_counted)..],
            terminator,
            first: usize::from(terminator.is::<ConditionOp>(ir)),
        }
    }

    fn yielded(&self, index: usize) -> Use {
        Use { op: self.terminator, index: self.first + index }
    }

    fn keeps(&self, index: usize, ir: &Ir, facts: &Facts) -> bool {
        let yielded = self.terminator.operands(ir).get(self.first + index);
        yielded
            .zip(self.arguments.get(index))
            .is_some_and(|(&next, &current)| facts.are_equivalent(next, current))
    }

    fn argument_sets(&self, outcome: &Outcome) -> impl Iterator<Item = (usize, AliasSet)> {
        sets_of(self.arguments, outcome)
    }

    fn yielded_sets(&self, ir: &Ir, outcome: &Outcome) -> Vec<(usize, AliasSet)> {
        sets_of(&self.terminator.operands(ir)[self.first..], outcome).collect()
    }

    /// The yielded tensors that may have another buffer than their arguments.
    fn changes(&self, ir: &Ir, outcome: &Outcome) -> Vec<(usize, AliasSet)> {
        let mut sets = self.yielded_sets(ir, outcome);
        sets.retain(|&(index, _)| !self.keeps(index, ir, outcome.facts()));
        sets
    }
}

/// The position and alias set of each tensor among `values`.
fn sets_of(values: &[Value], outcome: &Outcome) -> impl Iterator<Item = (usize, AliasSet)> {
    values.iter().enumerate().filter_map(|(index, &value)| Some((index, outcome.alias_set(value)?)))
}

impl Bufferizable<Bundled> for ForallOp {
    lowering!();

    /// What no thread replaces must come through unchanged, so only an insertion opens it to writes.
    fn is_writable(self, ir: &Ir, value: Value, _: &Facts) -> bool {
        let is_inserted_into = |at: Use| {
            at.index > 0 && at.op.parent_op(ir).is_some_and(|op| op.is::<InParallelOp>(ir))
        };
        value.defining_op(ir).is_some() || value.uses(ir).any(is_inserted_into)
    }

    fn is_repetitive(self, ir: &Ir, _: Region) -> bool {
        let number = |bound| constant_entry(bound, ir);
        let [lower, upper, step] = self.mixed_bounds(ir);
        let runs_once = |dim: usize| {
            Some(number(lower[dim])?.saturating_add(number(step[dim])?) >= number(upper[dim])?)
        };
        (0..lower.len()).any(|dim| runs_once(dim) != Some(true))
    }
}

impl Bufferizable<Bundled> for InParallelOp {
    lowering!();

    fn is_repetitive(self, _: &Ir, _: Region) -> bool {
        false
    }

    fn can_hold_copies(self, _: &Ir) -> bool {
        false
    }
}
