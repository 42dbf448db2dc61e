//! Resolves `each(..)`, which writes several lists of one length entry by entry.

use super::Resolver;
use crate::diagnostic::Diagnostic;
use crate::expr::{RustType, Storage};
use crate::format::readback::Skipping;
use crate::format::spacing::Spacing;
use crate::format::tree::{Kind, Node};
use crate::format::values::Variable;
use crate::model::syntax::{Element, Field, Label, Place, Syntax};
use crate::model::{Arity, SlotRole};

impl<'r> Resolver<'r> {
    pub(super) fn rows(
        &mut self,
        node: &Node<'r>,
        nodes: &[Node<'r>],
        out: &mut Vec<Element>,
    ) -> Result<(), Diagnostic> {
        self.draft.forbid_anchors(nodes)?;
        out.extend(self.draft.spacing.value());
        self.draft.spacing.op_whitespace("");
        let mut cells = Vec::new();
        for node in nodes {
            if let Kind::Literal(text) = node.kind {
                self.draft.literal(node, text, &mut cells)?;
                continue;
            }
            cells.extend(self.draft.spacing.value());
            cells.push(match &node.kind {
                Kind::Directive("argument", arguments) => {
                    self.entry_argument(node, arguments, true)?
                }
                _ => self.cell(node)?,
            });
        }
        self.draft.spacing = Spacing::new();
        if cells.iter().all(|cell| cell.is_whitespace() || matches!(cell, Element::Literal(..))) {
            return Err(self.draft.error(node, "this `each` has no list"));
        }
        let is_present = self.places_in(node).first().is_some_and(|&first| {
            !matches!(first, Place::Attribute(_)) && self.draft.is_present(&[first])
        });
        let skipping = if is_present { Skipping::Tolerated } else { Skipping::Printed };
        let label = Label { name: "`each`".to_owned(), ..self.draft.label(node) };
        out.push(Element::Rows(self.draft.questions.repeat(&label, skipping), cells));
        Ok(())
    }

    /// One entry of the list that `node` names.
    fn cell(&mut self, node: &Node<'r>) -> Result<Element, Diagnostic> {
        let (label, place) = (self.draft.label(node), self.field_place(node)?);
        let syntax = match place {
            Place::Attribute(slot) => self.array_element(slot, node, &label)?,
            _ if self.op.arity_of(place) != Arity::Variadic => None,
            Place::Operands(_) => Some(Syntax::Operand),
            Place::Regions(_) => Some(Syntax::Region),
            Place::Successors(_) => Some(Syntax::Successor),
            _ => Some(Syntax::Type(None)),
        };
        let syntax = syntax.ok_or_else(|| {
            let error = self
                .draft
                .error(node, format!("{} is no list, so it cannot be in an `each`", label.name));
            error.help("it takes what is `Variadic`, and array attributes")
        })?;
        self.bind(place, &label)?;
        Ok(Element::Field(Field { place, syntax, label }))
    }

    fn array_element(
        &mut self,
        slot: usize,
        node: &Node<'r>,
        label: &Label,
    ) -> Result<Option<Syntax>, Diagnostic> {
        let attribute = &self.op.attributes[slot];
        let element = match &attribute.kind.value.storage {
            Storage::Array(element) => Some(&**element),
            _ if attribute.role == SlotRole::Attribute
                && attribute.kind.storage_type.ends_with("::ArrayAttr") =>
            {
                None
            }
            _ => return Ok(None),
        };
        if let Some(keyword) = self.keyword(node, element.unwrap_or(&attribute.kind.value))? {
            return Ok(Some(keyword));
        }
        let questions = &mut self.draft.questions;
        let mut variable =
            Variable { label, questions, is_qualified: true, def: None, enumeration: None };
        Ok(Some(match element {
            Some(element)
                if matches!(
                    element.storage,
                    Storage::String | Storage::Integer | Storage::Bool | Storage::Type
                ) =>
            {
                variable.property(element)
            }
            _ => variable.plain(&RustType::Attr, false),
        }))
    }
}
