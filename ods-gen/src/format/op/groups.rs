//! Resolves the optional groups and `oilist`s of an op's format.
//!
//! A branch that is not printed must lose nothing. Its attributes move to the dictionary; an op
//! with other values in it is printed in generic form, or refused if nothing forbids that state.

use std::ptr;

use super::{Resolver, Role};
use crate::diagnostic::Diagnostic;
use crate::expr::Storage;
use crate::format::draft::{Anchor, first_read};
use crate::format::element::{Condition, Element, Group, Label, Place, places};
use crate::format::readback::{Skipping, Topic};
use crate::format::tree::{Kind, Node};
use crate::model::{GroupSizes, Presence};

/// The place that is empty exactly when `place` is.
fn holder(place: Place) -> Place {
    match place {
        Place::OperandTypes(group) => Place::Operands(group),
        _ => place,
    }
}

fn holders(places: impl IntoIterator<Item = Place>) -> Vec<Place> {
    let mut holders = Vec::new();
    for place in places.into_iter().map(holder) {
        if !holders.contains(&place) {
            holders.push(place);
        }
    }
    holders
}

impl<'r> Resolver<'_, 'r> {
    /// Whether `place` holds something wherever the current element is printed.
    pub(super) fn is_present(&self, place: Place) -> bool {
        self.guards
            .iter()
            .any(|guard| matches!(guard, Condition::AnyOf(places) if places[..] == [holder(place)]))
    }

    pub(super) fn group(
        &mut self,
        node: &Node<'r>,
        then: &[Node<'r>],
        otherwise: &[Node<'r>],
    ) -> Result<Group, Diagnostic> {
        let Anchor { node: anchor, is_inverted } = self.draft.anchor(node, then, otherwise)?;
        let label = self.draft.label(anchor);
        let anchors = self.anchored_places(anchor)?;
        let counted = anchors
            .first()
            .and_then(|&place| self.counted_by(place))
            .filter(|_| anchors.len() == 1 && !is_inverted);
        let anchors = holders(anchors);
        let (mut when, mut unless) =
            (Condition::AnyOf(anchors.clone()), Condition::NoneOf(anchors));
        if is_inverted {
            std::mem::swap(&mut when, &mut unless);
        }

        let opener = first_read(then);
        let is_flag = self.is_unit(anchor);
        let role = |node: &Node<'r>| match opener {
            Some(opener) if ptr::eq(opener, node) => Role::Opener,
            _ if is_flag && ptr::eq(anchor, node) => Role::Flag,
            _ => Role::Ordinary,
        };
        let is_hooks_choice = matches!(opener, Some(Node { kind: Kind::Custom(name, _), .. }) if !self.directives.is_shared(name));
        let choice = (!is_hooks_choice)
            .then(|| self.draft.questions.ask(&label, Topic::Presence, Skipping::Printed));
        if let Some(choice) = choice {
            self.draft.questions.count(choice, counted);
        }
        let then = self.branch(then, &when, &role);
        let otherwise = self.branch(otherwise, &unless, &role);
        self.note_gap(&then, &unless, &label);
        self.note_gap(&otherwise, &when, &label);
        Ok(Group { when, choice, then, otherwise })
    }

    fn branch(
        &mut self,
        nodes: &[Node<'r>],
        guard: &Condition,
        role: &dyn Fn(&Node<'r>) -> Role,
    ) -> Vec<Element> {
        self.guards.push(guard.clone());
        let elements = self.sequence(nodes, Some(role));
        self.guards.pop();
        elements
    }

    /// The places whose presence makes a group with this anchor print.
    fn anchored_places(&self, anchor: &Node<'r>) -> Result<Vec<Place>, Diagnostic> {
        let mut places = self.places_in(anchor);
        match anchor.unqualified().kind {
            Kind::Variable(_) | Kind::Directive("type", _) => {
                if let (Place::Attribute(slot), _) = self.qualified_place(anchor)?
                    && self.op.attributes[slot].presence == Presence::Required
                {
                    return Err(self.draft.cannot_anchor(anchor));
                }
            }
            Kind::Directive("functional-type", _) => places.truncate(1),
            Kind::Group(..) | Kind::OiList(_) => places.clear(),
            _ => {}
        }
        if places.is_empty() {
            return Err(self.draft.cannot_anchor(anchor));
        }
        Ok(places)
    }

    fn is_unit(&self, node: &Node<'r>) -> bool {
        let (Kind::Variable(_), Ok(Place::Attribute(slot))) = (&node.kind, self.place(node)) else {
            return false;
        };
        matches!(self.op.attributes[slot].kind.value.storage, Storage::Unit | Storage::UnitProp)
    }

    /// Deals with the values in `branch` that nothing shows while `hidden` holds.
    fn note_gap(&mut self, branch: &[Element], hidden: &Condition, anchor: &Label) {
        let is_known_empty = |place: &Place| {
            let mut guards = self.guards.iter().chain([hidden]);
            guards.any(|guard| matches!(guard, Condition::NoneOf(places) if places.contains(place)))
        };
        let mut strays = holders(places(branch));
        strays.retain(|place| !matches!(place, Place::Attribute(_)) && !is_known_empty(place));
        let Some(&stray) = strays.first() else { return };
        self.gaps.push(vec![hidden.clone(), Condition::AnyOf(strays)]);

        let op = self.op;
        let may_be_forbidden =
            op.has_verifier || !op.relations.is_empty() || op.operand_sizes == GroupSizes::Equal;
        let name = op.variables().find(|&(_, place)| place == stray);
        if let (false, Some((name, _))) = (may_be_forbidden, name) {
            let state = if matches!(hidden, Condition::NoneOf(_)) { "absent" } else { "present" };
            let message = format!(
                "the format of `{}` does not read back: `${name}` is not printed when {} is {state}",
                op.name, anchor.name
            );
            let help = format!(
                "give `${name}` an optional group of its own, or set `hasVerifier` and forbid that state"
            );
            self.refusals.push(self.draft.source.error(anchor.at, message).help(help));
        }
    }

    pub(super) fn clauses(
        &mut self,
        node: &Node<'r>,
        clauses: &[Vec<Node<'r>>],
    ) -> Result<Vec<Group>, Diagnostic> {
        // Clauses come in any order, so none can count on what another has read.
        let before = self.counted.len();
        let mut read = Vec::new();
        let mut groups = Vec::new();
        for clause in clauses {
            let group = self.clause(node, clause);
            groups.extend(self.draft.report(group));
            read.extend(self.counted.drain(before..));
        }
        self.counted.append(&mut read);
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
        label.name = format!("the clause {}", self.draft.source.text(keyword.at));
        let when = Condition::AnyOf(holders(rest.iter().flat_map(|node| self.places_in(node))));
        let is_flag = matches!(rest, [only] if self.is_unit(only));
        let role = |node: &Node<'r>| {
            if is_flag && !ptr::eq(node, keyword) { Role::Flag } else { Role::Ordinary }
        };
        let choice = Some(self.draft.questions.ask(&label, Topic::Clause, Skipping::Printed));
        Ok(Group { then: self.branch(nodes, &when, &role), when, choice, otherwise: Vec::new() })
    }
}
