//! Answers questions about all that can be printed next, without going through it.
//!
//! In a run of optional elements, each can be followed by every later one. Their sets of heads
//! share most parts, and the answer for each part is remembered, so a question takes logarithmic time.

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::graph::{Graph, Node, Spaces, State};
use super::sets::{Set, Sets};
use super::unit::Overlap;
use crate::model::syntax::Unit;

/// What becomes of each head of a set. The units are [nameless](Unit::nameless).
#[derive(Clone, PartialEq, Eq, Hash)]
enum Step {
    /// It is kept if it can start like this unit.
    Alike(Unit),
    /// It is kept if it has the name at this index of `Heads::named`.
    Named(usize),
    /// It is kept if it can start like this unit and end elsewhere.
    Mixed(Unit),
    /// It is kept if it runs together with this unit before it.
    Fusing(Unit),
    /// It gives way to its parts if it is mixed with this unit, and coarser.
    Split(Unit),
    /// It gives way to the heads after its unit.
    Pass,
}

/// A finished graph, and what has been found out about its heads.
pub(super) struct Heads<'a> {
    pub graph: Graph<'a>,
    pub sets: Sets,
    /// The printed heads of each state that has been asked about, by [`Spaces`].
    known: [Vec<Option<Set>>; 2],
    /// The states that have each of the [names](Unit::names), in ascending order.
    named: IndexMap<String, Vec<State>, FxBuildHasher>,
    answers: FxHashMap<(Set, Step), Set>,
}

impl<'a> Heads<'a> {
    pub fn new(graph: Graph<'a>) -> Self {
        let mut named = IndexMap::<_, Vec<_>, _>::default();
        for state in (0..graph.state_count()).map(State) {
            for name in graph.unit_at(state).into_iter().flat_map(|(unit, _)| unit.names()) {
                named.entry(name.clone()).or_default().push(state);
            }
        }
        let (sets, known, answers) = Default::default();
        Self { graph, sets, known, named, answers }
    }

    /// The heads of `start` that are printed.
    pub fn printed(&mut self, start: State, spaces: Spaces) -> Set {
        let known = &mut self.known[spaces as usize];
        known.resize(self.graph.state_count(), None);
        // A run of optional elements can be too long to recurse on.
        let mut pending = vec![start];
        loop {
            if let Some(heads) = known[start.0] {
                return heads;
            }
            let state = pending[pending.len() - 1];
            let ways = self.graph.printed_ways(state, spaces);
            let waiting = pending.len();
            pending.extend(ways.into_iter().flatten().filter(|way| known[way.0].is_none()));
            if pending.len() == waiting {
                let all = ways.into_iter().flatten().filter_map(|way| known[way.0]);
                let own = if ways.is_some() { Set::Empty } else { Set::One(state) };
                known[state.0] = Some(all.fold(own, |heads, more| self.sets.union(heads, more)));
                pending.pop();
            }
        }
    }

    /// Those of `heads` that can start like `unit`.
    pub fn alike(&mut self, heads: Set, unit: &Unit) -> Set {
        let mut alike = self.apply(heads, &Step::Alike(unit.nameless()));
        for name in unit.names() {
            if let Some(index) = self.named.get_index_of(name) {
                let named = self.apply(heads, &Step::Named(index));
                alike = self.sets.union(alike, named);
            }
        }
        alike
    }

    /// The first of `heads` that can start like `unit` and end elsewhere.
    pub fn first_mixed(&mut self, heads: Set, unit: &Unit) -> Option<State> {
        let mixed = self.apply(heads, &Step::Mixed(unit.nameless()));
        self.sets.states(mixed).next()
    }

    /// Those of `heads` that the lexer would read on into from `unit`.
    pub fn fusing(&mut self, heads: Set, unit: &Unit) -> Set {
        self.apply(heads, &Step::Fusing(unit.nameless()))
    }

    /// `heads`, with those taken apart that are mixed with `unit` and coarser.
    pub fn split(&mut self, heads: Set, unit: &Unit) -> Set {
        self.apply(heads, &Step::Split(unit.nameless()))
    }

    /// The heads that are printed after the units of `heads`.
    pub fn after(&mut self, heads: Set) -> Set {
        self.apply(heads, &Step::Pass)
    }

    /// Whether the next op or block can start at one of `heads`.
    pub fn can_end_op(&mut self, heads: Set) -> bool {
        self.alike(heads, &Unit::OpEnd) != Set::Empty
    }

    fn apply(&mut self, heads: Set, step: &Step) -> Set {
        if let Step::Named(index) = *step {
            let (states, block) = (&self.named[index], self.sets.block(heads));
            let first = states.get(states.partition_point(|state| state.0 < block.start));
            if first.is_none_or(|state| state.0 >= block.end) {
                return Set::Empty;
            }
        }
        let halves = match heads {
            Set::Empty => return heads,
            Set::One(head) => return self.apply_to(head, step),
            Set::Many(index) => self.sets.halves(index),
        };
        let question = (heads, step.clone());
        if let Some(&answer) = self.answers.get(&question) {
            return answer;
        }
        let [lower, upper] = halves.map(|half| self.apply(half, step));
        let answer = self.sets.union(lower, upper);
        self.answers.insert(question, answer);
        answer
    }

    fn apply_to(&mut self, head: State, step: &Step) -> Set {
        let found = self.graph.unit_at(head);
        let overlap = |unit: &Unit| match self.graph.node(head) {
            Node::Unit(other, _) => unit.overlap(other),
            Node::Unknown => Overlap::Mixed,
            _ => Overlap::Apart,
        };
        let is_kept = match step {
            Step::Alike(unit) => overlap(unit) != Overlap::Apart,
            // No other head gets past `apply`.
            Step::Named(_) => true,
            Step::Mixed(unit) => overlap(unit) == Overlap::Mixed,
            Step::Fusing(unit) => found.is_some_and(|(other, _)| unit.fuses_with(other)),
            Step::Split(unit)
                if overlap(unit) == Overlap::Mixed
                    && self.graph.granularity(head) > unit.granularity() =>
            {
                let detail = self.graph.detail(head);
                return self.printed(detail, Spaces::Passed);
            }
            Step::Split(_) => true,
            Step::Pass => {
                let next = found.map(|(_, next)| next);
                return next.map_or(Set::Empty, |next| self.printed(next, Spaces::Passed));
            }
        };
        if is_kept { Set::One(head) } else { Set::Empty }
    }
}
