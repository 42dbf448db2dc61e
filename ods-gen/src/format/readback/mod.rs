//! Makes sure that whatever a format prints can be read back, and finds out how.
//!
//! Each choice gets the shortest look-ahead that settles it. Where none does, where two tokens
//! would run together, or where one element would read on into the next, the format is refused;
//! the choice is then made by its first token, as in MLIR.

mod graph;
mod heads;
mod refusal;
mod separate;
mod sets;
mod texts;
mod unit;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use self::graph::{Graph, Node, Spaces, State, printed};
use self::heads::Heads;
use self::refusal::Refusals;
use self::separate::{Ambiguity, find_match, separate};
use self::texts::{Fork, GreedyMatch, Suffix, Texts};
use super::Owner;
use crate::diagnostic::Diagnostic;
use crate::model::syntax::{Choice, Decision, Element, Label, Layout, Repeat, Shape, Unit};
use crate::model::{DefKind, DefRef};

/// What is known of a choice before the text around it is looked at.
#[derive(Clone, Debug)]
pub(super) struct Question {
    label: Label,
    topic: Topic,
    skipping: Skipping,
    /// The group of operands, read earlier, whose types this is about.
    counted: Option<usize>,
}

/// What a choice is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Topic {
    /// Whether an element or a group is there.
    Presence,
    /// Whether a group is there that prints something when it is, though each part is optional.
    FilledGroup,
    /// Whether a clause of an `oilist` comes next.
    Clause,
    /// Whether a dictionary is there.
    Dictionary,
    /// Whether a list goes on.
    Continuation,
    /// Whether a colon belongs to the attribute before it.
    Suffix,
}

/// Whether a choice can be skipped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Skipping {
    /// Printed text goes both ways.
    Printed,
    /// Only hand-written text skips it.
    Tolerated,
    Never,
}

/// The choices of one format.
#[derive(Debug, Default)]
pub(super) struct Questions(Vec<Question>);

impl Questions {
    pub fn ask(&mut self, label: &Label, topic: Topic, skipping: Skipping) -> Choice {
        self.0.push(Question { label: label.clone(), topic, skipping, counted: None });
        Choice(self.0.len() - 1)
    }

    /// The choices of a list, which can be empty as `skipping` says.
    pub fn repeat(&mut self, label: &Label, skipping: Skipping) -> Repeat {
        Repeat {
            first: self.ask(label, Topic::Presence, skipping),
            more: self.ask(label, Topic::Continuation, Skipping::Printed),
        }
    }

    /// Lets the number of operands in `group` settle `choice`, if look-ahead does not.
    pub fn count(&mut self, choice: Choice, group: Option<usize>) {
        self.0[choice.0].counted = group;
    }
}

/// A format with what the analysis knows of it.
#[derive(Debug)]
pub(super) struct Outline {
    pub layout: Layout,
    questions: Vec<Question>,
}

/// The formats of the types and attributes that have been checked.
#[derive(Debug, Default)]
pub(super) struct Outlines(FxHashMap<(DefKind, String), Outline>);

impl Outlines {
    pub fn insert(&mut self, def: &DefRef, outline: Outline) {
        self.0.insert((def.kind, def.path.clone()), outline);
    }

    fn get(&self, def: &DefRef) -> Option<&Outline> {
        self.0.get(&(def.kind, def.path.clone()))
    }
}

/// Decides every choice of `elements`, and says what keeps them from reading back.
pub(super) fn analyse(
    owner: Owner<'_>,
    elements: Vec<Element>,
    Questions(questions): Questions,
    outlines: &Outlines,
) -> (Outline, Vec<Diagnostic>) {
    let mut texts = Texts::new(&questions, outlines);
    let end = if owner.is_op { after_op(&mut texts.graph) } else { after_def(&mut texts.graph) };
    let start = texts.sequence(&elements, end);
    let Texts { mut graph, forks, suffixes, greedy_matches, .. } = texts;
    graph.origin = None;
    let name = graph.unit(Unit::AnyKeyword, start);

    let mut analysis = Analysis { heads: Heads::new(graph), refusals: Refusals::new(owner) };
    analysis.find_fused_tokens(name);
    greedy_matches.iter().for_each(|greedy| analysis.check_greedy_match(greedy));
    let mut decisions = vec![Decision::Always; questions.len()];
    for suffix in suffixes.iter().rev() {
        let choice = suffix.choice.0;
        decisions[choice] = analysis.decide_suffix(suffix, &questions[choice]);
    }
    for fork in forks.iter().rev() {
        decisions[fork.choice.0] = analysis.decide(fork, &questions[fork.choice.0]);
    }
    let errors = analysis.refusals.finish();
    (Outline { layout: Layout { elements, decisions }, questions }, errors)
}

/// What can follow an op: its location, the end of its region, or the next op or block.
fn after_op(graph: &mut Graph<'_>) -> State {
    let parenthesis = graph.punctuation("(", Graph::UNKNOWN);
    let ways = [
        graph.keywords(&["loc"], parenthesis),
        graph.punctuation("}", Graph::UNKNOWN),
        graph.unit(Unit::OpEnd, Graph::UNKNOWN),
    ];
    let ways = graph.fork(ways);
    graph.add(Node::Space(ways))
}

/// What can follow a type or an attribute. The comma makes a list that ends the format look at
/// its next element, so that it can stand in other lists.
fn after_def(graph: &mut Graph<'_>) -> State {
    let end = graph.add(Node::End);
    let ways = [graph.punctuation(">", Graph::UNKNOWN), graph.punctuation(",", end), end];
    graph.fork(ways)
}

struct Analysis<'a> {
    heads: Heads<'a>,
    refusals: Refusals<'a>,
}

impl Analysis<'_> {
    fn find_fused_tokens(&mut self, start: State) {
        for state in self.heads.graph.printed_states(start) {
            let found = self.heads.graph.unit_at(state).filter(|_| !self.refusals.is_full());
            let Some((unit, next)) = found.map(|(unit, next)| (unit.clone(), next)) else {
                continue;
            };
            let adjacent = self.heads.printed(next, Spaces::Avoided);
            let fusing = self.heads.fusing(adjacent, &unit);
            for head in self.heads.sets.states(fusing) {
                match [state, head].map(|state| self.heads.graph.origin_of(state)) {
                    // Within one element, the runtime sees to it that tokens stay apart.
                    [Some(first), Some(second)] if std::ptr::eq(first.label, second.label) => {}
                    [first, second] => self.refusals.fused(first, second),
                }
            }
        }
    }

    fn check_greedy_match(&mut self, greedy: &GreedyMatch<'_>) {
        if !self.refusals.is_full()
            && let Some(following) = find_match(&mut self.heads, &greedy.pattern, greedy.next)
        {
            self.refusals.overrun(greedy.origin, self.heads.graph.origin_of(following));
        }
    }

    fn decide(&mut self, fork: &Fork, question: &Question) -> Decision {
        match question.skipping {
            Skipping::Never => return Decision::Always,
            Skipping::Printed if !self.refusals.is_full() => match self.settle(fork, question) {
                Ok(decision) => return decision,
                Err(ambiguity) => self.refusals.ambiguity(question, &ambiguity, &self.heads.graph),
            },
            Skipping::Printed | Skipping::Tolerated => {}
        }
        by_first_token(&self.heads.graph, fork)
    }

    fn settle(&mut self, fork: &Fork, question: &Question) -> Result<Decision, Ambiguity> {
        let stop = (question.topic == Topic::FilledGroup).then_some(fork.skip);
        let ambiguity = match separate(&mut self.heads, fork.take, fork.skip, stop) {
            Ok(patterns) if patterns.iter().any(Vec::is_empty) => return Ok(Decision::Always),
            Ok(patterns) => return Ok(Decision::If(patterns)),
            Err(ambiguity) => ambiguity,
        };
        if let Some(group) = question.counted {
            return Ok(Decision::Counted(group));
        }
        if question.topic == Topic::Dictionary {
            return Err(ambiguity);
        }
        // What hand-written code prints cannot be tested for, but what stands in its stead can.
        let skip = without_end(&mut self.heads.graph, fork.skip);
        separate(&mut self.heads, skip, fork.take, None)
            .map(Decision::Unless)
            .map_err(|_| ambiguity)
    }

    /// Whether a colon after an attribute is its own.
    fn decide_suffix(&mut self, suffix: &Suffix<'_>, question: &Question) -> Decision {
        let heads = &mut self.heads;
        let Some(colon) = find_match(heads, &[Unit::Punctuation(":")], suffix.next) else {
            return Decision::Always;
        };
        if !suffix.shape.may_be_typed() {
            return Decision::Never;
        }
        // Such an attribute nearly always has its type, and MLIR reads those that do.
        if let Shape::Interface | Shape::OneOf(_) = suffix.shape {
            let ty = heads.graph.unit(Unit::Type, suffix.next);
            let typed = heads.graph.punctuation(":", ty);
            if let Ok(mut patterns) = separate(heads, typed, suffix.next, None) {
                patterns.iter_mut().for_each(|pattern| pattern.insert(0, Unit::Attr));
                return Decision::If(patterns);
            }
        }
        self.refusals.colon(question, heads.graph.origin_of(colon));
        Decision::Always
    }
}

/// The ways of `start`, with the end of the text for the end of a type or an attribute.
fn without_end(graph: &mut Graph<'_>, start: State) -> State {
    let mut heads: Vec<State> = printed(graph.heads(&[start], None)).collect();
    for head in &mut heads {
        if let Node::End = graph.node(*head) {
            *head = graph.unit(Unit::OpEnd, Graph::UNKNOWN);
        }
    }
    graph.fork(heads)
}

fn by_first_token(graph: &Graph<'_>, fork: &Fork) -> Decision {
    let units: Option<IndexSet<&Unit, FxBuildHasher>> = graph
        .heads(&[fork.take], Some(fork.skip))
        .map(|head| Some(graph.unit_at(head.state)?.0))
        .collect();
    units.map_or(Decision::Always, |units| {
        Decision::If(units.into_iter().map(|unit| vec![unit.clone()]).collect())
    })
}
