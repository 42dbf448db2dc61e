//! The attributes of an op.
//!
//! Inherent ones live in the slots that the definition declares; all others are discardable. An op
//! with no definition has a single slot, for whatever its text had between `<` and `>`.

use smallvec::SmallVec;

use super::arena::to_u32;
use super::journal::Entry;
use crate::{Attr, Context, Ir, NamedAttr, Op};

impl Op {
    /// The contents of all slots.
    #[inline]
    pub fn properties(self, ir: &Ir) -> &[Option<Attr>] {
        &ir.property_lists[ir.ops[self].properties]
    }

    /// The inherent attribute in `slot`.
    #[inline]
    pub fn property(self, ir: &Ir, slot: usize) -> Option<Attr> {
        self.properties(ir)[slot]
    }

    /// The inherent attribute in `slot`, or else its default.
    pub fn property_or_default(self, ir: &Ir, slot: usize) -> Option<Attr> {
        self.property(ir, slot).or_else(|| self.info(ir).attributes[slot].default_value(ir))
    }

    /// The inherent attribute in `slot` or its default, one of which a verified op has.
    #[doc(hidden)]
    pub fn required_property(self, ir: &Ir, slot: usize) -> Attr {
        self.property_or_default(ir, slot).unwrap_or_else(|| {
            panic!(
                "'{}' lacks its attribute '{}'",
                self.name(ir),
                self.info(ir).attributes[slot].name
            )
        })
    }

    /// Whether `slot` is empty or holds its default.
    #[doc(hidden)]
    pub fn property_is_default(self, ir: &Ir, slot: usize) -> bool {
        let property = self.property(ir, slot);
        property.is_none() || property == self.info(ir).attributes[slot].default_value(ir)
    }

    /// The inherent attributes that are present, with their names, as declared.
    pub fn inherent_attrs(self, ir: &Ir) -> impl Iterator<Item = (&'static str, Attr)> {
        let slots = self.info(ir).attributes.iter().zip(self.properties(ir));
        slots.filter_map(|(slot, &value)| Some((slot.name, value?)))
    }

    /// The attributes that the definition does not declare, sorted by name.
    #[inline]
    pub fn discardable_attrs(self, ir: &Ir) -> &[NamedAttr] {
        self.extras(ir).map_or(&[], |extras| &extras.discardable)
    }

    /// The attribute called `name`, inherent or not.
    pub fn attr(self, ir: &Ir, name: &str) -> Option<Attr> {
        if let Some(slot) = self.info(ir).slot_named(name) {
            return self.property(ir, slot);
        }
        let attrs = self.discardable_attrs(ir);
        search(attrs, name, ir).ok().map(|index| attrs[index].value)
    }
}

impl Ir {
    /// Fills or empties one of `op`'s slots.
    pub fn set_property(&mut self, op: Op, slot: usize, value: impl Into<Option<Attr>>) {
        let value = value.into();
        let old = std::mem::replace(&mut self.property_lists[self.ops[op].properties][slot], value);
        if old != value {
            self.journal.note(Entry::Property(op, to_u32(slot), old));
        }
    }

    /// Replaces all discardable attributes with `attrs`, which are sorted by name.
    pub(crate) fn set_discardable_attrs(&mut self, op: Op, attrs: &[NamedAttr]) {
        if op.discardable_attrs(self) != attrs {
            let old = std::mem::replace(&mut self.extras_mut(op).discardable, attrs.into());
            self.journal.note(Entry::Attributes(op, old));
        }
    }

    /// Sets the attribute called `name`, inherent or not, or removes it if `value` is `None`.
    pub fn set_attr(&mut self, op: Op, name: &str, value: impl Into<Option<Attr>>) {
        if let Some(slot) = op.info(self).slot_named(name) {
            return self.set_property(op, slot, value);
        }
        let mut attrs = SmallVec::<[NamedAttr; 8]>::from_slice(op.discardable_attrs(self));
        match (search(&attrs, name, self), value.into()) {
            (Ok(index), Some(value)) => attrs[index].value = value,
            (Ok(index), None) => _ = attrs.remove(index),
            (Err(index), Some(value)) => attrs.insert(index, NamedAttr::new(self, name, value)),
            (Err(_), None) => {}
        }
        self.set_discardable_attrs(op, &attrs);
    }
}

fn search(sorted: &[NamedAttr], name: &str, context: &Context) -> Result<usize, usize> {
    sorted.binary_search_by(|attr| attr.name.as_str(context).cmp(name))
}
