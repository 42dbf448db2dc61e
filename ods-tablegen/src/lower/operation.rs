//! Lowers the bang operators, and checks their operands against their signatures.

use super::names::Uses;
use super::{Lowering, invalid};
use crate::operator::{Binding, Operator, SIGNATURES, Signature};
use crate::program::{Expr, ExprKind};
use crate::syntax::Rule;
use crate::token::word_end;
use crate::tree::{Pair, Pairs, child, optional_child};
use crate::types::Type;
use crate::unit::Place;

impl<'a> Lowering<'a> {
    pub(super) fn cond(&mut self, pair: Pair<'a>, place: Place) -> Expr<'a> {
        let operands = self.values(pair.into_inner());
        operands.iter_mut().step_by(2).for_each(|condition| self.check(condition, Type::INT));
        self.apply(Operator::Cond, Type::ANY, operands, place)
    }

    /// The operands are the key, each case with its value, and the default.
    pub(super) fn switch(&mut self, pair: Pair<'a>, place: Place) -> Expr<'a> {
        let operands = self.values(pair.into_inner());
        self.apply(Operator::Switch, Type::ANY, operands, place)
    }

    pub(super) fn operation(&mut self, pair: Pair<'a>, place: Place) -> Expr<'a> {
        let mut parts = pair.into_inner();
        let word = child(&mut parts);
        let (name, name_place) = (self.text(word), place.to(word.place()));
        let Some(signature) = SIGNATURES.iter().find(|signature| signature.name == name) else {
            let known = SIGNATURES.iter().map(|signature| signature.name).chain(["cond", "switch"]);
            let error = self.error(name_place, format!("unknown operator `!{name}`"));
            return self.reject(place, error.did_you_mean(name, known));
        };
        let annotation = optional_child(&mut parts, Rule::type_name).map(|ty| self.type_name(ty));
        if let Some(complaint) = misuse(signature, annotation.is_some(), parts.len()) {
            return self.reject(place, self.error(name_place, format!("`!{name}` {complaint}")));
        }
        if annotation == Some(Type::ANY) {
            return invalid(place);
        }
        let operands = match signature.operator {
            Operator::Binding(binding) => self.scoped(|this| this.binding_operands(binding, parts)),
            _ => self.values(parts),
        };
        for (index, operand) in operands.iter_mut().enumerate() {
            self.check(operand, signature.operands[index.min(signature.operands.len() - 1)]);
        }
        self.apply(signature.operator, annotation.unwrap_or(Type::ANY), operands, place)
    }

    fn apply(
        &mut self,
        operator: Operator,
        annotation: Type,
        operands: &'a [Expr<'a>],
        place: Place,
    ) -> Expr<'a> {
        self.uses.later_records |= operator.looks_up_records();
        let ty = operator.result_type(annotation, operands).without_class();
        Expr {
            kind: ExprKind::Operation(operator, self.arena.alloc(annotation), operands),
            ty,
            place,
        }
    }

    fn binding_operands(&mut self, binding: Binding, mut parts: Pairs<'a>) -> &'a mut [Expr<'a>] {
        let first = child(&mut parts);
        let sequence = self.value(child(&mut parts));
        let element = sequence.ty.element();
        if binding != Binding::Foldl {
            let variable = self.bound_variable(first, element);
            return self.arena.alloc([variable, sequence, self.value(child(&mut parts))]);
        }
        let start = self.value(first);
        let total = self.bound_variable(child(&mut parts), start.ty.without_class());
        let element = self.bound_variable(child(&mut parts), element);
        self.arena.alloc([start, sequence, total, element, self.value(child(&mut parts))])
    }

    fn bound_variable(&mut self, pair: Pair, ty: Type) -> Expr<'a> {
        let (name, place) = self.name(pair);
        if word_end(self.text(pair), 0) < self.text(pair).len() {
            self.report(self.error(place, "expected the name of a variable"));
        }
        Expr { kind: ExprKind::Var(self.declare((name, place), ty, Uses::default())), ty, place }
    }
}

/// What is wrong with the form of a call, if anything.
fn misuse(signature: &Signature, has_type: bool, count: usize) -> Option<String> {
    let (least, most) = (*signature.count.start(), *signature.count.end());
    if has_type && !signature.operator.allows_type() {
        Some("takes no `<type>`".to_owned())
    } else if !has_type && signature.operator.needs_type() {
        Some("needs a `<type>` after its name".to_owned())
    } else if signature.count.contains(&count) {
        None
    } else {
        let expected = match most {
            1 if least == 1 => "1 operand".to_owned(),
            usize::MAX => format!("{least} or more operands"),
            _ if least == most => format!("{least} operands"),
            _ => format!("{least} to {most} operands"),
        };
        Some(format!("takes {expected}, but has {count}"))
    }
}
