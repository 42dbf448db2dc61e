//! Resolves the custom directives of an op's format, and gives their hooks' signatures.

use super::Resolver;
use crate::diagnostic::Diagnostic;
use crate::format::directives::{Signature, constant};
use crate::format::element::{Argument, Constant, Custom, Element, IndexList, Label, Place};
use crate::format::tree::{Kind, Node};
use crate::model::{Arity, Presence};

impl<'r> Resolver<'_, 'r> {
    pub(super) fn custom(
        &mut self,
        node: &Node<'r>,
        name: &str,
        nodes: &[Node<'r>],
        opens_group: bool,
    ) -> Result<Element, Diagnostic> {
        self.draft.forbid_anchors(nodes)?;
        let label = self.draft.label(node);
        let is_shared = self.directives.is_shared(name);
        let mut signature = Signature {
            in_op: true,
            is_optional: opens_group && !is_shared,
            ..Signature::default()
        };
        let arguments = nodes.iter().map(|node| self.argument(node, &mut signature));
        let arguments = arguments.collect::<Result<Vec<_>, _>>()?;
        if is_shared {
            let misused = |usage| self.draft.error(node, format!("{} takes {usage}", label.name));
            if name == "DynamicIndexList" {
                let list = self.index_list(&arguments, &label).map(Element::IndexList);
                return list
                    .ok_or_else(|| misused("variadic operands and an attribute for the integers"));
            } else if !matches!(arguments[..], [Argument::Output(Place::Attribute(_))]) {
                return Err(misused("one attribute"));
            }
        }
        Ok(self.call(name, &label.name, signature, arguments, &label))
    }

    /// A property that has a parser and a printer of its own.
    pub(super) fn hand_written(&mut self, slot: usize, label: &Label) -> Element {
        let attribute = &self.op.attributes[slot];
        let printed = vec![(attribute.rust_name.clone(), "Attr".to_owned())];
        let signature = Signature {
            in_op: true,
            outputs: vec!["Attr".into()],
            printed,
            ..Signature::default()
        };
        let name = format!("{}_{}", self.op.rust_name, attribute.td_name);
        let what = format!("the property `{}` of `{}`", attribute.td_name, self.op.name);
        self.call(&name, &what, signature, vec![Argument::Held(slot)], label)
    }

    fn call(
        &mut self,
        name: &str,
        what: &str,
        signature: Signature,
        arguments: Vec<Argument>,
        label: &Label,
    ) -> Element {
        let functions =
            self.directives.functions(name, what, signature, self.draft.source.span(label.at));
        Element::Custom(Custom {
            parse: functions.parse,
            print: functions.print,
            arguments,
            label: label.clone(),
        })
    }

    fn argument(
        &mut self,
        node: &Node<'r>,
        signature: &mut Signature,
    ) -> Result<Argument, Diagnostic> {
        let pair = |name: &str, ty: &str| (name.to_owned(), ty.to_owned());
        if let Kind::String(text) = &node.kind {
            let constant = constant(text);
            signature.constant(&constant);
            return Ok(Argument::Constant(constant));
        }
        if self.dictionary(node)?.is_some() {
            signature.inputs.push(pair("state", "&mut rt::OpState"));
            signature.printed.push(pair("elided", "&[&str]"));
            return Ok(Argument::Dictionary);
        }
        let Kind::Directive("ref", arguments) = &node.kind else {
            let (place, _) = self.qualified_place(node)?;
            self.bind(place, &self.draft.label(node))?;
            signature.outputs.push(self.rust_type(place, Form::Returned));
            signature
                .printed
                .push((self.op.rust_name_of(place), self.rust_type(place, Form::Printed)));
            return Ok(Argument::Output(place));
        };
        let [referred] = self.draft.arguments(node, arguments)?;
        if let Kind::Directive("attr-dict" | "attr-dict-with-keyword" | "prop-dict", _) =
            referred.kind
        {
            signature.inputs.push(pair("state", "&rt::OpState"));
            return Ok(Argument::DictionaryInput);
        }
        let (place, _) = self.qualified_place(referred)?;
        self.draft.refer(place, referred)?;
        signature.inputs.push((self.op.rust_name_of(place), self.rust_type(place, Form::Referred)));
        signature.printed.push((self.op.rust_name_of(place), self.rust_type(place, Form::Printed)));
        Ok(Argument::Input(place))
    }

    fn rust_type(&self, place: Place, form: Form) -> String {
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
        match (arity, form) {
            (Arity::Single, _) => one.to_owned(),
            (Arity::Optional, _) => format!("Option<{one}>"),
            (Arity::Variadic, Form::Returned) => format!("Vec<{one}>"),
            (Arity::Variadic, _) => format!("&[{one}]"),
            (Arity::Nested { .. }, Form::Returned) => format!("Vec<Vec<{one}>>"),
            (Arity::Nested { .. }, _) => format!("&[Vec<{one}>]"),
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
