//! Reads an op's attribute dictionary and its properties.
//!
//! Inherent attributes go to their slots wherever they are written. Of a property and an attribute
//! with the same name, the property counts.

use super::OpParser;
use crate::{Attr, Delimiter, NamedAttr, OpInfo, OpName, OpState, Result, TokenKind};

impl OpParser<'_> {
    /// Reads `{name = value, ..}` if that comes next.
    #[inline]
    pub fn attr_dict(&mut self, state: &mut OpState) -> Result {
        if self.at(TokenKind::LBrace) { self.required_attr_dict(state) } else { Ok(()) }
    }

    /// Reads `attributes {name = value, ..}` if that comes next.
    pub fn attr_dict_with_keyword(&mut self, state: &mut OpState) -> Result {
        if self.eat_keyword("attributes") { self.required_attr_dict(state) } else { Ok(()) }
    }

    /// Reads `<{name = value, ..}>`, or `<name = value, ..>`, if that comes next. In the latter, a
    /// value may have the short form that `short` reads for its slot.
    #[doc(hidden)]
    pub fn prop_dict_or_pairs(
        &mut self,
        state: &mut OpState,
        short: impl Fn(&mut Self, usize) -> Result<Attr>,
    ) -> Result {
        if self.at_pairs() {
            self.has_properties = true;
            self.delimited(Delimiter::Angle, |parser| parser.property_pair(state, &short)).map(drop)
        } else {
            self.prop_dict(state)
        }
    }

    /// Reads `<{name = value, ..}>` if that comes next.
    #[inline]
    pub fn prop_dict(&mut self, state: &mut OpState) -> Result {
        if self.at(TokenKind::Less) {
            self.enclosed(Delimiter::Angle, |parser| parser.properties(state))
        } else {
            Ok(())
        }
    }

    fn at_pairs(&self) -> bool {
        self.at(TokenKind::Less) && {
            let name = self.token_after(self.peek());
            name.kind == TokenKind::BareId && self.token_after(name).kind == TokenKind::Equal
        }
    }

    fn property_pair(
        &mut self,
        state: &mut OpState,
        short: &dyn Fn(&mut Self, usize) -> Result<Attr>,
    ) -> Result {
        let (info, start) = (state.info(), self.offset());
        let name = self.keyword_or_string()?;
        let slot = self.property_slot(info, &name, start)?;
        if state.properties[slot].is_some() {
            return Err(self.error_at(start, format!("duplicate property '{name}'")));
        }
        self.expect(TokenKind::Equal)?;
        let before = self.mark();
        let value = match short(self, slot) {
            Ok(value) if !self.at(TokenKind::Colon) => value,
            _ => {
                self.reset(before);
                self.attr()?
            }
        };
        state.set_property(slot, value);
        Ok(())
    }

    fn property_slot(&self, info: &OpInfo, name: &str, offset: usize) -> Result<usize> {
        property_slot(info, name).ok_or_else(|| {
            self.error_at(offset, format!("'{}' op has no property '{name}'", info.name))
        })
    }

    fn required_attr_dict(&mut self, state: &mut OpState) -> Result {
        let entries = self.dictionary_entries()?;
        self.add_attributes(state, &entries);
        Ok(())
    }

    pub(super) fn add_attributes(&self, state: &mut OpState, entries: &[NamedAttr]) {
        for &entry in entries {
            match property_slot(state.info(), entry.name.as_str(self.ir)) {
                Some(slot) if self.has_properties && state.properties[slot].is_some() => {}
                Some(slot) => state.set_property(slot, entry.value),
                None => state.attributes.push(entry),
            }
        }
    }

    fn properties(&mut self, state: &mut OpState) -> Result {
        let (context, start) = (self.context(), self.offset());
        self.has_properties = true;
        let OpName::Registered(info) = state.name else {
            return self.attr().map(|attr| state.set_property(0, attr));
        };
        let entries = if self.at(TokenKind::LBrace) {
            self.dictionary_entries()?
        } else {
            let entries = self.attr()?.as_dictionary(context);
            entries
                .ok_or_else(|| self.error_at(start, "expected DictionaryAttr to set properties"))?
                .into()
        };
        for NamedAttr { name, value } in entries {
            state.set_property(self.property_slot(info, name.as_str(context), start)?, value);
        }
        Ok(())
    }
}

/// The slot for `name`. MLIR still reads the former names of the segment sizes.
pub(crate) fn property_slot(info: &OpInfo, name: &str) -> Option<usize> {
    info.slot_named(match name {
        "operand_segment_sizes" => "operandSegmentSizes",
        "result_segment_sizes" => "resultSegmentSizes",
        _ => name,
    })
}
