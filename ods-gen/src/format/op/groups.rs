//! Resolves the optional groups and `oilist`s of an op's format.
//!
//! A branch that is not printed must lose nothing. Its attributes move to the dictionary; an op
//! with other values in it is printed in generic form, or refused if nothing forbids that state.

use std::mem::replace;

use super::Resolver;
use crate::diagnostic::Diagnostic;
use crate::expr::Storage;
use crate::format::readback::{Skipping, Topic};
use crate::format::resolve::{Resolve, Roles};
use crate::format::spacing::Spacing;
use crate::format::tree::{Kind, Node};
use crate::model::syntax::{Condition, Element, Group, Label, Place, Places, Separator, places};
use crate::model::{GroupSizes, Presence};

impl<'r> Resolver<'r> {
    /// The places whose presence makes a group with this anchor print.
    pub(super) fn anchored_places(&self, anchor: &Node<'r>) -> Result<Vec<Place>, Diagnostic> {
        let mut places = self.places_in(anchor);
        match anchor.unqualified().kind {
            Kind::Variable(_) | Kind::Directive("type" | "keyword", _) => {
                if let Place::Attribute(slot) = self.field_place(anchor)?
                    && self.op.attributes[slot].presence == Presence::Required
                {
                    return Err(self.draft.cannot_anchor(anchor));
                }
            }
            Kind::Directive("functional-type" | "each", _) => places.truncate(1),
            Kind::Group(..) | Kind::OiList(..) => places.clear(),
            _ => {}
        }
        if places.is_empty() {
            return Err(self.draft.cannot_anchor(anchor));
        }
        Ok(places)
    }

    pub(super) fn is_unit(&self, node: &Node<'r>) -> bool {
        let (Kind::Variable(_), Ok(Place::Attribute(slot))) = (&node.kind, self.place(node)) else {
            return false;
        };
        matches!(self.op.attributes[slot].kind.value.storage, Storage::Unit | Storage::UnitProp)
    }

    /// Deals with the values in `branch` that nothing shows while `hidden` holds.
    pub(super) fn note_gap(&mut self, branch: &[Element], hidden: &Condition, anchor: &Label) {
        let is_known_empty = |place: &Place| {
            let mut guards = self.draft.guards.iter().chain([hidden]);
            guards.any(|guard| matches!(guard, Condition::NoneOf(places) if places.contains(place)))
        };
        let mut unprinted: Places = places(branch).into_iter().map(Place::holder).collect();
        unprinted.retain(|place| !matches!(place, Place::Attribute(_)) && !is_known_empty(place));
        let Some(&first) = unprinted.first() else { return };
        self.gaps.push(vec![hidden.clone(), Condition::AnyOf(unprinted)]);

        let op = self.op;
        let may_be_forbidden =
            op.has_verifier || !op.relations.is_empty() || op.operand_sizes == GroupSizes::Equal;
        if let Some(group) = op.declaration(first).filter(|_| !may_be_forbidden) {
            self.draft.refuse_hidden(&group.td_name, hidden, anchor);
        }
    }

    /// What stands between the clauses of `list`.
    pub(super) fn separator(
        &mut self,
        list: &Node<'r>,
        node: &Node<'r>,
    ) -> Result<Separator, Diagnostic> {
        let text = match node.kind {
            Kind::Literal(text) if !node.is_whitespace() && !node.is_anchor => text,
            _ => return Err(self.draft.error(node, "the separator of an `oilist` is a literal")),
        };
        // It follows a clause, whatever stands before the list.
        let (mut elements, outer) = (Vec::new(), replace(&mut self.draft.spacing, Spacing::new()));
        let outcome = self.draft.literal(node, text, &mut elements);
        self.draft.spacing = outer;
        let label = Label { name: "`oilist`".to_owned(), ..self.draft.label(list) };
        let more = self.draft.questions.ask(&label, Topic::Continuation, Skipping::Printed);
        outcome.map(|()| Separator { elements, more })
    }

    pub(super) fn clauses(
        &mut self,
        node: &Node<'r>,
        clauses: &[Vec<Node<'r>>],
        is_separated: bool,
    ) -> Result<Vec<Group>, Diagnostic> {
        // Clauses come in any order, so none can count on what another has read.
        let (before, spacing) = (self.counted.len(), self.draft.spacing);
        let mut read = Vec::new();
        let mut groups = Vec::new();
        for clause in clauses {
            if self.draft.has_too_many_errors() {
                break;
            }
            // Any clause may be the first, and a separator brings its own space.
            if is_separated {
                self.draft.spacing = spacing;
            }
            let group = self.clause(node, clause);
            groups.extend(self.draft.report(group));
            read.extend(self.counted.drain(before..));
        }
        self.counted.extend(read);
        Ok(groups)
    }

    fn clause(&mut self, list: &Node<'r>, nodes: &[Node<'r>]) -> Result<Group, Diagnostic> {
        self.draft.forbid_anchors(nodes)?;
        let [keyword, rest @ ..] = nodes else {
            return Err(self.draft.error(list, "this `oilist` has an empty clause"));
        };
        if !matches!(keyword.kind, Kind::Literal(_)) || keyword.is_whitespace() {
            return Err(self.draft.error(
                keyword,
                format!(
                    "a clause of an `oilist` starts with a keyword, not with {}",
                    self.draft.label(keyword).name
                ),
            ));
        }
        let mut label = self.draft.label(keyword);
        label.name = format!("the clause {}", self.draft.text(keyword));
        let places = rest.iter().flat_map(|node| self.places_in(node));
        let when = Condition::AnyOf(places.map(Place::holder).collect());
        let flag = rest.first().filter(|only| rest.len() == 1 && self.is_unit(only));
        let roles = Roles { opener: None, flag };
        let choice = Some(self.draft.questions.ask(&label, Topic::Clause, Skipping::Printed));
        Ok(Group { then: self.branch(nodes, &when, roles), when, choice, otherwise: Vec::new() })
    }
}
