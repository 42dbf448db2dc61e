//! Removes the casts between converted and unconverted code that cancel out or are unused.

use std::collections::hash_map::Entry;

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use crate::ir::replacements::{Replacements, follow};
use crate::{Ir, Op, Types, Visit};

/// The name of the op that stands for a conversion between types that is not spelt out yet.
pub const UNREALIZED_CAST: &str = "builtin.unrealized_conversion_cast";

/// Bypasses each of `casts` that ends a round trip of casts, then erases those that nothing else
/// needs. Gives the ones that are left.
pub fn reconcile_casts(ir: &mut Ir, casts: &[Op]) -> Vec<Op> {
    bypass_round_trips(ir, casts);
    let unneeded = unneeded_casts(casts, ir);
    let (erased, left): (Vec<Op>, Vec<Op>) = casts.iter().partition(|cast| unneeded.contains(cast));
    erased.into_iter().for_each(|cast| ir.erase(cast));
    left
}

/// Uses move only once all replacements are known, so each moves once, in any order of `casts`.
fn bypass_round_trips(ir: &mut Ir, casts: &[Op]) {
    let starts = starts_of_round_trips(casts, ir);
    let (mut replacements, mut bypassed) = (Replacements::default(), Vec::new());
    for (cast, start) in casts.iter().filter_map(|cast| Some((cast, starts.get(cast)?))) {
        for (&result, &input) in cast.results(ir).iter().zip(start.operands(ir)) {
            let source = follow(&mut replacements, input, |_, _| {});
            if source != result {
                replacements.insert(result, source);
                bypassed.push(result);
            }
        }
    }
    for result in bypassed {
        ir.replace_all_uses(result, follow(&mut replacements, result, |_, _| {}));
    }
}

/// For each cast that has one, the nearest link up its chain that takes the types which it gives.
fn starts_of_round_trips(casts: &[Op], ir: &Ir) -> FxHashMap<Op, Op> {
    let (firsts, followers) = chains(casts, ir);
    let mut starts = FxHashMap::default();
    // The links from the first of a chain to the one at hand, by the types that they take.
    let mut takers = FxHashMap::<Types, Vec<Op>>::default();
    let mut pending: Vec<Visit> = firsts.into_iter().map(Visit::Enter).collect();
    while let Some(visit) = pending.pop() {
        let (Visit::Enter(link) | Visit::Leave(link)) = visit;
        let alike = takers.entry(link.operand_types(ir).collect()).or_default();
        if visit == Visit::Leave(link) {
            alike.pop();
            continue;
        }
        alike.push(link);
        let given: Types = link.result_types(ir).collect();
        starts.extend(takers.get(&given).and_then(|links| Some((link, *links.last()?))));
        pending.push(Visit::Leave(link));
        pending.extend(followers.get(&link).into_iter().flatten().copied().map(Visit::Enter));
    }
    starts
}

/// The first link of each chain that leads to one of `casts`, and the links that follow each link.
fn chains(casts: &[Op], ir: &Ir) -> (Vec<Op>, FxHashMap<Op, SmallVec<[Op; 2]>>) {
    let (mut firsts, mut followers) = (Vec::new(), FxHashMap::<Op, SmallVec<_>>::default());
    let mut reached_from = FxHashMap::default();
    for &cast in casts {
        let mut link = cast;
        while let Entry::Vacant(entry) = reached_from.entry(link) {
            entry.insert(cast);
            let inputs = link.operands(ir);
            let maker = inputs.first().and_then(|input| input.defining_op(ir));
            // A graph region can hold a ring of casts, which is cut where it closes.
            match maker.filter(|maker| {
                maker.name(ir) == UNREALIZED_CAST
                    && maker.results(ir) == inputs
                    && reached_from.get(maker) != Some(&cast)
            }) {
                Some(maker) => {
                    followers.entry(maker).or_default().push(std::mem::replace(&mut link, maker))
                }
                None => firsts.push(link),
            }
        }
    }
    (firsts, followers)
}

/// Those of `casts` whose results reach no op outside `casts`.
fn unneeded_casts(casts: &[Op], ir: &Ir) -> FxHashSet<Op> {
    let mut unneeded: FxHashSet<Op> = casts.iter().copied().collect();
    let has_other_user = |cast: &Op| {
        cast.results(ir)
            .iter()
            .flat_map(|result| result.users(ir))
            .any(|user| !unneeded.contains(&user))
    };
    let mut needed: Vec<Op> = casts.iter().copied().filter(has_other_user).collect();
    while let Some(cast) = needed.pop() {
        if unneeded.remove(&cast) {
            needed.extend(cast.operands(ir).iter().filter_map(|input| input.defining_op(ir)));
        }
    }
    unneeded
}
