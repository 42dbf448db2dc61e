//! What resolving the format of an op has in common with that of a type or an attribute.

use super::element::{Element, Label, Literal, PUNCTUATION, Place, is_keyword};
use super::readback::Questions;
use super::spacing::Spacing;
use super::tree::{At, Kind, Node, Source};
use crate::diagnostic::{Diagnostic, closest};

/// A format that is being resolved.
pub(super) struct Draft<'r> {
    pub source: Source<'r>,
    pub spacing: Spacing,
    pub questions: Questions,
    pub errors: Vec<Diagnostic>,
    /// The places that have been read so far.
    bound: Vec<(Place, At)>,
}

/// The element that decides whether an optional group is printed.
pub(super) struct Anchor<'n, 'r> {
    pub node: &'n Node<'r>,
    /// Whether it is in the else branch.
    pub is_inverted: bool,
}

impl<'r> Draft<'r> {
    pub fn new(source: Source<'r>) -> Self {
        Self {
            source,
            spacing: Spacing::new(),
            questions: Questions::default(),
            errors: Vec::new(),
            bound: Vec::new(),
        }
    }

    pub fn error(&self, node: &Node<'_>, message: impl Into<String>) -> Diagnostic {
        self.source.error(node.at, message)
    }

    /// The value of `result`, or `None` once its error has been noted.
    pub fn report<T>(&mut self, result: Result<T, Diagnostic>) -> Option<T> {
        result.map_err(|error| self.errors.push(error)).ok()
    }

    /// Calls `node` by its text.
    pub fn label(&self, node: &Node<'_>) -> Label {
        let name = match &node.kind {
            Kind::Literal(text) => format!("the literal `{text}`"),
            Kind::Custom(name, _) => format!("`custom<{name}>`"),
            _ => format!("`{}`", self.source.text(node.at)),
        };
        Label { at: node.at, name }
    }

    /// A literal that is not whitespace, after its space.
    pub fn literal(
        &mut self,
        node: &Node<'_>,
        text: &str,
        out: &mut Vec<Element>,
    ) -> Result<(), Diagnostic> {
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

    pub fn is_bound(&self, place: Place) -> bool {
        self.bound.iter().any(|&(known, _)| known == place)
    }

    /// Notes that the element called `label` reads `place`.
    pub fn bind(&mut self, place: Place, label: &Label) -> Result<(), Diagnostic> {
        if let Some(&(_, earlier)) = self
            .bound
            .iter()
            .find(|&&(known, _)| known == place || known == place.all() || known.all() == place)
        {
            let error =
                self.source.error(label.at, format!("{} is in the format already", label.name));
            let help = "a custom directive can be given an earlier value with `ref(..)`";
            return Err(error.note(self.source.span(earlier), "it is first read here").help(help));
        }
        self.bound.push((place, label.at));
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
        let mut anchors = branches.flat_map(|(nodes, is_inverted)| {
            nodes.iter().filter(|node| node.is_anchor).map(move |node| Anchor { node, is_inverted })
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
                .note(self.source.span(anchor.node.at), "the first is here"));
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

/// The first of `nodes` that is read.
pub(super) fn first_read<'n, 'r>(nodes: &'n [Node<'r>]) -> Option<&'n Node<'r>> {
    nodes.iter().find(|node| !node.is_whitespace())
}
