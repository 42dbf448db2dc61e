//! Turns the nodes of a format into elements.
//!
//! Literals, optional groups and custom directives work alike in every format. What a variable or
//! another directive means is left to the format's owner.

use std::{mem, ptr};

use super::directives::{Call, Signature, constant};
use super::draft::{Anchor, Draft};
use super::readback::{Skipping, Topic};
use super::tree::{Kind, Node};
use crate::diagnostic::Diagnostic;
use crate::model::syntax::{Argument, Condition, Element, Group, Label, Places};

/// What the group around a node makes of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Ordinary,
    /// It is the first to be read, and so tells whether the group is there.
    Opener,
    /// It is a unit attribute that the group stands for.
    Flag,
}

/// The nodes of a group that have a [`Role`].
#[derive(Clone, Copy, Default)]
pub(super) struct Roles<'n, 'r> {
    pub opener: Option<&'n Node<'r>>,
    pub flag: Option<&'n Node<'r>>,
}

impl<'r> Roles<'_, 'r> {
    fn of(self, node: &Node<'r>) -> Role {
        match self {
            Self { opener: Some(opener), .. } if ptr::eq(opener, node) => Role::Opener,
            Self { flag: Some(flag), .. } if ptr::eq(flag, node) => Role::Flag,
            _ => Role::Ordinary,
        }
    }
}

/// What the anchor of an optional group stands for.
#[derive(Default)]
pub(super) struct Anchoring {
    /// Its branch is printed if one of these holds something.
    pub places: Places,
    /// Whether it is a unit attribute.
    pub is_flag: bool,
    /// Whether its branch is certain to print something.
    pub fills_branch: bool,
    /// The group of operands, read earlier, whose types it stands for.
    pub counted: Option<usize>,
}

/// The format of an op, or of a type or an attribute, while it is resolved.
pub(super) trait Resolve<'r> {
    fn draft(&mut self) -> &mut Draft<'r>;

    /// Adds the elements of a node that is no literal, optional group or custom directive.
    fn own_element(
        &mut self,
        node: &Node<'r>,
        role: Role,
        out: &mut Vec<Element>,
    ) -> Result<(), Diagnostic>;

    fn anchoring(&self, anchor: &Anchor<'_, 'r>) -> Result<Anchoring, Diagnostic>;

    /// Deals with the values in `branch` that nothing shows while `hidden` holds of `anchor`.
    fn check_hidden(&mut self, branch: &[Element], hidden: &Condition, anchor: &Label);

    /// The argument `node` of a custom directive, which reads it.
    fn output(
        &mut self,
        node: &Node<'r>,
        signature: &mut Signature,
    ) -> Result<Argument, Diagnostic>;

    /// The argument `ref(node)` of a custom directive.
    fn input(&self, node: &Node<'r>, signature: &mut Signature) -> Result<Argument, Diagnostic>;

    /// The element of a custom directive whose arguments are resolved.
    fn custom_element(&mut self, call: Call) -> Result<Element, Diagnostic> {
        Ok(self.draft().call(call))
    }

    /// The elements of a whole format.
    fn format(&mut self, nodes: &[Node<'r>]) -> Vec<Element> {
        let draft = self.draft();
        draft.report(draft.forbid_anchors(nodes));
        self.sequence(nodes, Roles::default())
    }

    fn sequence(&mut self, nodes: &[Node<'r>], roles: Roles<'_, 'r>) -> Vec<Element> {
        let mut elements = Vec::new();
        for node in nodes {
            if self.draft().has_too_many_errors() {
                break;
            }
            let result = self.element(node, roles.of(node), &mut elements);
            self.draft().report(result);
        }
        elements
    }

    fn element(
        &mut self,
        node: &Node<'r>,
        role: Role,
        out: &mut Vec<Element>,
    ) -> Result<(), Diagnostic> {
        match &node.kind {
            Kind::Literal(text) => self.draft().literal(node, text, out)?,
            Kind::Group(then, otherwise) => {
                out.push(Element::Group(self.group(node, then, otherwise)?))
            }
            Kind::Custom(name, arguments) => {
                out.extend(self.draft().spacing.value());
                out.push(self.custom(node, name, arguments, role)?);
            }
            _ => self.own_element(node, role, out)?,
        }
        Ok(())
    }

    fn group(
        &mut self,
        node: &Node<'r>,
        then: &[Node<'r>],
        otherwise: &[Node<'r>],
    ) -> Result<Group, Diagnostic> {
        let anchor = self.draft().anchor(node, then, otherwise)?;
        let Anchoring { places, is_flag, fills_branch, counted } = self.anchoring(&anchor)?;
        let (mut when, mut unless) = (Condition::AnyOf(places.clone()), Condition::NoneOf(places));
        if anchor.is_inverted {
            mem::swap(&mut when, &mut unless);
        }

        let draft = self.draft();
        let label = draft.label(anchor.node);
        let opener = then.iter().find(|node| !node.is_whitespace());
        let is_filled = fills_branch && otherwise.is_empty();
        let topic = if is_filled { Topic::FilledGroup } else { Topic::Presence };
        let choice = match opener.map(|opener| &opener.kind) {
            Some(Kind::Custom(name, _)) if !draft.is_shared(name) => None,
            _ => Some(draft.questions.ask(&label, topic, Skipping::Printed)),
        };
        if let Some(choice) = choice {
            draft.questions.count(choice, counted);
        }

        let roles = Roles { opener, flag: is_flag.then_some(anchor.node) };
        let then = self.branch(then, &when, roles);
        let otherwise = self.branch(otherwise, &unless, roles);
        self.check_hidden(&then, &unless, &label);
        self.check_hidden(&otherwise, &when, &label);
        Ok(Group { when, choice, then, otherwise })
    }

    /// The elements of `nodes`, which are only printed while `guard` holds.
    fn branch(
        &mut self,
        nodes: &[Node<'r>],
        guard: &Condition,
        roles: Roles<'_, 'r>,
    ) -> Vec<Element> {
        self.draft().guards.push(guard.clone());
        let elements = self.sequence(nodes, roles);
        self.draft().guards.pop();
        elements
    }

    fn custom(
        &mut self,
        node: &Node<'r>,
        name: &str,
        nodes: &[Node<'r>],
        role: Role,
    ) -> Result<Element, Diagnostic> {
        let draft = self.draft();
        draft.forbid_anchors(nodes)?;
        let label = draft.label(node);
        let is_optional = role == Role::Opener && !draft.is_shared(name);
        let mut signature = Signature { is_optional, ..Signature::default() };
        let arguments = nodes.iter().map(|node| self.argument(node, &mut signature));
        let arguments = arguments.collect::<Result<_, _>>()?;
        let (name, what) = (name.to_owned(), label.name.clone());
        self.custom_element(Call { name, what, signature, arguments, label })
    }

    fn argument(
        &mut self,
        node: &Node<'r>,
        signature: &mut Signature,
    ) -> Result<Argument, Diagnostic> {
        match &node.kind {
            Kind::String(text) => {
                let constant = constant(text);
                signature.constant(&constant);
                Ok(Argument::Constant(constant))
            }
            Kind::Directive("ref", arguments) => {
                let [referred] = self.draft().arguments(node, arguments)?;
                self.input(referred, signature)
            }
            _ => self.output(node, signature),
        }
    }
}
