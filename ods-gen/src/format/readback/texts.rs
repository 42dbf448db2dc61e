//! Spells the elements of a format out as paths of a graph, and notes where they fork.

use super::graph::{Graph, Node, Origin, State};
use super::unit::ELEMENTS_KEYWORDS;
use super::{Outline, Outlines, Question, Skipping};
use crate::model::syntax::{
    ArgumentType, Brackets, Choice, Decision, Dictionary, Element, EnumStyle, Group, Label,
    Literal, Repeat, Separator, Shape, Struct, Syntax, Unit, is_keyword,
};
use crate::model::{DefRef, Enum, EnumCase};

/// How many formats deep a stripped type or attribute is spelt out.
const MAX_INLINING: usize = 2;

/// A choice of the format itself, which is still to be decided.
pub(super) struct Fork {
    pub choice: Choice,
    pub take: State,
    pub skip: State,
}

/// Text that something would read on into, if it could start at `next`.
pub(super) struct GreedyMatch<'a> {
    pub pattern: Vec<Unit>,
    pub next: State,
    pub origin: Option<Origin<'a>>,
}

/// An attribute that is followed by `next`, after a `: type` of its own or without one.
pub(super) struct Suffix<'a> {
    pub choice: Choice,
    pub shape: &'a Shape,
    pub next: State,
}

pub(super) struct Texts<'a> {
    pub graph: Graph<'a>,
    pub forks: Vec<Fork>,
    pub suffixes: Vec<Suffix<'a>>,
    pub greedy_matches: Vec<GreedyMatch<'a>>,
    questions: &'a [Question],
    outlines: &'a Outlines,
    /// The stripped types and attributes that are being spelt out, outermost first.
    inlined: Vec<&'a Outline>,
}

impl<'a> Texts<'a> {
    pub fn new(questions: &'a [Question], outlines: &'a Outlines) -> Self {
        Self {
            graph: Graph::new(),
            forks: Vec::new(),
            suffixes: Vec::new(),
            greedy_matches: Vec::new(),
            questions,
            outlines,
            inlined: Vec::new(),
        }
    }

    pub fn sequence(&mut self, elements: &'a [Element], next: State) -> State {
        elements.iter().rfold(next, |next, element| self.element(element, next))
    }

    fn set_origin(&mut self, label: &'a Label, holds_values: bool) {
        if self.inlined.is_empty() {
            self.graph.origin = Some(Origin { label, holds_values });
        }
    }

    fn element(&mut self, element: &'a Element, next: State) -> State {
        match element {
            Element::Space | Element::Newline => self.graph.add(Node::Space(next)),
            Element::Flag(_) => next,
            Element::Literal(literal, label) => {
                self.set_origin(label, false);
                self.literal(literal, next)
            }
            Element::Field(field) => {
                self.set_origin(&field.label, true);
                self.syntax(&field.syntax, next)
            }
            Element::FunctionalType(_, _, label) => {
                self.set_origin(label, true);
                self.graph.function_type(next)
            }
            Element::Dictionary(kind, choice, label) => {
                self.set_origin(label, true);
                self.dictionary(*kind, *choice, next)
            }
            Element::Custom(custom) => {
                self.set_origin(&custom.label, true);
                self.graph.add(Node::Opaque(next))
            }
            Element::IndexList(list) => {
                self.set_origin(&list.label, true);
                self.graph.brackets(Brackets::Any(if list.parenthesized { "(" } else { "[" }), next)
            }
            Element::Group(group) => {
                let skip = self.sequence(&group.otherwise, next);
                self.group(group, next, skip)
            }
            Element::Clauses(clauses, Some(separator)) => {
                self.separated_clauses(clauses, separator, next)
            }
            Element::Clauses(clauses, None) => {
                let start = self.graph.fork([]);
                let first =
                    clauses.iter().rfold(next, |skip, clause| self.group(clause, start, skip));
                self.graph.close_loop(start, [first]);
                start
            }
            Element::Struct(pairs) => self.pairs(pairs, next),
            Element::Rows(repeat, cells) => {
                self.list(*repeat, next, |texts, next| texts.sequence(cells, next))
            }
            Element::EntryArgument(argument) => {
                self.set_origin(&argument.label, true);
                let mut next = next;
                if let ArgumentType::Written = argument.ty {
                    let ty = self.graph.unit(Unit::Type, next);
                    next = self.graph.punctuation(":", ty);
                }
                self.graph.unit(Unit::Operand, next)
            }
        }
    }

    fn separated_clauses(
        &mut self,
        clauses: &'a [Group],
        separator: &'a Separator,
        next: State,
    ) -> State {
        let after = self.graph.fork([]);
        let (mut first, mut takes) = (next, Vec::new());
        for clause in clauses.iter().rev() {
            let take = self.sequence(&clause.then, after);
            first = clause.choice.map_or(take, |choice| self.choose(choice, take, first));
            takes.push(take);
        }
        let any = self.graph.fork(takes);
        let spaced = self.graph.add(Node::Space(any));
        let another = self.sequence(&separator.elements, spaced);
        let ways = self.ways(separator.more, another, next);
        self.graph.close_loop(after, ways);
        first
    }

    fn literal(&mut self, literal: &Literal, next: State) -> State {
        self.graph.unit(literal.into(), next)
    }

    fn group(&mut self, group: &'a Group, next: State, skip: State) -> State {
        let take = self.sequence(&group.then, next);
        match group.choice {
            Some(choice) => self.choose(choice, take, skip),
            None => self.graph.fork([take, skip]),
        }
    }

    fn choose(&mut self, choice: Choice, take: State, skip: State) -> State {
        let ways = self.ways(choice, take, skip);
        self.graph.fork(ways)
    }

    /// Notes a choice, and gives the ways that it can go.
    fn ways(&mut self, choice: Choice, take: State, skip: State) -> Vec<State> {
        let outline = self.inlined.last();
        let questions = outline.map_or(self.questions, |outline| &outline.questions);
        let skipping = questions[choice.0].skipping;
        match outline.map(|outline| outline.layout.decision(choice)) {
            None => self.forks.push(Fork { choice, take, skip }),
            Some(Decision::If(patterns)) if skipping == Skipping::Printed => {
                let origin = self.graph.origin;
                let greedy_matches = patterns.iter().map(|pattern| GreedyMatch {
                    pattern: pattern.clone(),
                    next: skip,
                    origin,
                });
                self.greedy_matches.extend(greedy_matches);
            }
            Some(_) => {}
        }
        match skipping {
            Skipping::Printed => vec![take, skip],
            Skipping::Tolerated => vec![take, self.graph.add(Node::Tolerated(skip))],
            Skipping::Never => vec![take],
        }
    }

    /// Elements with `separator` between them, from the first element on.
    fn separated(
        &mut self,
        separator: &'static str,
        more: Choice,
        next: State,
        element: impl FnOnce(&mut Self, State) -> State,
    ) -> State {
        let after = self.graph.fork([]);
        let first = element(self, after);
        let spaced = self.graph.add(Node::Space(first));
        let another = self.graph.punctuation(separator, spaced);
        let ways = self.ways(more, another, next);
        self.graph.close_loop(after, ways);
        first
    }

    fn list(
        &mut self,
        repeat: Repeat,
        next: State,
        element: impl FnOnce(&mut Self, State) -> State,
    ) -> State {
        let first = self.separated(",", repeat.more, next, element);
        self.choose(repeat.first, first, next)
    }

    fn pairs(&mut self, pairs: &'a Struct, next: State) -> State {
        self.list(pairs.repeat, next, |texts, next| {
            let entries = pairs.entries.iter().map(|entry| {
                let value = texts.element(&entry.value, next);
                let equal = texts.graph.punctuation("=", value);
                texts.graph.keywords(&[&entry.key], equal)
            });
            let entries: Vec<State> = entries.collect();
            texts.graph.fork(entries)
        })
    }

    fn dictionary(&mut self, kind: Dictionary, choice: Choice, next: State) -> State {
        let take = match kind {
            Dictionary::Attributes => self.graph.brackets(Brackets::Dictionary, next),
            Dictionary::AttributesWithKeyword => {
                let body = self.graph.brackets(Brackets::Dictionary, next);
                self.graph.keywords(&["attributes"], body)
            }
            Dictionary::Properties => {
                let close = self.graph.punctuation(">", next);
                let body = self.graph.brackets(Brackets::Dictionary, close);
                self.graph.punctuation("<", body)
            }
        };
        let take = self.graph.add(Node::Space(take));
        let start = self.choose(choice, take, next);
        if kind == Dictionary::Properties { self.graph.add(Node::Space(start)) } else { start }
    }

    fn syntax(&mut self, syntax: &'a Syntax, next: State) -> State {
        match syntax {
            Syntax::Operand => self.graph.unit(Unit::Operand, next),
            Syntax::Successor => self.graph.unit(Unit::Successor, next),
            Syntax::Region | Syntax::RegionAfterArguments(_) => {
                self.graph.brackets(Brackets::Region, next)
            }
            Syntax::Keyword(words) if words.is_empty() => {
                let ways = [Unit::AnyKeyword, Unit::String].map(|unit| self.graph.unit(unit, next));
                self.graph.fork(ways)
            }
            Syntax::Keyword(words) => self.graph.unit(Unit::keywords(words), next),
            Syntax::SymbolName => self.graph.unit(Unit::Symbol, next),
            Syntax::UnitProp => self.graph.keywords(&["unit", "unit_absent"], next),
            Syntax::Text => self.graph.add(Node::Opaque(next)),
            Syntax::Type(None) => self.graph.unit(Unit::Type, next),
            Syntax::Type(Some(def)) => self.named(def, next),
            Syntax::Plain(shape, _) => self.shape(shape, next),
            Syntax::AttrOfType(shape, _) => self.attr(shape, next),
            Syntax::Attr(shape, suffix) => self.typed_attr(shape, *suffix, next),
            Syntax::Stripped(def) => self.stripped(def, next),
            Syntax::DenseArray(_) => {
                let array = self.graph.brackets(Brackets::Array, next);
                self.graph.or_tolerate(array, Unit::Sigil('#'), next)
            }
            Syntax::Enum(enumeration, style) => self.enumeration(enumeration, *style, next),
            Syntax::TypeView(_, inner)
            | Syntax::AttrView(_, inner)
            | Syntax::Stored(_, inner)
            | Syntax::Array(inner)
            | Syntax::Some(inner) => self.syntax(inner, next),
            Syntax::NoneOr(inner) => {
                let ways = [self.graph.keywords(&["none"], next), self.syntax(inner, next)];
                self.graph.fork(ways)
            }
            Syntax::Maybe(choice, inner) => {
                let take = self.syntax(inner, next);
                self.choose(*choice, take, next)
            }
            Syntax::List(repeat, element) => {
                self.list(*repeat, next, |texts, next| texts.syntax(element, next))
            }
            Syntax::Enclosed(open, inner, close) => {
                let close = self.literal(close, next);
                let inner = self.syntax(inner, close);
                open.iter().rfold(inner, |next, literal| self.literal(literal, next))
            }
        }
    }

    fn shape(&mut self, shape: &Shape, next: State) -> State {
        let graph = &mut self.graph;
        match shape {
            Shape::Bool => {
                let word = graph.keywords(&["true", "false"], next);
                graph.or_tolerate(word, Unit::Integer, next)
            }
            Shape::Integer | Shape::Float => {
                let unit =
                    if matches!(shape, Shape::Integer) { Unit::Integer } else { Unit::Float };
                let number = graph.unit(unit, next);
                graph.or_tolerate(number, Unit::Number, next)
            }
            Shape::String => graph.unit(Unit::String, next),
            Shape::Symbol => graph.unit(Unit::Symbol, next),
            Shape::Type => graph.unit(Unit::Type, next),
            Shape::Unit => graph.keywords(&["unit"], next),
            Shape::Array => graph.brackets(Brackets::Array, next),
            Shape::Dictionary => graph.brackets(Brackets::Dictionary, next),
            Shape::Elements => graph.angled(ELEMENTS_KEYWORDS, next),
            Shape::Angled(words) => {
                let ways = [graph.angled(words, next), graph.unit(Unit::Sigil('#'), next)];
                graph.fork(ways)
            }
            Shape::Location => {
                let body = graph.brackets(Brackets::Any("("), next);
                let ways = [graph.keywords(&["loc"], body), graph.unit(Unit::Sigil('#'), next)];
                graph.fork(ways)
            }
            Shape::Dialect(def) => self.named(def, next),
            Shape::OneOf(shapes) => {
                let ways: Vec<State> = shapes.iter().map(|shape| self.shape(shape, next)).collect();
                self.graph.fork(ways)
            }
            Shape::Interface => graph.scalar_attr(next),
            Shape::Any => graph.unit(Unit::Attr, next),
            Shape::Unknown => graph.add(Node::Opaque(next)),
        }
    }

    /// An attribute without a type, or the alias that hand-written text may have in its place.
    fn attr(&mut self, shape: &Shape, next: State) -> State {
        let start = self.shape(shape, next);
        self.graph.or_tolerate(start, Unit::Sigil('#'), next)
    }

    fn typed_attr(&mut self, shape: &'a Shape, suffix: Option<Choice>, next: State) -> State {
        let ty = self.graph.unit(Unit::Type, next);
        let colon = self.graph.punctuation(":", ty);
        let spaced = self.graph.add(Node::Space(colon));
        let typed = self.attr(shape, spaced);
        let Some(choice) = suffix else {
            return match shape {
                // An `i1` is written as a word, with no type.
                Shape::Integer => {
                    let word = self.graph.keywords(&["true", "false"], next);
                    self.graph.fork([typed, word])
                }
                _ => typed,
            };
        };
        let bare = self.attr(shape, next);
        match self.inlined.last().map(|outline| outline.layout.decision(choice)) {
            None => self.suffixes.push(Suffix { choice, shape, next }),
            Some(Decision::Always) if shape.takes_any_colon() => {
                self.greedy_matches.push(GreedyMatch {
                    pattern: vec![Unit::Punctuation(":")],
                    next,
                    origin: self.graph.origin,
                });
            }
            Some(_) => {}
        }
        if shape.may_be_typed() { self.graph.fork([typed, bare]) } else { bare }
    }

    fn named(&mut self, def: &DefRef, next: State) -> State {
        let sigil = def.kind.sigil();
        let Some(mnemonic) = &def.mnemonic else {
            return self.graph.unit(Unit::Sigil(sigil), next);
        };
        let name = format!("{sigil}{}.{mnemonic}", def.dialect);
        let is_optional =
            def.format.as_ref().is_some_and(|format| format.trim_start().starts_with('('));
        self.graph.unit(Unit::Named { name, has_body: def.has_body() && !is_optional }, next)
    }

    fn stripped(&mut self, def: &DefRef, next: State) -> State {
        // The full form is printed for an alias, for an empty body and for a type of its own.
        let mut after = next;
        if def.is_typed {
            let ty = self.graph.unit(Unit::Type, next);
            let ways = [self.graph.punctuation(":", ty), next];
            after = self.graph.fork(ways);
        }
        let full = self.named(def, after);
        let outline = self.outlines.get(def).filter(|_| self.inlined.len() < MAX_INLINING);
        let starts_with =
            |open| def.format.as_ref().is_some_and(|format| format.trim_start().starts_with(open));
        let body = match outline {
            Some(outline) => {
                let end = self.graph.fork([next]);
                self.inlined.push(outline);
                let body = self.sequence(&outline.layout.elements, end);
                self.inlined.pop();
                self.graph.nonempty(body, end)
            }
            None if starts_with("`<`") => self.graph.brackets(Brackets::Any("<"), next),
            None => self.graph.add(Node::Opaque(next)),
        };
        self.graph.fork([body, full])
    }

    fn enumeration(&mut self, enumeration: &Enum, style: EnumStyle, next: State) -> State {
        let is_printed = |case: &&EnumCase| !matches!(style, EnumStyle::WordBut(default) if default == case.value);
        let texts = || enumeration.cases.iter().map(|case| case.text.as_str());
        let is_quoted = match style {
            EnumStyle::Flags(..) => enumeration.cases.iter().all(|case| case.value != 0),
            _ => {
                enumeration.is_bits()
                    || enumeration
                        .cases
                        .iter()
                        .filter(is_printed)
                        .any(|case| !is_keyword(&case.text))
            }
        };
        let case = |this: &mut Self, next| {
            let word =
                this.graph.unit(Unit::keywords(texts().filter(|text| is_keyword(text))), next);
            if !is_quoted {
                return this.graph.or_tolerate(word, Unit::String, next);
            }
            let string = this.graph.unit(Unit::String, next);
            this.graph.fork([word, string])
        };
        match style {
            EnumStyle::Flags(separator, more) => self.separated(separator, more, next, case),
            _ => case(self, next),
        }
    }
}

impl Shape {
    /// Whether some attribute of this shape is printed with `: type`.
    pub(super) fn may_be_typed(&self) -> bool {
        match self {
            Self::Any | Self::Interface | Self::Integer | Self::Float | Self::Elements => true,
            Self::OneOf(shapes) => shapes.iter().any(Self::may_be_typed),
            Self::Dialect(def) => def.is_typed,
            _ => false,
        }
    }

    /// Whether the ordinary reader of attributes takes a colon after this shape for its own.
    pub(super) fn takes_any_colon(&self) -> bool {
        matches!(
            self,
            Self::Any | Self::Interface | Self::OneOf(_) | Self::Dialect(_) | Self::String
        )
    }
}
