//! What is known of a format while it is resolved, and the checks that need no more than that.

use rustc_hash::FxHashMap;

use super::directives::{Call, Directives};
use super::readback::{self, Outline, Outlines, Questions, Skipping, Topic};
use super::spacing::Spacing;
use super::tree::{Kind, Node};
use super::{MAX_ERRORS, Owner};
use crate::diagnostic::{Diagnostic, closest};
use crate::model::syntax::{
    At, Condition, Element, Group, Label, Literal, PUNCTUATION, Place, is_keyword,
};

/// A format that is being resolved.
pub(super) struct Draft<'r> {
    pub owner: Owner<'r>,
    pub directives: &'r mut Directives,
    pub spacing: Spacing,
    pub questions: Questions,
    /// What holds wherever the current element is printed, outermost group first.
    pub guards: Vec<Condition>,
    /// Whether a method of `Hooks` is called.
    pub calls_hooks: bool,
    pub errors: Vec<Diagnostic>,
    /// The errors that leave the format fit for use.
    refusals: Vec<Diagnostic>,
    /// The places that have been read so far.
    bound: FxHashMap<Place, At>,
    /// For the place of all groups of a kind, where the first of them is read.
    first_bound: FxHashMap<Place, At>,
}

/// The element that decides whether an optional group is printed.
pub(super) struct Anchor<'n, 'r> {
    pub node: &'n Node<'r>,
    /// The branch that it is in.
    pub branch: &'n [Node<'r>],
    /// Whether that is the else branch.
    pub is_inverted: bool,
}

impl<'r> Draft<'r> {
    pub fn new(owner: Owner<'r>, directives: &'r mut Directives) -> Self {
        Self {
            owner,
            directives,
            spacing: Spacing::new(),
            questions: Questions::default(),
            guards: Vec::new(),
            calls_hooks: false,
            errors: Vec::new(),
            refusals: Vec::new(),
            bound: FxHashMap::default(),
            first_bound: FxHashMap::default(),
        }
    }

    /// The `elements` with their choices decided, and what keeps them from reading back; or the
    /// errors by which the format makes no sense.
    pub fn finish(
        mut self,
        elements: Vec<Element>,
        outlines: &Outlines,
    ) -> Result<(Outline, Vec<Diagnostic>), Vec<Diagnostic>> {
        if !self.errors.is_empty() {
            return Err(self.errors);
        }
        let (outline, ambiguities) =
            readback::analyse(self.owner, elements, self.questions, outlines);
        self.refusals.extend(ambiguities);
        Ok((outline, self.refusals))
    }

    pub fn error(&self, node: &Node<'_>, message: impl Into<String>) -> Diagnostic {
        self.owner.source.error(node.at, message)
    }

    /// The value of `result`, or `None` once its error has been noted.
    pub fn report<T>(&mut self, result: Result<T, Diagnostic>) -> Option<T> {
        result.map_err(|error| self.errors.push(error)).ok()
    }

    /// Whether there are so many errors that the rest of the format is passed over.
    pub fn has_too_many_errors(&self) -> bool {
        self.errors.len() >= MAX_ERRORS
    }

    /// Refuses the variable `name` in a branch that is not printed while `hidden` holds of `anchor`.
    pub fn refuse_hidden(&mut self, name: &str, hidden: &Condition, anchor: &Label) {
        if self.refusals.len() >= MAX_ERRORS {
            return;
        }
        let state = if matches!(hidden, Condition::NoneOf(_)) { "absent" } else { "present" };
        let why = format!("`${name}` is not printed when {} is {state}", anchor.name);
        let verifier = if self.owner.is_op { "hasVerifier" } else { "genVerifyDecl" };
        let help = format!(
            "give `${name}` an optional group of its own, or set `{verifier}` and forbid that state"
        );
        self.refusals.push(self.owner.refusal(anchor.at, &why).help(help));
    }

    /// How `node` is written.
    pub fn text(&self, node: &Node<'_>) -> &'r str {
        self.owner.source.text(node.at)
    }

    /// Calls `node` by its text.
    pub fn label(&self, node: &Node<'_>) -> Label {
        let name = match &node.kind {
            Kind::Literal(text) => format!("the literal `{text}`"),
            Kind::Custom(name, _) => format!("`custom<{name}>`"),
            _ => format!("`{}`", self.text(node)),
        };
        Label { at: node.at, name }
    }

    /// Adds a literal, after its space.
    pub fn literal(
        &mut self,
        node: &Node<'_>,
        text: &str,
        out: &mut Vec<Element>,
    ) -> Result<(), Diagnostic> {
        if node.is_whitespace() {
            out.extend(match self.owner.is_op {
                true => self.spacing.op_whitespace(text),
                false => self.spacing.def_whitespace(text),
            });
            return Ok(());
        }
        let literal = match PUNCTUATION.iter().find(|(known, _)| *known == text) {
            Some((punctuation, _)) => Literal::Punctuation(punctuation),
            None if is_keyword(text) => Literal::Keyword(text.to_owned()),
            None => {
                let all: Vec<&str> = PUNCTUATION.iter().map(|(text, _)| *text).collect();
                let help =
                    format!("a literal is one word, one space, `\\n`, or one of {}", all.join(" "));
                return Err(self
                    .error(node, format!("`{text}` is not one token of the IR"))
                    .help(help));
            }
        };
        out.extend(self.spacing.literal(&literal));
        out.push(Element::Literal(literal, self.label(node)));
        Ok(())
    }

    /// A group that the format does not spell out, around a variable that may be absent.
    pub fn implied_group(
        &mut self,
        label: &Label,
        when: Condition,
        then: Vec<Element>,
        otherwise: Vec<Element>,
    ) -> Element {
        let choice = Some(self.questions.ask(label, Topic::Presence, Skipping::Printed));
        Element::Group(Group { when, choice, then, otherwise })
    }

    pub fn call(&mut self, call: Call) -> Element {
        self.calls_hooks |= self.directives.is_hook(&call.name, self.owner);
        Element::Custom(self.directives.resolve(call, self.owner))
    }

    /// Whether `custom<name>` is the runtime's.
    pub fn is_shared(&self, name: &str) -> bool {
        self.directives.is_shared(name, self.owner)
    }

    /// Whether one of `places` holds something wherever the current element is printed, by a
    /// group that stands for just those.
    pub fn is_present(&self, places: &[Place]) -> bool {
        self.guards.iter().any(|guard| {
            let holders = places.iter().map(|place| place.holder());
            matches!(guard, Condition::AnyOf(anchors) if anchors.iter().copied().eq(holders))
        })
    }

    pub fn is_bound(&self, place: Place) -> bool {
        self.bound.contains_key(&place)
    }

    /// Notes that the element called `label` reads `place`.
    pub fn bind(&mut self, place: Place, label: &Label) -> Result<(), Diagnostic> {
        let (source, all) = (self.owner.source, place.all());
        let earlier = match place == all {
            true => self.first_bound.get(&all),
            false => self.bound.get(&place).or(self.bound.get(&all)),
        };
        if let Some(&earlier) = earlier {
            let error = source.error(label.at, format!("{} is in the format already", label.name));
            let help = "a custom directive can be given an earlier value with `ref(..)`";
            return Err(error.note(source.span(earlier), "it is first read here").help(help));
        }
        self.bound.insert(place, label.at);
        self.first_bound.entry(all).or_insert(label.at);
        Ok(())
    }

    /// Checks that the `place` which `ref(node)` names has been read.
    pub fn refer(&self, place: Place, node: &Node<'_>) -> Result<(), Diagnostic> {
        if self.is_bound(place) {
            return Ok(());
        }
        let error =
            self.error(node, format!("{} is referred to before it is read", self.label(node).name));
        Err(error.help("`ref(..)` passes on what stands earlier in the format"))
    }

    /// The argument of a directive that takes exactly `N`.
    pub fn arguments<'n, const N: usize>(
        &self,
        node: &Node<'_>,
        arguments: &'n [Node<'r>],
    ) -> Result<&'n [Node<'r>; N], Diagnostic> {
        let (Kind::Directive(name, _) | Kind::Custom(name, _)) = node.kind else {
            unreachable!("only directives have arguments")
        };
        let plural = if N == 1 { "" } else { "s" };
        let message = || format!("`{name}` takes {N} argument{plural}, not {}", arguments.len());
        let arguments: &[Node<'r>; N] =
            arguments.try_into().map_err(|_| self.error(node, message()))?;
        self.forbid_anchors(arguments)?;
        Ok(arguments)
    }

    /// Checks that none of `nodes`, which are not directly in an optional group, has a `^`.
    pub fn forbid_anchors(&self, nodes: &[Node<'_>]) -> Result<(), Diagnostic> {
        match nodes.iter().find(|node| node.is_anchor) {
            Some(node) => Err(self
                .error(
                    node,
                    format!(
                        "{} has a `^`, but is not directly in an optional group",
                        self.label(node).name
                    ),
                )
                .help("an optional group is written `( .. $anchor^ .. )?`")),
            None => Ok(()),
        }
    }

    /// The one anchor of `group`.
    pub fn anchor<'n>(
        &self,
        group: &Node<'_>,
        then: &'n [Node<'r>],
        otherwise: &'n [Node<'r>],
    ) -> Result<Anchor<'n, 'r>, Diagnostic> {
        let branches = [(then, false), (otherwise, true)].into_iter();
        let mut anchors = branches.flat_map(|(branch, is_inverted)| {
            let anchors = branch.iter().filter(|node| node.is_anchor);
            anchors.map(move |node| Anchor { node, branch, is_inverted })
        });
        let Some(anchor) = anchors.next() else {
            let help =
                "put `^` after the variable whose presence decides whether the group is printed";
            return Err(self.error(group, "this optional group has no anchor").help(help));
        };
        if let Some(second) = anchors.next() {
            let message =
                format!("{} is a second anchor in its group", self.label(second.node).name);
            return Err(self
                .error(second.node, message)
                .note(self.owner.source.span(anchor.node.at), "the first is here"));
        }
        Ok(anchor)
    }

    pub fn cannot_anchor(&self, node: &Node<'_>) -> Diagnostic {
        let message = format!("{} cannot be an anchor: it is always there", self.label(node).name);
        self.error(node, message).help("an anchor is optional, variadic, or has a default")
    }

    /// The error for a directive that cannot stand where `node` does, where `known` ones can.
    pub fn misplaced(&self, node: &Node<'_>, known: &[&str]) -> Diagnostic {
        match node.kind {
            Kind::String(_) => self
                .error(node, "a string can only be an argument of `custom<..>`")
                .help("text that is to appear in the IR goes between backticks"),
            Kind::Directive("ref", _) => {
                self.error(node, "`ref` can only be an argument of `custom<..>`")
            }
            Kind::Directive("custom", _) => {
                self.error(node, "`custom` needs a name").help("write `custom<Name>(..)`")
            }
            Kind::Directive(name, _) if !known.contains(&name) => {
                let error = self.error(node, format!("there is no directive `{name}` here"));
                match closest(name, known) {
                    Some(_) => error.did_you_mean(name, known),
                    None => error
                        .help("a keyword goes between backticks, and a variable starts with `$`"),
                }
            }
            _ => self.error(node, format!("{} cannot stand here", self.label(node).name)),
        }
    }
}
