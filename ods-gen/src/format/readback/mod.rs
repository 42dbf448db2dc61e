//! Makes sure that whatever a format prints can be read back, and finds out how.
//!
//! Each choice gets the shortest look-ahead that settles it. Where none does, where two tokens
//! would run together, or where one element would read on into the next, the format is refused;
//! the choice is then made by its first token, as in MLIR.

mod graph;
mod refusal;
mod separate;
mod texts;
mod unit;

use rustc_hash::FxHashMap;

pub use unit::{Brackets, Unit};

use self::graph::{Graph, Node, State};
use self::refusal::Refusals;
use self::separate::{Clash, find_match, separate};
use self::texts::{Fork, Suffix, Texts};
use super::Owner;
use super::element::{Choice, Decision, Element, Label, Layout, Repeat, Shape};
use crate::diagnostic::Diagnostic;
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
    let Texts { mut graph, forks, suffixes, appetites, .. } = texts;
    graph.origin = None;
    let name = graph.unit(Unit::AnyKeyword, start);

    let mut refusals = Refusals::new(owner);
    find_fused_tokens(&graph, name, &mut refusals);
    for appetite in &appetites {
        if let Some(victim) = find_match(&graph, &appetite.pattern, appetite.next) {
            refusals.swallowed(appetite.origin, graph.origin_of(victim));
        }
    }
    let mut decisions = vec![Decision::Always; questions.len()];
    for suffix in suffixes.iter().rev() {
        let choice = suffix.fork.choice.0;
        decisions[choice] = decide_suffix(&mut graph, suffix).unwrap_or_else(|colon| {
            refusals.colon(&questions[choice], graph.origin_of(colon));
            Decision::Always
        });
    }
    for fork in forks.iter().rev() {
        let question = &questions[fork.choice.0];
        decisions[fork.choice.0] = decide(&mut graph, fork, question).unwrap_or_else(|clash| {
            refusals.clash(question, &clash, &graph);
            by_first_token(&graph, fork)
        });
    }
    let errors = refusals.finish();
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

fn find_fused_tokens(graph: &Graph<'_>, start: State, refusals: &mut Refusals<'_>) {
    let starts = graph
        .printed_states(start)
        .into_iter()
        .filter_map(|state| Some((state, graph.unit_at(state)?)));
    for (state, (unit, next)) in starts {
        for head in graph.adjacent_heads(next) {
            let origins = (graph.origin_of(state), graph.origin_of(head));
            // Within one element, the runtime sees to it that tokens stay apart.
            let is_within = matches!(origins, (Some(a), Some(b)) if std::ptr::eq(a.label, b.label));
            if !is_within && graph.unit_at(head).is_some_and(|(other, _)| unit.fuses_with(other)) {
                refusals.fused(origins.0, origins.1);
            }
        }
    }
}

fn decide(graph: &mut Graph<'_>, fork: &Fork, question: &Question) -> Result<Decision, Clash> {
    match question.skipping {
        Skipping::Never => return Ok(Decision::Always),
        Skipping::Tolerated => return Ok(by_first_token(graph, fork)),
        Skipping::Printed => {}
    }
    let stop = (question.topic == Topic::FilledGroup).then_some(fork.skip);
    let clash = match separate(graph, fork.take, fork.skip, stop) {
        Ok(patterns) if patterns.iter().any(Vec::is_empty) => return Ok(Decision::Always),
        Ok(patterns) => return Ok(Decision::If(patterns)),
        Err(clash) => clash,
    };
    if let Some(group) = question.counted {
        return Ok(Decision::Counted(group));
    }
    if question.topic == Topic::Dictionary {
        return Err(clash);
    }
    // What hand-written code prints cannot be tested for, but what stands in its stead can.
    let skip = without_end(graph, fork.skip);
    separate(graph, skip, fork.take, None).map(Decision::Unless).map_err(|_| clash)
}

/// The ways of `start`, with the end of the text for the end of a type or an attribute.
fn without_end(graph: &mut Graph<'_>, start: State) -> State {
    let mut heads = graph.printed_heads(&[start]);
    for head in &mut heads {
        if let Node::End = graph.node(*head) {
            *head = graph.unit(Unit::OpEnd, Graph::UNKNOWN);
        }
    }
    graph.fork(heads)
}

fn by_first_token(graph: &Graph<'_>, fork: &Fork) -> Decision {
    let mut patterns = Vec::new();
    for head in graph.heads(&[fork.take], Some(fork.skip)) {
        let Some((unit, _)) = graph.unit_at(head.state) else {
            return Decision::Always;
        };
        let pattern = vec![unit.clone()];
        if !patterns.contains(&pattern) {
            patterns.push(pattern);
        }
    }
    Decision::If(patterns)
}

/// Whether a colon after an attribute is its own; or else the colon that it would take.
fn decide_suffix(graph: &mut Graph<'_>, suffix: &Suffix<'_>) -> Result<Decision, State> {
    let colon = find_match(graph, &[Unit::Punctuation(":")], suffix.next);
    match (colon, suffix.shape) {
        (None, _) => Ok(Decision::Always),
        (Some(_), shape) if !shape.may_be_typed() => Ok(Decision::Never),
        // Such an attribute nearly always has its type, and MLIR reads those that do.
        (Some(colon), Shape::Interface | Shape::OneOf(_)) => {
            let ty = graph.unit(Unit::Type, suffix.next);
            let typed = graph.punctuation(":", ty);
            let patterns = separate(graph, typed, suffix.next, None).map_err(|_| colon)?;
            Ok(Decision::If(
                patterns.into_iter().map(|pattern| [vec![Unit::Attr], pattern].concat()).collect(),
            ))
        }
        (Some(colon), _) => Err(colon),
    }
}
