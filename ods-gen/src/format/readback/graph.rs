//! Every text that a format can print, as a graph whose paths spell units.
//!
//! The graph may hold paths that nothing prints, but lacks none. It is built from the end: each
//! constructor is given the state that follows.

use std::{iter, slice};

use rustc_hash::{FxHashMap, FxHashSet};

use super::unit::{ANGLED_KEYWORDS, CONSTANT_KEYWORDS, ELEMENTS_KEYWORDS, Granularity};
use crate::model::syntax::{Brackets, Label, Unit};

/// A point in the text. Earlier points are mostly added later, and so have higher numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct State(pub usize);

#[derive(Debug)]
pub(super) enum Node {
    Unit(Unit, State),
    Space(State),
    /// Any of these ways.
    Fork(Vec<State>),
    /// A way that is read, as MLIR reads it, but never printed.
    Tolerated(State),
    /// What hand-written code prints. It is trusted to differ from the text around it.
    Opaque(State),
    /// Text that is not followed further, and so may be anything.
    Unknown,
    /// The end of a type or an attribute, after which the format that holds it goes on.
    End,
}

/// A state at which something is printed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Head {
    pub state: State,
    /// Whether it is only reached by a way that is never printed.
    pub tolerated: bool,
}

/// What a search for heads does at a space.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Spaces {
    Passed,
    /// It turns back, and so finds what is printed with no space before it.
    Avoided,
}

/// The element that a state belongs to.
#[derive(Clone, Copy, Debug)]
pub(super) struct Origin<'a> {
    pub label: &'a Label,
    /// Whether the element holds values, and so makes a better name than a literal does.
    pub holds_values: bool,
}

pub(super) struct Graph<'a> {
    nodes: Vec<(Node, Option<Origin<'a>>)>,
    details: FxHashMap<State, State>,
    /// The origin of the states that are added from now on; none for what follows the format.
    pub origin: Option<Origin<'a>>,
}

impl<'a> Graph<'a> {
    pub const UNKNOWN: State = State(0);

    pub fn new() -> Self {
        Self { nodes: vec![(Node::Unknown, None)], details: FxHashMap::default(), origin: None }
    }

    pub fn state_count(&self) -> usize {
        self.nodes.len()
    }

    pub fn node(&self, state: State) -> &Node {
        &self.nodes[state.0].0
    }

    pub fn origin_of(&self, state: State) -> Option<Origin<'a>> {
        self.nodes[state.0].1
    }

    pub fn unit_at(&self, state: State) -> Option<(&Unit, State)> {
        match self.node(state) {
            Node::Unit(unit, next) => Some((unit, *next)),
            _ => None,
        }
    }

    pub fn granularity(&self, state: State) -> Granularity {
        self.unit_at(state).map_or(Granularity::Token, |(unit, _)| unit.granularity())
    }

    /// Where printed text goes on from `state` without a unit; `None` if `state` is a head.
    pub fn printed_ways(&self, state: State, spaces: Spaces) -> Option<&[State]> {
        match self.node(state) {
            Node::Fork(ways) => Some(ways),
            Node::Space(next) if spaces == Spaces::Passed => Some(slice::from_ref(next)),
            Node::Space(_) | Node::Tolerated(_) => Some(&[]),
            Node::Unit(..) | Node::Opaque(_) | Node::Unknown | Node::End => None,
        }
    }

    /// The states that some printed text passes, from `start` on.
    pub fn printed_states(&self, start: State) -> Vec<State> {
        let mut is_reached = vec![false; self.nodes.len()];
        let (mut pending, mut reached) = (vec![start], Vec::new());
        while let Some(state) = pending.pop() {
            if std::mem::replace(&mut is_reached[state.0], true) {
                continue;
            }
            reached.push(state);
            match self.node(state) {
                Node::Unit(_, next) | Node::Space(next) | Node::Opaque(next) => pending.push(*next),
                Node::Fork(ways) => pending.extend(ways),
                Node::Tolerated(_) | Node::Unknown | Node::End => {}
            }
        }
        reached
    }

    /// The texts of `start` that print something before `end`.
    pub fn nonempty(&mut self, start: State, end: State) -> State {
        let heads: Vec<_> = printed(self.heads(&[start], Some(end))).collect();
        let adjacent: FxHashSet<_> =
            printed(self.reach(&[start], Some(end), Spaces::Avoided)).collect();
        let ways = heads
            .into_iter()
            .map(|head| if adjacent.contains(&head) { head } else { self.add(Node::Space(head)) });
        let ways: Vec<State> = ways.collect();
        self.fork(ways)
    }

    pub fn add(&mut self, node: Node) -> State {
        self.nodes.push((node, self.origin));
        State(self.nodes.len() - 1)
    }

    pub fn unit(&mut self, unit: Unit, next: State) -> State {
        self.add(Node::Unit(unit, next))
    }

    pub fn punctuation(&mut self, text: &'static str, next: State) -> State {
        self.unit(Unit::Punctuation(text), next)
    }

    pub fn keywords(&mut self, words: &[&str], next: State) -> State {
        self.unit(Unit::keywords(words), next)
    }

    pub fn brackets(&mut self, brackets: Brackets, next: State) -> State {
        self.unit(Unit::Brackets(brackets), next)
    }

    /// One of `words`, then `<..>`.
    pub fn angled(&mut self, words: &[&str], next: State) -> State {
        let body = self.brackets(Brackets::Any("<"), next);
        self.keywords(words, body)
    }

    pub fn fork(&mut self, ways: impl Into<Vec<State>>) -> State {
        self.add(Node::Fork(ways.into()))
    }

    /// `printed`, or else a `unit` that is only read.
    pub fn or_tolerate(&mut self, printed: State, unit: Unit, next: State) -> State {
        let way = self.unit(unit, next);
        let way = self.add(Node::Tolerated(way));
        self.fork([printed, way])
    }

    /// Gives a fork that was made empty its ways, which may lead back to it.
    pub fn close_loop(&mut self, fork: State, ways: impl Into<Vec<State>>) {
        self.nodes[fork.0].0 = Node::Fork(ways.into());
    }

    pub fn function_type(&mut self, next: State) -> State {
        let results = [self.brackets(Brackets::Types, next), self.unit(Unit::Type, next)];
        let results = self.fork(results);
        let results = self.add(Node::Space(results));
        let arrow = self.punctuation("->", results);
        self.brackets(Brackets::Types, arrow)
    }

    /// The attributes that are neither arrays nor dictionaries.
    pub fn scalar_attr(&mut self, next: State) -> State {
        let units = [Unit::Number, Unit::String, Unit::Symbol, Unit::Sigil('#'), Unit::Type];
        let mut ways: Vec<_> = units.into_iter().map(|unit| self.unit(unit, next)).collect();
        ways.push(self.keywords(CONSTANT_KEYWORDS, next));
        ways.push(self.angled(&[ELEMENTS_KEYWORDS, ANGLED_KEYWORDS].concat(), next));
        self.fork(ways)
    }

    /// The states at which `starts` can first print something, without going past `stop`.
    /// Those that are only tolerated come last.
    pub fn heads(&self, starts: &[State], stop: Option<State>) -> impl Iterator<Item = Head> {
        self.reach(starts, stop, Spaces::Passed)
    }

    fn reach(
        &self,
        starts: &[State],
        stop: Option<State>,
        spaces: Spaces,
    ) -> impl Iterator<Item = Head> {
        let mut seen = FxHashSet::from_iter(stop);
        let mut pending: Vec<State> = starts.iter().rev().copied().collect();
        let (mut postponed, mut tolerated) = (Vec::new(), false);
        iter::from_fn(move || {
            loop {
                if pending.is_empty() {
                    pending.append(&mut postponed);
                    tolerated = true;
                }
                let state = pending.pop()?;
                if !seen.insert(state) {
                    continue;
                }
                match (self.node(state), self.printed_ways(state, spaces)) {
                    (Node::Tolerated(way), _) if tolerated => pending.push(*way),
                    (Node::Tolerated(way), _) => postponed.push(*way),
                    (_, Some(ways)) => pending.extend(ways.iter().rev()),
                    (_, None) => return Some(Head { state, tolerated }),
                }
            }
        })
    }

    /// The same texts as at `state`, in units of a finer granularity. These have no names.
    pub fn detail(&mut self, state: State) -> State {
        if let Some(&detail) = self.details.get(&state) {
            return detail;
        }
        self.origin = self.origin_of(state);
        let detail = match *self.node(state) {
            Node::Unit(Unit::Type, next) => self.type_detail(next),
            Node::Unit(Unit::Attr, next) => self.attr_detail(next),
            Node::Unit(Unit::Brackets(brackets), next) => {
                let inside = self.inside(brackets, next);
                self.punctuation(brackets.open(), inside)
            }
            _ => unreachable!("only a unit that is coarser than another is taken apart"),
        };
        self.details.insert(state, detail);
        detail
    }

    fn type_detail(&mut self, next: State) -> State {
        let body = self.brackets(Brackets::Any("<"), next);
        let rest = self.fork([body, next]);
        let ways = [
            self.unit(Unit::TypeKeyword, rest),
            self.unit(Unit::Sigil('!'), next),
            self.function_type(next),
        ];
        self.fork(ways)
    }

    fn attr_detail(&mut self, next: State) -> State {
        let location = self.brackets(Brackets::Any("("), next);
        let distinct = self.punctuation("[", Self::UNKNOWN);
        let ways = [
            self.scalar_attr(next),
            self.brackets(Brackets::Array, next),
            self.brackets(Brackets::Dictionary, next),
            self.keywords(&["loc"], location),
            self.keywords(&["distinct"], distinct),
        ];
        self.fork(ways)
    }

    /// What follows an opening bracket, as far as its first element.
    fn inside(&mut self, brackets: Brackets, next: State) -> State {
        let (firsts, close): (&[Unit], _) = match brackets {
            Brackets::Any(_) | Brackets::Region => return Self::UNKNOWN,
            Brackets::Types => (&[Unit::Type], ")"),
            Brackets::Array => (&[Unit::Attr], "]"),
            Brackets::Dictionary => (&[Unit::AnyKeyword, Unit::String], "}"),
        };
        let close = self.punctuation(close, next);
        let mut after_first = vec![close];
        after_first.extend([",", "=", ":"].map(|text| self.punctuation(text, Self::UNKNOWN)));
        let after_first = self.fork(after_first);
        let mut ways = vec![close];
        ways.extend(firsts.iter().map(|unit| self.unit(unit.clone(), after_first)));
        self.fork(ways)
    }
}

/// Those of `heads` that are printed.
pub(super) fn printed(heads: impl Iterator<Item = Head>) -> impl Iterator<Item = State> {
    heads.take_while(|head| !head.tolerated).map(|head| head.state)
}
