//! Checks that a format leaves out no part of its op, and finds the types that it does not show.

use rustc_hash::FxHashSet;

use super::Resolver;
use crate::diagnostic::{Diagnostic, Edit};
use crate::model::syntax::{Condition, Place, Places};
use crate::model::{Arity, GroupSizes, Inference, Presence, TypeStep, Typed};

/// How a parser comes by the types that the text does not show.
pub(super) struct Types {
    pub steps: Vec<TypeStep>,
    /// Whether those of the results are left to the op's inference.
    pub infers_results: bool,
}

impl Resolver<'_> {
    /// Leaves to the generic form an op that lacks the optional part from which a type follows.
    pub(super) fn note_absent_sources(&mut self, steps: &[TypeStep]) {
        let (op, mut sources) = (self.op, Places::default());
        for &step in steps.iter().filter(|step| op.arity(step.target) == Arity::Single) {
            let place = match op.source_of_step(step) {
                Some(Typed::Attribute(slot))
                    if op.attributes[slot].presence == Presence::Optional =>
                {
                    Place::Attribute(slot)
                }
                Some(source @ Typed::Operand(group)) if op.arity(source) == Arity::Optional => {
                    Place::Operands(Some(group))
                }
                Some(source @ Typed::Result(group)) if op.arity(source) == Arity::Optional => {
                    Place::ResultTypes(Some(group))
                }
                _ => continue,
            };
            if sources.insert(place) {
                self.gaps.push(vec![Condition::NoneOf(Places::from_iter([place]))]);
            }
        }
    }

    fn incomplete(&self, complaint: &str) -> Diagnostic {
        self.draft.owner.incomplete(complaint)
    }

    pub(super) fn check_completeness(&mut self) {
        if !self.has_attr_dict {
            let error = self.incomplete(
                "has no `attr-dict`, so it would lose the attributes that it does not name",
            );
            let help = "add `attr-dict`, or `attr-dict-with-keyword` before a region";
            self.draft.errors.push(error.help(help).fix(add("attr-dict", Some("`:`"))));
        }
        for (name, place) in self.op.variables() {
            let (kind, all) = match place {
                Place::Operands(_) => ("operand", Place::Operands(None)),
                Place::Regions(_) => ("region", Place::Regions(None)),
                Place::Successors(_) => ("successor", Place::Successors(None)),
                _ => continue,
            };
            if self.draft.is_bound(place) || self.draft.is_bound(all) {
                continue;
            }
            let error = match name {
                "" => self
                    .incomplete(&format!("leaves out an unnamed {kind}"))
                    .help(format!("name it, or use the `{kind}s` directive")),
                _ => (self.incomplete(&format!("leaves out {kind} `{name}`")))
                    .help(format!("add `${name}` to the format, or use the `{kind}s` directive"))
                    .fix(add(&format!("${name}"), Some("attr-dict"))),
            };
            self.draft.errors.push(error);
        }
    }

    fn is_shown(&self, typed: Typed) -> bool {
        let places = match typed {
            Typed::Operand(group) => [Some(group), None].map(Place::OperandTypes),
            Typed::Result(group) => [Some(group), None].map(Place::ResultTypes),
            Typed::Attribute(_) => return true,
        };
        places.into_iter().any(|place| self.draft.is_bound(place))
    }

    /// Whether `typed` is one of several groups in a list that a parser cannot split.
    fn is_in_unsplit_list(&self, typed: Typed) -> bool {
        let (all, sizes) = match typed {
            Typed::Operand(_) => (Place::OperandTypes(None), self.op.operand_sizes),
            Typed::Result(_) => (Place::ResultTypes(None), self.op.result_sizes),
            Typed::Attribute(_) => return false,
        };
        self.draft.is_bound(all) && matches!(sizes, GroupSizes::Segments { .. })
    }

    pub(super) fn solve_types(&mut self) -> Types {
        let op = self.op;
        let operands = (0..op.operands.len()).map(Typed::Operand);
        let results = (0..op.results.len()).map(Typed::Result);
        let parts = op.typed_parts().map(|(typed, _)| typed);
        let mut known: FxHashSet<Typed> = parts.filter(|&typed| self.is_shown(typed)).collect();
        let mut steps = Vec::new();
        for step in op.solve_types(|typed| known.contains(&typed)) {
            let source = op.source_of_step(step);
            if source
                .is_none_or(|source| known.contains(&source) && !self.is_in_unsplit_list(source))
                && self.can_count(step)
            {
                known.insert(step.target);
                steps.push(step);
            }
        }

        let can_infer = matches!(op.inference, Inference::Steps { .. } | Inference::Hook)
            && !results.clone().any(|typed| self.is_shown(typed));
        let infers_results = can_infer && results.clone().any(|typed| !known.contains(&typed));
        let needed = operands.chain(results.filter(|_| !infers_results));
        for typed in needed.clone().filter(|typed| !known.contains(typed)) {
            let error = self.unknown_type(typed);
            self.draft.errors.push(error);
        }
        let mut needed: FxHashSet<Typed> = needed.collect();
        steps.reverse();
        steps.retain(|&step| {
            let is_needed = needed.contains(&step.target);
            needed.extend(op.source_of_step(step).filter(|_| is_needed));
            is_needed
        });
        steps.reverse();
        Types { steps, infers_results }
    }

    /// Whether a parser knows how many values the target of `step` has.
    fn can_count(&self, step: TypeStep) -> bool {
        let is_listed = !matches!(step.target, Typed::Operand(_))
            || !self.draft.is_bound(Place::Operands(None));
        is_listed
            || self.op.arity(step.target) == Arity::Single
            || !matches!(self.op.operand_sizes, GroupSizes::Segments { .. })
    }

    fn unknown_type(&self, typed: Typed) -> Diagnostic {
        let kind = if matches!(typed, Typed::Operand(_)) { "operand" } else { "result" };
        let name = self.op.group(typed).map_or("", |group| &group.td_name);
        let (what, directive) = match name {
            "" => (format!("an unnamed {kind}"), format!("type({kind}s)")),
            _ => (format!("{kind} `{name}`"), format!("type(${name})")),
        };
        self.incomplete(&format!("does not give the type of {what}"))
            .help(format!(
                "add `{directive}`, or a trait such as `AllTypesMatch` from which the type follows"
            ))
            .fix(add(&format!("`:` {directive}"), None))
    }
}

fn add(element: &str, before: Option<&'static str>) -> Edit {
    Edit::AddToFormat { element: element.to_owned(), before }
}
