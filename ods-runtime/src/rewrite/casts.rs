//! Removes the casts between converted and unconverted code that cancel out or are unused.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::{Ir, Op, Value, Values};

/// The name of the op that stands for a conversion between types that is not spelt out yet.
pub const UNREALIZED_CAST: &str = "builtin.unrealized_conversion_cast";

/// Bypasses each of `casts` that ends a round trip of casts, then erases those that nothing else
/// needs. Gives the ones that are left.
pub fn reconcile_casts(ir: &mut Ir, casts: &[Op]) -> Vec<Op> {
    let round_trips: Vec<(Op, Values)> = casts
        .iter()
        .filter_map(|&cast| Some((cast, start_of_round_trip(cast, ir)?.into())))
        .collect();
    let mut bypassed = FxHashMap::<Value, Value>::default();
    for (cast, sources) in round_trips {
        for (index, mut source) in sources.into_iter().enumerate() {
            let result = cast.result(ir, index);
            while let Some(&earlier) = bypassed.get(&source) {
                source = earlier;
            }
            if source != result {
                bypassed.insert(result, source);
                ir.replace_all_uses(result, source);
            }
        }
    }
    let unneeded = unneeded_casts(casts, ir);
    let (erased, left): (Vec<Op>, Vec<Op>) = casts.iter().partition(|cast| unneeded.contains(cast));
    erased.into_iter().for_each(|cast| ir.erase(cast));
    left
}

/// The nearest values up the chain of casts that have the types which `cast` gives.
fn start_of_round_trip(cast: Op, ir: &Ir) -> Option<&[Value]> {
    let mut seen = FxHashSet::default();
    let mut link = cast;
    while !link.operand_types(ir).eq(cast.result_types(ir)) {
        let inputs = link.operands(ir);
        link = inputs.first()?.defining_op(ir)?;
        // A graph region can hold a ring of casts.
        if link.name(ir) != UNREALIZED_CAST || link.results(ir) != inputs || !seen.insert(link) {
            return None;
        }
    }
    Some(link.operands(ir))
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
            needed.extend(
                cast.operands(ir)
                    .iter()
                    .filter_map(|input| input.defining_op(ir)),
            );
        }
    }
    unneeded
}
