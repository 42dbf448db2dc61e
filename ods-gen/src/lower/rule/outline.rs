//! Describes the source of a rule, so that the check of rules can build what it matches.
//!
//! Constraints are left out: the check tries the rule on what it builds, and so finds those that hold.

use super::names::split_index;
use super::natives::finds_constant;
use super::signature::{Parameter, Slot};
use super::source::{self, Given};
use super::{Checked, Compiler, Operator, ir};
use crate::expr::RustType;
use crate::model::SourcePart;
use crate::rust::{Expr, Node};
use crate::tablegen::{Dag, DagArg, Record};

fn name_of(argument: DagArg<'_>) -> String {
    argument.name().filter(|&name| name != "_").unwrap_or_default().to_owned()
}

impl<'r> Compiler<'_, 'r, '_> {
    /// Adds the op `dag` of a source that has matched, and all its parts.
    pub(super) fn outline(
        &mut self,
        op: Record<'r>,
        dag: Dag<'r>,
        parts: &mut Vec<SourcePart>,
    ) -> Checked<()> {
        let (span, name) = (dag.operator().span(), name_of(dag.head()));
        let (signature, (name, group)) = (self.signature(op, span)?, split_index(&name));
        parts.extend(group.filter(|_| !parts.is_empty()).map(SourcePart::Pick));
        parts.push(SourcePart::Op(signature.path.clone(), name.to_owned()));
        let aligned = signature.align(&source::arguments(dag)?, Given::span, span)?;
        let (operands, attributes): (Vec<_>, Vec<_>) = (signature.parameters.iter().zip(aligned))
            .partition(|(parameter, _)| matches!(parameter, Parameter::Operand(_)));
        for (parameter, given) in operands.into_iter().chain(attributes) {
            match (parameter, given) {
                (_, None) => parts.push(SourcePart::Absent),
                (Parameter::Operand(_), Some(given)) => {
                    self.outline_values(given.argument, parts)?
                }
                (Parameter::Attribute(slot), Some(given)) => {
                    parts.push(self.outline_attr(given.argument, Some(slot)))
                }
            }
        }
        Ok(())
    }

    fn outline_values(&mut self, argument: DagArg<'r>, parts: &mut Vec<SourcePart>) -> Checked<()> {
        match argument.value.as_dag().map(|dag| (Operator::of(dag), dag)) {
            Some((Operator::Op(op), dag)) => self.outline(op, dag, parts)?,
            Some((Operator::Variadic, dag)) => {
                let elements = source::arguments(dag)?;
                parts.push(SourcePart::List(elements.len()));
                elements
                    .into_iter()
                    .try_for_each(|given| self.outline_values(given.argument, parts))?;
            }
            Some((Operator::Native(call), dag)) if finds_constant(call) => {
                parts.push(SourcePart::Constant);
                parts.extend(dag.args().map(|attr| self.outline_attr(attr, None)));
            }
            _ => parts.push(SourcePart::Any(name_of(argument))),
        }
        Ok(())
    }

    fn outline_attr(&mut self, argument: DagArg<'r>, slot: Option<&Slot<'r>>) -> SourcePart {
        let steps = self.matching.len();
        let constant = self.constant(argument.value, slot).ok().flatten();
        // A constant that needs steps of its own is left to chance.
        let is_simple = self.matching.drain(steps..).len() == 0;
        let held = slot.and_then(|slot| slot.held.value.as_deref());
        match (constant.filter(|_| is_simple), held) {
            (Some(constant), _) if constant.code == Expr::path("None") => SourcePart::Absent,
            (Some(constant), _) if !constant.kind.is_optional() => SourcePart::Fixed(constant.code),
            (_, Some(value)) if matches!(value.ty, RustType::Enum(_)) => {
                let number = Node::Cast(Expr::variable("n"), "_".into()).into();
                let case = Expr::call(&*format!("{}::from_value", value.ty.owned()), &[&number]);
                let attr = value.write(&case.tried(), &ir()).substitute("ctx", &ir());
                SourcePart::Case(name_of(argument), attr.some())
            }
            _ => SourcePart::Any(name_of(argument)),
        }
    }
}
