//! The signatures of the hand-written functions that an op's format calls, and the runtime's own.

use super::Resolver;
use crate::diagnostic::Diagnostic;
use crate::format::directives::{Call, Signature};
use crate::model::syntax::{Argument, Constant, Element, IndexList, Label, Place};
use crate::model::{Arity, Presence};
use crate::rust::Ty;

impl Resolver<'_> {
    /// The element for one of the runtime's directives.
    pub(super) fn shared_directive(&mut self, call: Call) -> Result<Element, Diagnostic> {
        let usage = match (call.name.as_str(), &call.arguments[..]) {
            ("DynamicIndexList", arguments) => match self.index_list(arguments, &call.label) {
                Some(list) => return Ok(Element::IndexList(list)),
                None => "variadic operands and an attribute for the integers",
            },
            (_, [Argument::Output(Place::Attribute(_))]) => return Ok(self.draft.call(call)),
            _ => "one attribute",
        };
        Err(self.draft.owner.source.error(call.label.at, format!("{} takes {usage}", call.what)))
    }

    /// A property that has a parser and a printer of its own.
    pub(super) fn hand_written(&mut self, slot: usize, label: &Label) -> Element {
        let attribute = &self.op.attributes[slot];
        let printed = vec![(attribute.rust_name.clone(), "Attr".into())];
        self.draft.call(Call {
            name: format!("{}_{}", self.op.rust_name, attribute.td_name),
            what: format!("the property `{}` of `{}`", attribute.td_name, self.op.name),
            signature: Signature { outputs: vec!["Attr".into()], printed, ..Signature::default() },
            arguments: vec![Argument::Held(slot)],
            label: label.clone(),
        })
    }

    /// The argument for a `place` that the reader returns.
    pub(super) fn returned(&self, place: Place, signature: &mut Signature) -> Argument {
        signature.outputs.push(self.rust_type(place, Form::Returned));
        signature.printed.push(self.parameter(place, Form::Printed));
        Argument::Output(place)
    }

    /// The argument for a `place` that the reader is given.
    pub(super) fn referred(&self, place: Place, signature: &mut Signature) -> Argument {
        signature.inputs.push(self.parameter(place, Form::Referred));
        signature.printed.push(self.parameter(place, Form::Printed));
        Argument::Input(place)
    }

    fn parameter(&self, place: Place, form: Form) -> (String, Ty) {
        (self.op.rust_name_of(place), self.rust_type(place, form))
    }

    fn rust_type(&self, place: Place, form: Form) -> Ty {
        let one = match place {
            Place::Operands(_) if form == Form::Printed => "Value",
            Place::Operands(_) => "rt::OperandRef",
            Place::OperandTypes(_) | Place::ResultTypes(_) => "Type",
            Place::Regions(_) => "Region",
            Place::Successors(_) => "Block",
            Place::Attribute(_) | Place::Parameter(_) => "Attr",
        };
        let arity = match place {
            Place::Attribute(slot) if self.op.attributes[slot].presence != Presence::Required => {
                Arity::Optional
            }
            _ if form == Form::Referred && self.conditional_regions.contains(&place) => {
                Arity::Optional
            }
            _ => self.op.arity_of(place),
        };
        let one = Ty::from(one);
        match (arity, form) {
            (Arity::Single, _) => one,
            (Arity::Optional, _) => one.option(),
            (Arity::Variadic, Form::Returned) => one.vec(),
            (Arity::Variadic, _) => one.slice(),
            (Arity::Nested { .. }, Form::Returned) => one.vec().vec(),
            (Arity::Nested { .. }, _) => one.vec().slice(),
        }
    }

    fn index_list(&self, arguments: &[Argument], label: &Label) -> Option<IndexList> {
        let [
            Argument::Output(operands @ Place::Operands(_)),
            Argument::Output(Place::Attribute(integers)),
            rest @ ..,
        ] = arguments
        else {
            return None;
        };
        let (operands, integers, label) = (*operands, *integers, label.clone());
        let mut list = IndexList {
            operands,
            integers,
            scalable: None,
            types: None,
            parenthesized: false,
            label,
        };
        for argument in rest {
            match *argument {
                Argument::Output(Place::Attribute(slot)) => list.scalable = Some(slot),
                Argument::Output(place @ Place::OperandTypes(_)) => list.types = Some(place),
                Argument::Constant(Constant::Text(ref text)) if text.ends_with("Paren") => {
                    list.parenthesized = true
                }
                Argument::Constant(_) => {}
                _ => return None,
            }
        }
        let mut lists = [Some(operands), list.types].into_iter().flatten();
        lists.all(|place| self.op.arity_of(place) == Arity::Variadic).then_some(list)
    }
}

/// Where a place crosses the signature of a hook.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Form {
    /// The reader returns it.
    Returned,
    /// The reader is given it.
    Referred,
    /// The printer is given it.
    Printed,
}
