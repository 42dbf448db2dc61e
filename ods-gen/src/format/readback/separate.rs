//! Finds the look-ahead that tells two ways through a graph apart.
//!
//! The result is a list of patterns: every text of the first way starts with one of them, and no
//! text of the second does. The two ways are followed in step for as long as they look alike.

use super::graph::{Graph, Head, Node, State};
use super::unit::{Overlap, Unit};

/// How many units a parser looks ahead, not counting those of a list that it passes.
const MAX_DEPTH: usize = 12;

/// How many steps the search for one choice may take.
const MAX_STEPS: usize = 2000;

pub(super) type Patterns = Vec<Vec<Unit>>;

/// Two ways that no look-ahead tells apart.
#[derive(Debug, Default)]
pub(super) struct Clash {
    /// The states of the second way that look like the first, from the last to the first.
    pub rivals: Vec<State>,
}

/// The two ways, after a prefix that they share.
struct Step {
    ways: (Vec<State>, Vec<State>),
    /// The unit that is being followed from here, with its guard.
    units: Vec<Unit>,
    /// The units after which both ways are back here.
    cycle: Option<Vec<Unit>>,
}

struct Search<'g, 'a> {
    graph: &'g mut Graph<'a>,
    path: Vec<Step>,
    steps: usize,
}

/// The patterns of `first` that `second` lacks. `first` is known to print something before `stop`.
pub(super) fn separate(
    graph: &mut Graph<'_>,
    first: State,
    second: State,
    stop: Option<State>,
) -> Result<Patterns, Clash> {
    let (own, rivals) = (graph.heads(&[first], stop), graph.printed_heads(&[second]));
    Search { graph, path: Vec::new(), steps: 0 }.patterns(own, rivals)
}

/// The head of `start` from which some text matches `pattern`.
pub(super) fn find_match(graph: &Graph<'_>, pattern: &[Unit], start: State) -> Option<State> {
    let [unit, rest @ ..] = pattern else {
        return Some(start);
    };
    graph.printed_heads(&[start]).into_iter().find(|&head| match graph.unit_at(head) {
        _ if matches!(unit, Unit::Repeat(_)) => true,
        Some((Unit::OpEnd, _)) => matches!(unit, Unit::String | Unit::Attr),
        Some((other, next)) => match unit.overlap(other) {
            Overlap::Apart => false,
            Overlap::Aligned => find_match(graph, rest, next).is_some(),
            Overlap::Mixed => true,
        },
        None => matches!(graph.node(head), Node::Unknown),
    })
}

impl Search<'_, '_> {
    fn patterns(&mut self, mut own: Vec<Head>, mut rivals: Vec<State>) -> Result<Patterns, Clash> {
        self.steps += 1;
        let printed: Vec<State> =
            own.iter().filter(|head| !head.tolerated).map(|head| head.state).collect();
        if let Some(&shared) = rivals.iter().find(|rival| printed.contains(rival)) {
            return Err(Clash { rivals: vec![shared] });
        }
        let ways = (printed, rivals.clone());
        if let Some(start) = self.path.iter().position(|step| step.ways == ways) {
            return self.close_cycle(start);
        }
        if self.path.len() == MAX_DEPTH || self.steps > MAX_STEPS {
            return Err(Clash::default());
        }
        self.align(&mut own, &mut rivals)?;
        self.path.push(Step { ways, units: Vec::new(), cycle: None });
        let patterns = self.branch(&own, &rivals);
        let cycle = self.path.pop().and_then(|step| step.cycle).map(Unit::Repeat);
        Ok(patterns?
            .into_iter()
            .map(|pattern| cycle.iter().cloned().chain(pattern).collect())
            .collect())
    }

    /// Notes that both ways are in a list, which the patterns of the step at `start` must pass.
    fn close_cycle(&mut self, start: usize) -> Result<Patterns, Clash> {
        if self.path[start..].iter().any(|step| step.cycle.is_some()) {
            return Err(Clash::default());
        }
        let units = self.path[start..].iter().flat_map(|step| step.units.clone());
        self.path[start].cycle = Some(units.collect());
        Ok(Vec::new())
    }

    /// Splits units until any two that start alike also end alike.
    fn align(&mut self, own: &mut Vec<Head>, rivals: &mut Vec<State>) -> Result<(), Clash> {
        while let Some((mine, theirs)) = self.mixed_pair(own, rivals) {
            let rank = |state| match self.graph.unit_at(state) {
                Some((Unit::Attr, _)) => 3,
                Some((Unit::Type, _)) => 2,
                Some((Unit::Brackets(_), _)) => 1,
                _ => 0,
            };
            let ranks = (rank(own[mine].state), rank(rivals[theirs]));
            let clash = Clash { rivals: vec![rivals[theirs]] };
            if ranks.0 > ranks.1 {
                let detail = self.graph.detail(own[mine].state).ok_or(clash)?;
                own.splice(mine..=mine, self.graph.heads(&[detail], None));
            } else if ranks.0 < ranks.1 {
                let detail = self.graph.detail(rivals[theirs]).ok_or(clash)?;
                rivals.splice(theirs..=theirs, self.graph.printed_heads(&[detail]));
            } else {
                return Err(clash);
            }
        }
        Ok(())
    }

    fn mixed_pair(&self, own: &[Head], rivals: &[State]) -> Option<(usize, usize)> {
        own.iter().enumerate().filter(|(_, head)| !head.tolerated).find_map(|(mine, head)| {
            let (unit, _) = self.graph.unit_at(head.state)?;
            let is_mixed = |&rival: &State| self.overlap(unit, rival) == Overlap::Mixed;
            Some((mine, rivals.iter().position(is_mixed)?))
        })
    }

    fn overlap(&self, unit: &Unit, rival: State) -> Overlap {
        match self.graph.node(rival) {
            Node::Unit(other, _) => unit.overlap(other),
            Node::Unknown => Overlap::Mixed,
            _ => Overlap::Apart,
        }
    }

    /// The patterns that start with each unit of `own`.
    fn branch(&mut self, own: &[Head], rivals: &[State]) -> Result<Patterns, Clash> {
        let mut patterns = Vec::new();
        let mut done: Vec<Unit> = Vec::new();
        for head in own {
            let Some((unit, _)) = self.graph.unit_at(head.state) else {
                let blocking =
                    rivals.iter().find(|&&rival| !matches!(self.graph.node(rival), Node::End));
                match blocking {
                    _ if head.tolerated => continue,
                    Some(&rival) => {
                        return Err(Clash { rivals: vec![rival] });
                    }
                    None => return Ok(vec![Vec::new()]),
                }
            };
            if done.contains(unit) {
                continue;
            }
            let unit = unit.clone();
            let alike: Vec<State> = rivals
                .iter()
                .copied()
                .filter(|&rival| self.overlap(&unit, rival) != Overlap::Apart)
                .collect();
            if head.tolerated && !alike.is_empty() {
                continue;
            }
            let prefix = self.guarded(&unit, rivals);
            if let Some(step) = self.path.last_mut() {
                step.units.clone_from(&prefix);
            }
            let rests =
                if alike.is_empty() { vec![Vec::new()] } else { self.follow(&unit, own, &alike)? };
            patterns.extend(rests.into_iter().map(|rest| [prefix.clone(), rest].concat()));
            done.push(unit);
        }
        Ok(patterns)
    }

    /// `unit`, after a test that it does not belong to the next op, where it might.
    fn guarded(&self, unit: &Unit, rivals: &[State]) -> Vec<Unit> {
        let is_op_end =
            |&rival: &State| matches!(self.graph.node(rival), Node::Unit(Unit::OpEnd, _));
        let guard = unit.can_start_op() && rivals.iter().any(is_op_end);
        guard.then_some(Unit::WithinOp).into_iter().chain([unit.clone()]).collect()
    }

    /// The patterns for what comes after `unit`, which the `alike` states of the second way match.
    fn follow(&mut self, unit: &Unit, own: &[Head], alike: &[State]) -> Result<Patterns, Clash> {
        let printed = own.iter().filter(|head| !head.tolerated);
        let units = printed.filter_map(|head| self.graph.unit_at(head.state));
        let mine: Vec<State> =
            units.filter(|(other, _)| *other == unit).map(|(_, next)| next).collect();
        let theirs: Vec<State> =
            alike.iter().filter_map(|&rival| Some(self.graph.unit_at(rival)?.1)).collect();

        let (own, rivals) = (self.graph.heads(&mine, None), self.graph.printed_heads(&theirs));
        self.patterns(own, rivals).map_err(|mut clash| {
            clash.rivals.push(alike[0]);
            clash
        })
    }
}
