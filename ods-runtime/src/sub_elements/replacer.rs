//! Replaces types and attributes at any depth.

use rustc_hash::FxHashMap;

use super::{Mapper, Place, SubElement, SubElements};
use crate::{Attr, Context, Ir, Op, Result, Type, Values, ensure};

type Rule<'a, T> = Box<dyn FnMut(T, &Context) -> Option<T> + 'a>;

/// Replaces types and attributes wherever they stand inside others, as MLIR's `AttrTypeReplacer`.
///
/// A rule is asked once about each type or attribute, outer ones first. What it gives is taken as
/// it is; if it gives `None`, replacing goes on inside.
#[derive(Default)]
pub struct Replacer<'a> {
    type_rule: Option<Rule<'a, Type>>,
    attr_rule: Option<Rule<'a, Attr>>,
    images: FxHashMap<SubElement, SubElement>,
    /// The named types that were kept, each with an element of its body that is yet to be checked.
    bodies: Vec<(SubElement, SubElement)>,
}

impl<'a> Replacer<'a> {
    /// A replacer that changes nothing.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the rule for types.
    #[must_use]
    pub fn types(self, rule: impl FnMut(Type, &Context) -> Option<Type> + 'a) -> Self {
        Self { type_rule: Some(Box::new(rule)), attr_rule: self.attr_rule, ..Self::new() }
    }

    /// Sets the rule for attributes.
    #[must_use]
    pub fn attrs(self, rule: impl FnMut(Attr, &Context) -> Option<Attr> + 'a) -> Self {
        Self { attr_rule: Some(Box::new(rule)), type_rule: self.type_rule, ..Self::new() }
    }

    /// The image of a type, an attribute, a location, a view, or a list of them.
    ///
    /// # Errors
    /// A replacement does not fit its place, fails the checks of a dialect's type or attribute,
    /// or would change the body of a named type, which only a rule for the whole type can do.
    pub fn replace<T: SubElements>(&mut self, ctx: &Context, value: T) -> Result<T> {
        let mut image = |element, _| self.image(element, ctx);
        let outcome = Mapper::new(ctx, &mut image).map(&value);
        let outcome = outcome.and_then(|image| self.check_bodies(ctx).map(|()| image));
        if outcome.is_err() {
            // Some images are unchecked.
            self.images.clear();
            self.bodies.clear();
        }
        outcome
    }

    /// Replaces in the attributes of `op`, and in the types of its results and of its blocks'
    /// arguments. The ops inside it stay as they are.
    ///
    /// # Errors
    /// As for [`Self::replace`]. The op is then unchanged.
    pub fn replace_in(&mut self, ir: &mut Ir, op: Op) -> Result {
        let blocks = op.regions(ir).iter().flat_map(|region| region.blocks(ir));
        let arguments = blocks.flat_map(|block| block.arguments(ir));
        let values: Values = op.results(ir).iter().chain(arguments).copied().collect();
        let types: Vec<Type> = values.iter().map(|value| value.ty(ir)).collect();
        let old = (types, op.properties(ir).to_vec(), op.discardable_attrs(ir).to_vec());
        let (types, properties, attrs) =
            self.replace(ir, old).map_err(|error| error.in_op(op.name(ir), op.location(ir)))?;
        for (value, ty) in values.into_iter().zip(types) {
            if value.ty(ir) != ty {
                ir.set_type(value, ty);
            }
        }
        for (slot, property) in properties.into_iter().enumerate() {
            if op.property(ir, slot) != property {
                ir.set_property(op, slot, property);
            }
        }
        if op.discardable_attrs(ir) != attrs {
            ir.set_discardable_attrs(op, &attrs);
        }
        Ok(())
    }

    fn image(&mut self, element: SubElement, ctx: &Context) -> Result<SubElement> {
        if let Some(&known) = self.images.get(&element) {
            return Ok(known);
        }
        let image = match self.ruling(element, ctx) {
            Some(replacement) => replacement,
            None => element.rebuild(&mut Mapper::new(ctx, &mut |inner, place| match place {
                Place::Parameter => self.image(inner, ctx),
                // Put off, since it may lead back to `element`.
                Place::Body => {
                    self.bodies.push((element, inner));
                    Ok(inner)
                }
            }))?,
        };
        self.images.insert(element, image);
        Ok(image)
    }

    fn ruling(&mut self, element: SubElement, ctx: &Context) -> Option<SubElement> {
        match element {
            SubElement::Type(ty) => self.type_rule.as_mut()?(ty, ctx).map(SubElement::Type),
            SubElement::Attr(attr) => self.attr_rule.as_mut()?(attr, ctx).map(SubElement::Attr),
        }
    }

    fn check_bodies(&mut self, ctx: &Context) -> Result {
        while let Some((named, inner)) = self.bodies.pop() {
            ensure!(
                self.image(inner, ctx)? == inner,
                "cannot replace '{}' in the body of '{}'; replace the whole",
                inner.display(ctx),
                named.display(ctx)
            );
        }
        Ok(())
    }
}
