//! Finds the look-ahead that tells two ways through a graph apart.
//!
//! The result is a list of patterns: every text of the first way starts with one of them, and no
//! text of the second does. The two ways are followed in step for as long as they look alike.

use std::cmp::Ordering;

use rustc_hash::FxHashMap;

use super::graph::{Head, Node, Spaces, State, printed};
use super::heads::Heads;
use super::sets::Set;
use crate::model::syntax::Unit;

/// How many units a parser looks ahead, not counting those of a list that it passes.
const MAX_DEPTH: usize = 12;

/// How many steps the search for one choice may take.
const MAX_STEPS: usize = 2000;

pub(super) type Patterns = Vec<Vec<Unit>>;

/// Two ways that no look-ahead tells apart.
#[derive(Debug, Default)]
pub(super) struct Ambiguity {
    /// The states of the second way that look like the first, from the last to the first.
    pub conflicts: Vec<State>,
}

impl Ambiguity {
    fn with(conflict: State) -> Self {
        Self { conflicts: vec![conflict] }
    }
}

/// The two ways, after a prefix that they share.
struct Step {
    /// The printed heads of each.
    ways: (Vec<State>, Set),
    /// The unit that is being followed from here, with its guard.
    units: Vec<Unit>,
    /// The units after which both ways are back here.
    cycle: Option<Vec<Unit>>,
}

struct Search<'g, 'a> {
    heads: &'g mut Heads<'a>,
    path: Vec<Step>,
    steps: usize,
}

/// The patterns of `first` that `second` lacks. `first` is known to print something before `stop`.
pub(super) fn separate(
    heads: &mut Heads<'_>,
    first: State,
    second: State,
    stop: Option<State>,
) -> Result<Patterns, Ambiguity> {
    let conflicts = heads.printed(second, Spaces::Passed);
    Search { heads, path: Vec::new(), steps: 0 }.patterns(&[first], stop, conflicts)
}

/// The first head of `start` from which some text matches `pattern`.
pub(super) fn find_match(heads: &mut Heads<'_>, pattern: &[Unit], start: State) -> Option<State> {
    let mut matching = heads.printed(start, Spaces::Passed);
    if !can_match(heads, pattern, matching) {
        return None;
    }
    while let Set::Many(index) = matching {
        let [later, earlier] = heads.sets.halves(index);
        matching = if can_match(heads, pattern, earlier) { earlier } else { later };
    }
    heads.sets.states(matching).next()
}

fn can_match(heads: &mut Heads<'_>, pattern: &[Unit], starts: Set) -> bool {
    match pattern {
        [] | [Unit::Repeat(_), ..] => true,
        [Unit::String | Unit::Attr, ..] if heads.can_end_op(starts) => true,
        [unit, rest @ ..] => {
            let alike = heads.alike(starts, unit);
            let after = heads.after(alike);
            heads.first_mixed(alike, unit).is_some()
                || alike != Set::Empty && can_match(heads, rest, after)
        }
    }
}

impl Search<'_, '_> {
    /// The patterns of the texts from `starts` to `stop` that those from `conflicts` lack.
    fn patterns(
        &mut self,
        starts: &[State],
        stop: Option<State>,
        mut conflicts: Set,
    ) -> Result<Patterns, Ambiguity> {
        self.steps += 1;
        let mut own = Vec::new();
        for head in self.heads.graph.heads(starts, stop) {
            if !head.tolerated && self.heads.sets.contains(conflicts, head.state) {
                return Err(Ambiguity::with(head.state));
            }
            own.push(head);
        }
        let ways = (printed(own.iter().copied()).collect(), conflicts);
        if let Some(start) = self.path.iter().position(|step| step.ways == ways) {
            return self.close_cycle(start);
        }
        if self.path.len() == MAX_DEPTH || self.steps > MAX_STEPS {
            return Err(Ambiguity::default());
        }
        self.align(&mut own, &mut conflicts)?;
        self.path.push(Step { ways, units: Vec::new(), cycle: None });
        let patterns = self.branch(&own, conflicts);
        let cycle = self.path.pop().and_then(|step| step.cycle).map(Unit::Repeat);
        Ok(patterns?
            .into_iter()
            .map(|pattern| cycle.iter().cloned().chain(pattern).collect())
            .collect())
    }

    /// Notes that both ways are in a list, which the patterns of the step at `start` must pass.
    fn close_cycle(&mut self, start: usize) -> Result<Patterns, Ambiguity> {
        if self.path[start..].iter().any(|step| step.cycle.is_some()) {
            return Err(Ambiguity::default());
        }
        let units = self.path[start..].iter().flat_map(|step| step.units.clone());
        self.path[start].cycle = Some(units.collect());
        Ok(Vec::new())
    }

    /// Splits units until any two that start alike also end alike.
    fn align(&mut self, own: &mut Vec<Head>, conflicts: &mut Set) -> Result<(), Ambiguity> {
        while let Some((mine, unit, conflict)) = self.mixed_pair(own, *conflicts) {
            let graph = &mut self.heads.graph;
            match unit.granularity().cmp(&graph.granularity(conflict)) {
                Ordering::Greater => {
                    let detail = graph.detail(own[mine].state);
                    own.splice(mine..=mine, graph.heads(&[detail], None));
                }
                Ordering::Less => *conflicts = self.heads.split(*conflicts, &unit),
                Ordering::Equal => return Err(Ambiguity::with(conflict)),
            }
        }
        Ok(())
    }

    /// The position and the unit of the first printed head that is mixed with a conflict, and that conflict.
    fn mixed_pair(&mut self, own: &[Head], conflicts: Set) -> Option<(usize, Unit, State)> {
        printed(own.iter().copied()).enumerate().find_map(|(mine, head)| {
            let unit = self.heads.graph.unit_at(head)?.0.clone();
            let conflict = self.heads.first_mixed(conflicts, &unit)?;
            Some((mine, unit, conflict))
        })
    }

    /// The patterns that start with each unit of `own`.
    fn branch(&mut self, own: &[Head], conflicts: Set) -> Result<Patterns, Ambiguity> {
        // The units that are still to be done, each with the states after it where it is printed.
        let mut open = FxHashMap::<Unit, Vec<State>>::default();
        for head in own {
            if let Some((unit, next)) = self.heads.graph.unit_at(head.state) {
                open.entry(unit.clone()).or_default().extend((!head.tolerated).then_some(next));
            }
        }
        let mut patterns = Vec::new();
        for head in own {
            let Heads { graph, sets, .. } = &*self.heads;
            let entry = match graph.unit_at(head.state) {
                Some((unit, _)) => open.remove_entry(unit),
                None if head.tolerated => None,
                None => {
                    let is_text = |&conflict: &State| !matches!(graph.node(conflict), Node::End);
                    let blocking = sets.states(conflicts).find(is_text);
                    return blocking
                        .map_or(Ok(vec![Vec::new()]), |conflict| Err(Ambiguity::with(conflict)));
                }
            };
            let Some((unit, nexts)) = entry else { continue };
            let alike = self.heads.alike(conflicts, &unit);
            if head.tolerated && alike != Set::Empty {
                continue;
            }
            let prefix = self.guarded(unit, conflicts);
            if let Some(step) = self.path.last_mut() {
                step.units.clone_from(&prefix);
            }
            let rests = self.follow(&nexts, alike)?;
            patterns.extend(rests.into_iter().map(|rest| [prefix.clone(), rest].concat()));
        }
        Ok(patterns)
    }

    /// `unit`, after a test that it does not belong to the next op, where it might.
    fn guarded(&mut self, unit: Unit, conflicts: Set) -> Vec<Unit> {
        let guard = unit.can_start_op() && self.heads.can_end_op(conflicts);
        guard.then_some(Unit::WithinOp).into_iter().chain([unit]).collect()
    }

    /// The patterns from `nexts` on, after a unit that the `alike` states of the second way match.
    fn follow(&mut self, nexts: &[State], alike: Set) -> Result<Patterns, Ambiguity> {
        let Some(nearest) = self.heads.sets.states(alike).next() else {
            return Ok(vec![Vec::new()]);
        };
        let conflicts = self.heads.after(alike);
        self.patterns(nexts, None, conflicts).map_err(|mut ambiguity| {
            ambiguity.conflicts.push(nearest);
            ambiguity
        })
    }
}
