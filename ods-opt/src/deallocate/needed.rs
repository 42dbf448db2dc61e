//! Finds the flags of a plan that something depends on, and how those get through their merges.

use std::collections::{BTreeMap, BTreeSet};

use ods_runtime::SmallVec;
use rustc_hash::FxHashMap;

use super::flags::{Flag, Formula};
use super::plan::{Key, Plan};

/// From this many flags on that each hold on just one edge, the number of the edge stands for them.
/// Else a switch among many buffers would pass many flags on each of its many edges.
const MIN_NUMBERED: usize = 3;

/// What must exist at run time.
#[derive(Default)]
pub(super) struct Needed {
    /// In order, so that each comes after those that it is made of.
    pub flags: BTreeSet<Flag>,
    /// By merge.
    pub inputs: BTreeMap<usize, Inputs>,
}

/// The columns of one merge that its targets need.
#[derive(Default)]
pub(super) struct Inputs {
    /// Each of these is passed as an `i1`.
    pub passed: BTreeSet<usize>,
    /// Each of these holds on the arrival with this index alone. If there are any, that index is passed.
    pub numbered: BTreeMap<usize, usize>,
}

/// For each merge and key, the arrivals on which it may hold.
type Told = FxHashMap<(usize, Key), SmallVec<[(usize, Flag); 2]>>;

impl Needed {
    pub fn by(plan: &Plan) -> Self {
        let (mut needed, mut told) = (Self::default(), Told::default());
        for (index, arrival) in plan.arrivals.iter().enumerate() {
            for (&key, &flag) in &arrival.flags {
                told.entry((arrival.merge, key)).or_default().push((index, flag));
            }
        }
        let mut pending: Vec<Flag> = plan.frees.iter().map(|free| free.condition).collect();
        pending.extend(plan.clones.iter().map(|&(_, is_cloned)| !is_cloned));
        let mut add_column = |merge: usize, column: usize, pending: &mut Vec<Flag>| {
            let edges = told.get(&(merge, plan.merges[merge].key(column))).map_or(&[][..], |it| it);
            let inputs = needed.inputs.entry(merge).or_default();
            match *edges {
                [(arrival, Flag::TRUE)] if Some(merge) != plan.returns => {
                    inputs.numbered.insert(column, arrival);
                }
                _ if inputs.passed.insert(column) => {
                    pending.extend(edges.iter().map(|edge| edge.1))
                }
                _ => {}
            }
        };
        if let Some(merge) = plan.returns {
            let columns = plan.merges[merge].columns.iter().flatten().enumerate();
            for (index, _) in columns.filter(|(_, column)| column.flag.is_none()) {
                add_column(merge, index, &mut pending);
            }
        }
        while let Some(flag) = pending.pop() {
            if flag.is_constant() || !needed.flags.insert(flag) {
                continue;
            }
            match plan.flags.formula(flag) {
                Formula::And(a, b) if flag.is_negated => pending.extend([!a, !b]),
                Formula::And(a, b) => pending.extend([a, b]),
                _ if flag.is_negated => pending.push(!flag),
                Formula::Carried { merge, column, .. } => add_column(merge, column, &mut pending),
                _ => {}
            }
        }
        for inputs in needed.inputs.values_mut().filter(|it| it.numbered.len() < MIN_NUMBERED) {
            inputs.passed.extend(std::mem::take(&mut inputs.numbered).into_keys());
        }
        needed
    }
}
