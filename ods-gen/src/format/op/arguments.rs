//! Resolves `argument(..)`, which declares an argument of a region's entry block before the region.

use super::Resolver;
use crate::diagnostic::Diagnostic;
use crate::format::tree::{Kind, Node};
use crate::model::Arity;
use crate::model::syntax::{ArgumentType, Element, EntryArgument, Place, Syntax};
use crate::rust::Expr;

impl<'r> Resolver<'r> {
    /// The element for `argument(arguments)`, which `is_in_row` of an `each` or not.
    pub(super) fn entry_argument(
        &mut self,
        node: &Node<'r>,
        arguments: &[Node<'r>],
        is_in_row: bool,
    ) -> Result<Element, Diagnostic> {
        self.draft.forbid_anchors(arguments)?;
        let usage =
            || self.draft.error(node, "`argument` takes a region, and then may take a type");
        let ([region] | [region, _]) = arguments else { return Err(usage()) };
        let place = self.place(region)?;
        let (Place::Regions(Some(region)), Arity::Single) = (place, self.op.arity_of(place)) else {
            return Err(usage());
        };
        if self.draft.is_bound(place) {
            return Err(self.draft.error(node, "an argument must stand before its region"));
        }
        let label = self.draft.label(node);
        let mut ty = arguments
            .get(1)
            .map_or(Ok(ArgumentType::Written), |ty| self.argument_type(ty, is_in_row))?;
        let (_, sources) =
            self.declared.entry(region).or_insert_with(|| (label.clone(), Vec::new()));
        if let ArgumentType::Of(source, position) = &mut ty {
            *position = sources.len();
            sources.push(*source);
        }
        Ok(Element::EntryArgument(EntryArgument { region, ty, label }))
    }

    fn argument_type(&self, node: &Node<'r>, is_in_row: bool) -> Result<ArgumentType, Diagnostic> {
        let ty = match &node.kind {
            Kind::String(name) if name == "index" => {
                Some(ArgumentType::Fixed(Expr::path("Type::INDEX")))
            }
            Kind::String(name) => {
                ["i1", "i8", "i16", "i32", "i64"].contains(&name.as_str()).then(|| {
                    ArgumentType::Fixed(Expr::path(
                        format!("Type::{}", name.to_uppercase()).as_str(),
                    ))
                })
            }
            Kind::Directive("type", _) => {
                let place = self.place(node)?;
                match self.op.arity_of(place) {
                    Arity::Single | Arity::Optional => Some(ArgumentType::Of(place, 0)),
                    Arity::Variadic => is_in_row.then_some(ArgumentType::Of(place, 0)),
                    Arity::Nested { .. } => None,
                }
            }
            _ => None,
        };
        ty.ok_or_else(|| {
            self.draft.error(node, format!("{} gives no type to an argument", self.draft.label(node).name))
                .help("write `\"index\"`, an integer type such as `\"i32\"`, or `type($x)`, where `$x` is a list only in an `each`")
        })
    }

    /// The syntax of `place`, if it is a region whose arguments have been declared.
    pub(super) fn region_after_arguments(
        &mut self,
        place: Place,
        node: &Node<'r>,
    ) -> Result<Option<Syntax>, Diagnostic> {
        let Place::Regions(Some(region)) = place else { return Ok(None) };
        let Some((_, sources)) = self.declared.shift_remove(&region) else { return Ok(None) };
        let name = self.draft.label(node).name;
        if !self.draft.guards.is_empty() {
            let message = format!(
                "{name} has its arguments declared, so it cannot be in an optional group or an `oilist`"
            );
            return Err(self.draft.error(node, message));
        }
        if !sources.iter().all(|&source| self.draft.is_bound(source)) {
            let error = self
                .draft
                .error(node, format!("the types of the arguments of {name} are not known yet"));
            return Err(
                error.help("each `type(..)` that an `argument` names must stand before the region")
            );
        }
        Ok(Some(Syntax::RegionAfterArguments(sources)))
    }

    /// Refuses the arguments of regions that the format does not name.
    pub(super) fn check_arguments_are_used(&mut self) {
        for (label, _) in std::mem::take(&mut self.declared).into_values() {
            let message = "the region of this argument must follow by its name";
            self.draft.errors.push(self.draft.owner.source.error(label.at, message));
        }
    }
}
