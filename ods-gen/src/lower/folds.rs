//! Warns of traits that promise a fold which the op's definition does not allow.

use std::sync::Arc;

use super::Lowering;
use super::traits::{Trait, display};
use crate::diagnostic::Diagnostic;
use crate::model::{Op, StandardHook, TypeRelation, Typed};

impl<'r> Lowering<'r, '_> {
    pub(super) fn check_folds(&mut self, op: &Op, traits: &[Trait<'r>]) {
        let has_value = [StandardHook::FOLD, StandardHook::EVALUATE]
            .into_iter()
            .any(|hook| op.behaviour.has_hook(hook));
        for &listed in traits.iter().filter(|listed| listed.is_standard()) {
            let (problem, help) = match listed.name() {
                "IsInvolution" | "IsIdempotent" if may_change_type(op) => (
                    "its result may differ in type from its operand, and it is not folded there",
                    "add `SameOperandsAndResultType`",
                ),
                "ConstantLike" if !has_value && !op.results.is_empty() => {
                    ("nothing gives its value", "add `GivesAttribute`, or set `hasFolder`")
                }
                _ => continue,
            };
            let message = format!("`{}` is `{}`, but {problem}", op.name, display(listed));
            self.diagnostics
                .push(self.in_context(Diagnostic::warning(listed.span, message)).help(help));
        }
    }
}

fn may_change_type(op: &Op) -> bool {
    let (Some(operand), Some(result)) = (op.operands.first(), op.results.first()) else {
        return false;
    };
    let ties = |relation: &TypeRelation| match relation {
        TypeRelation::Uniform(members) | TypeRelation::Equal(members) => {
            members.contains(&Typed::Operand(0)) && members.contains(&Typed::Result(0))
        }
        // A function from a constraint's types to the same ones nearly always gives its argument.
        TypeRelation::Transform { .. } => {
            operand.constraint.check.is_some()
                && Arc::ptr_eq(&operand.constraint, &result.constraint)
        }
    };
    let (from, to) = (&operand.constraint.buildable, &result.constraint.buildable);
    !(op.relations.iter().any(ties) || from.is_some() && from == to)
}
