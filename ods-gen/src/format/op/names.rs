//! Finds the part of an op that a variable or a directive stands for.

use super::{DIRECTIVES, Resolver};
use crate::diagnostic::{Diagnostic, Edit};
use crate::format::tree::{Kind, Node};
use crate::model::syntax::Place;
use crate::model::{Arity, Group, Op, SlotRole};

impl Op {
    /// Whether some operand, result, region or successor of `place` is always there.
    pub(super) fn is_never_empty(&self, place: Place) -> bool {
        let is_single = |group: &Group| group.arity == Arity::Single;
        match place {
            Place::Operands(None) | Place::OperandTypes(None) => {
                self.operands.iter().any(|group| is_single(group))
            }
            Place::ResultTypes(None) => self.results.iter().any(|group| is_single(group)),
            Place::Regions(None) => self.regions.iter().any(|group| is_single(group)),
            Place::Successors(None) => self.successors.iter().any(|group| is_single(group)),
            _ => self.declaration(place).is_some_and(is_single),
        }
    }

    /// Everything that a format can name, with the place of its values or, for a result, types.
    pub(super) fn variables(&self) -> impl Iterator<Item = (&str, Place)> {
        fn named<'a>(
            groups: impl Iterator<Item = &'a Group>,
            place: fn(Option<usize>) -> Place,
        ) -> impl Iterator<Item = (&'a str, Place)> {
            groups
                .enumerate()
                .map(move |(index, group)| (group.td_name.as_str(), place(Some(index))))
        }
        let slots = self.attributes.iter().enumerate();
        let slots = slots.filter(|(_, slot)| {
            !matches!(slot.role, SlotRole::OperandSegments | SlotRole::ResultSegments)
        });
        named(self.operands.iter().map(|values| &values.group), Place::Operands)
            .chain(slots.map(|(index, slot)| (slot.td_name.as_str(), Place::Attribute(index))))
            .chain(named(self.results.iter().map(|values| &values.group), Place::ResultTypes))
            .chain(named(self.regions.iter().map(|part| &part.group), Place::Regions))
            .chain(named(self.successors.iter().map(|part| &part.group), Place::Successors))
    }

    /// A name for a Rust variable that holds `place`.
    pub(super) fn rust_name_of(&self, place: Place) -> String {
        let name = self.declaration(place).map(|group| crate::naming::stem(&group.rust_name));
        let is_list = self.arity_of(place).is_list();
        match (place, name) {
            (Place::Attribute(slot), _) => self.attributes[slot].rust_name.clone(),
            (Place::OperandTypes(_) | Place::ResultTypes(_), Some(name)) => {
                format!("{name}_type{}", if is_list { "s" } else { "" })
            }
            (_, Some(name)) => crate::naming::snake(name),
            (Place::OperandTypes(_), None) => "operand_types".into(),
            (Place::ResultTypes(_), None) => "result_types".into(),
            (Place::Regions(_), None) => "regions".into(),
            (Place::Successors(_), None) => "successors".into(),
            (_, None) => "operands".into(),
        }
    }
}

impl<'r> Resolver<'r> {
    fn variable(&self, node: &Node<'_>, name: &str) -> Result<Place, Diagnostic> {
        self.variables.get(name).copied().ok_or_else(|| {
            let message = format!(
                "`{}` has no operand, attribute, result, region or successor called `{name}`",
                self.op.name
            );
            let known = self.op.variables().map(|(known, _)| format!("${known}"));
            self.draft.error(node, message).did_you_mean(&format!("${name}"), known)
        })
    }

    /// The place of a variable, of `type(..)`, or of a directive that stands for all groups.
    pub(super) fn place(&self, node: &Node<'r>) -> Result<Place, Diagnostic> {
        let place = match &node.kind {
            Kind::Variable(name) => self.variable(node, name)?,
            Kind::Directive("operands", _) => Place::Operands(None),
            Kind::Directive("results", _) => Place::ResultTypes(None),
            Kind::Directive("regions", _) => Place::Regions(None),
            Kind::Directive("successors", _) => Place::Successors(None),
            Kind::Directive("type", arguments) => {
                let [values] = self.draft.arguments(node, arguments)?;
                return self.types_of(values);
            }
            _ => return Err(self.draft.misplaced(node, DIRECTIVES)),
        };
        if let Place::ResultTypes(_) = place {
            let text = self.draft.text(node);
            let error = self.draft.error(
                node,
                format!("`{text}` stands for results, of which a format shows only the types"),
            );
            return Err(error.help(format!("write `type({text})`")).fix(Edit::Wrap("type(", ")")));
        }
        Ok(place)
    }

    /// The place of `node`, which may be wrapped in `qualified(..)`, `enum(..)` or `keyword(..)`.
    pub(super) fn field_place(&self, node: &Node<'r>) -> Result<Place, Diagnostic> {
        if let Kind::Directive("keyword", arguments) = &node.kind {
            self.draft.forbid_anchors(arguments)?;
            return match arguments.first().map(|inner| self.place(inner)).transpose()? {
                Some(place @ Place::Attribute(_)) => Ok(place),
                _ => Err(self.draft.error(node, "`keyword` takes a string attribute")),
            };
        }
        let Kind::Directive("enum", arguments) = &node.kind else {
            return self.qualified_place(node);
        };
        let [inner] = self.draft.arguments(node, arguments)?;
        match self.place(inner)? {
            Place::Attribute(slot) if self.op.attributes[slot].kind.plain_enum().is_some() => {
                Ok(Place::Attribute(slot))
            }
            _ => {
                let found = self.draft.label(inner).name;
                Err(self.draft.error(inner, format!("`enum` takes an enum attribute, not {found}")))
            }
        }
    }

    /// The place of `node`, which may be wrapped in `qualified(..)`.
    pub(super) fn qualified_place(&self, node: &Node<'r>) -> Result<Place, Diagnostic> {
        let Kind::Directive("qualified", arguments) = &node.kind else {
            return self.place(node);
        };
        let [inner] = self.draft.arguments(node, arguments)?;
        match self.place(inner)? {
            place @ (Place::Attribute(_) | Place::OperandTypes(_) | Place::ResultTypes(_)) => {
                Ok(place)
            }
            _ => Err(self.draft.error(
                inner,
                format!(
                    "`qualified` takes an attribute or `type(..)`, not {}",
                    self.draft.label(inner).name
                ),
            )),
        }
    }

    /// The place of the types of the operands or results that `node` stands for.
    pub(super) fn types_of(&self, node: &Node<'r>) -> Result<Place, Diagnostic> {
        let place = match node.kind {
            Kind::Variable(name) => Some(self.variable(node, name)?),
            Kind::Directive("operands", _) => Some(Place::Operands(None)),
            Kind::Directive("results", _) => Some(Place::ResultTypes(None)),
            _ => None,
        };
        match place {
            Some(Place::Operands(group)) => Ok(Place::OperandTypes(group)),
            Some(place @ Place::ResultTypes(_)) => Ok(place),
            _ => {
                let message = format!(
                    "only operands and results have their types shown, and {} is neither",
                    self.draft.label(node).name
                );
                Err(self.draft.error(node, message))
            }
        }
    }

    pub(super) fn bind_types_of(&mut self, node: &Node<'r>) -> Result<Place, Diagnostic> {
        let place = self.types_of(node)?;
        let mut label = self.draft.label(node);
        label.name = format!("the type of {}", label.name);
        self.bind(place, &label)?;
        Ok(place)
    }

    /// The places that `node` reads, at any depth. Mistakes are left for its resolution to report.
    pub(super) fn places_in(&self, node: &Node<'r>) -> Vec<Place> {
        let within =
            |nodes: &[Node<'r>]| nodes.iter().flat_map(|node| self.places_in(node)).collect();
        match &node.kind {
            Kind::Literal(_) | Kind::String(_) | Kind::Directive("ref" | "argument", _) => {
                Vec::new()
            }
            Kind::Custom(_, nodes)
            | Kind::Directive("qualified" | "enum" | "keyword" | "each", nodes) => within(nodes),
            Kind::Group(then, otherwise) => [within(then), within(otherwise)].concat(),
            Kind::OiList(clauses, _) => clauses.iter().flat_map(|clause| within(clause)).collect(),
            Kind::Directive("functional-type", nodes) => {
                nodes.iter().flat_map(|node| self.types_of(node)).collect()
            }
            Kind::Variable(_) | Kind::Directive(..) => self.place(node).into_iter().collect(),
        }
    }
}
