//! Reads the relations between an op's types out of its traits, and decides how results are inferred.

use rustc_hash::FxHashMap;

use super::Lowering;
use super::fields::text;
use super::traits::{Trait, display, listed_at};
use crate::expr::{Storage, TypeExpr};
use crate::model::{
    Arity, GroupSizes, Inference, Op, Presence, SlotRole, StandardHook, TypeRelation, TypeSource,
    TypeStep, Typed,
};
use crate::tablegen::{Record, Value};

/// The operands, results and attributes of an op that have names.
pub(super) type PartsByName = FxHashMap<String, Typed>;

pub(super) fn parts_by_name(op: &Op) -> PartsByName {
    let named = op.typed_parts().filter(|(_, name)| !name.is_empty());
    named.map(|(typed, name)| (name.clone(), typed)).collect()
}

impl<'r> Lowering<'r, '_> {
    /// Adds the relation that a predicate trait states, if it does. False if it names a part that
    /// the op lacks.
    pub(super) fn relate_types(
        &mut self,
        op: &mut Op,
        listed: Trait<'r>,
        by_name: &PartsByName,
    ) -> bool {
        let record = listed.record;
        let lists_elements = record.is_a("ShapedTypeMatchesElementCountAndTypes");
        let fields =
            |names: [&str; 2]| names.into_iter().filter_map(|name| record.field(name)).collect();
        let names: Vec<Value<'r>> = if record.is_a("TypesMatchWith") {
            fields(["lhs", "rhs"])
        } else if lists_elements {
            fields(["shaped", "elements"])
        } else if record.is_a("AllMatchSameOperatorTrait") || record.is_a("AnyMatchOperatorTrait") {
            record.list("values").collect()
        } else {
            return true;
        };
        let parts: Vec<Option<Typed>> =
            names.into_iter().map(|name| self.typed_part(op, name, listed, by_name)).collect();
        let Some(parts) = parts.into_iter().collect::<Option<Vec<Typed>>>() else {
            return false;
        };
        if record.is_a("AllTypesMatch") {
            self.check_agreement(op, &parts, listed);
            op.relations.push(TypeRelation::Equal(parts));
        } else if let (true, &[from, to]) =
            (lists_elements || record.is_a("TypesMatchWith"), parts.as_slice())
        {
            let from_list = op.arity(from).is_list();
            let transform = if lists_elements {
                TypeExpr::each_element()
            } else {
                self.translator.transform(record, from_list, self.diagnostics)
            };
            op.relations.push(TypeRelation::Transform { from, to, transform });
        }
        true
    }

    /// Adds the relation that one of the runtime's traits states, if it does.
    pub(super) fn relate_all_types(&mut self, op: &mut Op, listed: Trait<'r>) {
        let results = match listed.name() {
            "SameOperandsAndResultType" => op.results.len(),
            "SameTypeOperands" => 0,
            _ => return,
        };
        let members: Vec<Typed> = (0..op.operands.len())
            .map(Typed::Operand)
            .chain((0..results).map(Typed::Result))
            .collect();
        self.check_agreement(op, &members, listed);
        op.relations.push(TypeRelation::Uniform(members));
    }

    fn typed_part(
        &mut self,
        op: &Op,
        name: Value<'r>,
        listed: Trait<'r>,
        by_name: &PartsByName,
    ) -> Option<Typed> {
        let text = name.as_str().unwrap_or_default();
        let found = by_name.get(text).copied();
        let message = match found {
            Some(Typed::Attribute(slot))
                if has_no_type(&op.attributes[slot].kind.value.storage) =>
            {
                format!(
                    "`{}` asks for the type of attribute `{text}`, which has none",
                    display(listed)
                )
            }
            Some(typed) => return Some(typed),
            None => format!("`{}` has no operand, result or attribute `{text}`", op.name),
        };
        let error = self.error(name.span(), message);
        let names = op.typed_parts().map(|(_, name)| name);
        self.refuse(if found.is_none() { error.did_you_mean(text, names) } else { error });
        None
    }

    /// Refuses a trait that asks two different fixed types to be the same.
    fn check_agreement(&mut self, op: &Op, members: &[Typed], listed: Trait<'r>) {
        let groups = members.iter().filter_map(|&member| op.group(member));
        let mut fixed = groups.filter(|group| group.arity == Arity::Single).filter_map(|group| {
            let ty = group.constraint.buildable.as_ref()?.code.as_path()?;
            // Only the runtime's constants are sure to differ when their names do.
            ty.is_in("Type").then_some((group, ty))
        });
        let Some((first, first_type)) = fixed.next() else {
            return;
        };
        if let Some((other, _)) = fixed.find(|(_, ty)| *ty != first_type) {
            let message = format!(
                "no `{}` could be valid: `{}` wants one type for `{}`, which is {}, and `{}`, which is {}",
                op.name,
                display(listed),
                first.td_name,
                first.constraint.summary,
                other.td_name,
                other.constraint.summary,
            );
            self.refuse(self.error(listed.span, message).note(other.span, "this one differs"));
        }
    }

    pub(super) fn infer(&mut self, op: &mut Op, record: Record<'r>, traits: &[Trait<'r>]) {
        let steps = result_steps(op);
        let asks_for_hook = listed_at(traits, "InferTypeOpInterface").filter(|_| {
            steps.is_none() || !self.is_import() && !op.has_trait("SameOperandsAndResultType")
        });
        if let Some(span) = asks_for_hook {
            self.add_hook(op, StandardHook::INFER, span);
        }
        op.inference = if op.behaviour.has_hook(StandardHook::INFER) {
            Inference::Hook
        } else if let Some(span) = listed_at(traits, "FirstAttrDerivedResultType") {
            if let Err(lack) = check_first_attribute(op) {
                self.refuse(self.error(span, format!("`FirstAttrDerivedResultType` needs {lack}")));
                return;
            }
            Inference::FirstAttribute
        } else if let Some(steps) = steps {
            let is_lenient =
                text(record, "extraClassDeclaration").contains("isCompatibleReturnTypes");
            let binding = !is_lenient
                && steps.iter().all(|&step| is_certain(op, step))
                && steps.iter().any(|&step| is_looser_trait(op, step));
            Inference::Steps { steps, binding }
        } else {
            Inference::None
        };
    }
}

fn has_no_type(storage: &Storage) -> bool {
    matches!(
        storage,
        Storage::Unit
            | Storage::Symbol
            | Storage::Array(_)
            | Storage::DenseArray(_)
            | Storage::AffineMap
    )
}

/// A step for each result, if all follow from the operands and attributes.
fn result_steps(op: &Op) -> Option<Vec<TypeStep>> {
    let steps = op.solve_types(|typed| !matches!(typed, Typed::Result(_)));
    let gives_count = |step: &TypeStep| match (op.arity(step.target), step.source) {
        (arity, TypeSource::Transform(index)) => {
            op.transform(index).1.list == (arity != Arity::Single)
        }
        _ => true,
    };
    let is_complete =
        !steps.is_empty() && steps.len() == op.results.len() && steps.iter().all(gives_count);
    (is_complete && !matches!(op.result_sizes, GroupSizes::Segments { .. })).then_some(steps)
}

/// Whether `step` gives a type for every valid op.
fn is_certain(op: &Op, step: TypeStep) -> bool {
    match step.source {
        TypeSource::Buildable => op.buildable(step.target).is_some_and(TypeExpr::is_complete),
        TypeSource::FirstOf(source) => op.arity(source) == Arity::Single,
        TypeSource::SameAs(_) => true,
        TypeSource::Transform(index) => {
            let (from, transform) = op.transform(index);
            transform.is_complete() && op.arity(from) != Arity::Optional
        }
    }
}

/// Whether the trait behind `step` may accept other types than it infers. Where none does,
/// comparing with the inferred types would only check the same thing twice.
fn is_looser_trait(op: &Op, step: TypeStep) -> bool {
    match step.source {
        TypeSource::FirstOf(_) => op.has_trait("SameOperandsAndResultType"),
        TypeSource::Transform(_) => true,
        TypeSource::Buildable | TypeSource::SameAs(_) => false,
    }
}

fn check_first_attribute(op: &Op) -> Result<(), &'static str> {
    let first = op
        .attributes
        .first()
        .filter(|slot| slot.role == SlotRole::Attribute)
        .ok_or("an attribute")?;
    if has_no_type(&first.kind.value.storage) || first.presence == Presence::Optional {
        return Err("a first attribute that is always there, and that is a type or has one");
    }
    let is_countable =
        !op.results.is_empty() && op.results.iter().all(|group| group.arity == Arity::Single);
    is_countable.then_some(()).ok_or("results, of which none is variadic or optional")
}
