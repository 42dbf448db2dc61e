//! Reads an op's attribute dictionary and its properties.
//!
//! Inherent attributes go to their slots wherever they are written.

use super::OpParser;
use crate::{Delimiter, NamedAttr, OpInfo, OpName, OpState, Result, TokenKind};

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

    /// Reads `<{name = value, ..}>` if that comes next.
    #[inline]
    pub fn prop_dict(&mut self, state: &mut OpState) -> Result {
        if self.at(TokenKind::Less) {
            self.enclosed(Delimiter::Angle, |parser| parser.properties(state))
        } else {
            Ok(())
        }
    }

    fn required_attr_dict(&mut self, state: &mut OpState) -> Result {
        for entry in self.dictionary_entries()? {
            match slot_named(state.info(), entry.name.as_str(self.ir)) {
                Some(slot) => state.set_property(slot, entry.value),
                None => state.attributes.push(entry),
            }
        }
        Ok(())
    }

    fn properties(&mut self, state: &mut OpState) -> Result {
        let (context, start) = (self.context(), self.offset());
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
            let name = name.as_str(context);
            match slot_named(info, name) {
                Some(slot) => state.set_property(slot, value),
                None => {
                    return Err(self
                        .error_at(start, format!("'{}' op has no property '{name}'", info.name)));
                }
            }
        }
        Ok(())
    }
}

/// The slot for `name`. MLIR still reads the former names of the segment sizes.
fn slot_named(info: &OpInfo, name: &str) -> Option<usize> {
    info.slot_named(match name {
        "operand_segment_sizes" => "operandSegmentSizes",
        "result_segment_sizes" => "resultSegmentSizes",
        _ => name,
    })
}
