//! Reads the generic form after an op's name, for the parser itself and for custom parsers.

use super::{OpParser, OperandRef};
use crate::{
    Block, Delimiter, Error, FunctionType, NamedAttr, OpName, OpState, Region, Result, TokenKind,
    Traits,
};

/// The parts of the generic form that a custom parser has already read, or knows without reading.
#[derive(Clone, Copy, Debug, Default)]
pub struct Parsed<'a> {
    /// In place of `(%a, %b)`.
    pub operands: Option<&'a [OperandRef]>,
    /// In place of `[^a, ^b]`.
    pub successors: Option<&'a [Block]>,
    /// In place of `<{..}>`: the inherent attributes.
    pub properties: Option<&'a [NamedAttr]>,
    /// In place of `({..}, {..})`.
    pub regions: Option<&'a [Region]>,
    /// In place of `{name = value}`.
    pub attributes: Option<&'a [NamedAttr]>,
    /// In place of `: (inputs) -> results`.
    pub function_type: Option<FunctionType>,
}

impl OpParser<'_> {
    /// Reads the generic form from the operands to the type into `state`, skipping each part that
    /// is in `parsed`.
    pub fn generic_after_name(&mut self, state: &mut OpState, parsed: Parsed<'_>) -> Result {
        let operands = match parsed.operands {
            Some(operands) => operands,
            None => &self.generic_operands()?,
        };
        match parsed.successors {
            Some(successors) => state.successors.extend_from_slice(successors),
            None => self.generic_successors(state)?,
        }
        match parsed.properties {
            Some(properties) => {
                self.add_attributes(state, properties);
                self.has_properties = true;
            }
            None => self.prop_dict(state)?,
        }
        match parsed.regions {
            Some(regions) => state.regions.extend_from_slice(regions),
            None => self.generic_regions(state)?,
        }
        match parsed.attributes {
            Some(attributes) => self.add_attributes(state, attributes),
            None => self.attr_dict(state)?,
        }
        self.generic_types(state, operands, parsed.function_type)
    }

    fn generic_operands(&mut self) -> Result<super::OperandRefs> {
        self.expect_in(TokenKind::LParen, "to start operand list")?;
        let operands = self.operand_list()?;
        self.expect_in(TokenKind::RParen, "to end operand list")?;
        Ok(operands)
    }

    fn generic_successors(&mut self, state: &mut OpState) -> Result {
        if !self.at(TokenKind::LSquare) {
            return Ok(());
        }
        if matches!(state.name, OpName::Registered(info) if !info.traits.contains(Traits::TERMINATOR))
        {
            return Err(self.error("successors in non-terminator"));
        }
        let successors =
            self.enclosed(Delimiter::Square, |parser| parser.comma_separated(Self::successor))?;
        state.successors.extend(successors);
        Ok(())
    }

    fn generic_regions(&mut self, state: &mut OpState) -> Result {
        let mut more = self.eat(TokenKind::LParen);
        while more {
            state.regions.push(self.region(&[])?);
            more = self.eat(TokenKind::Comma);
            if !more {
                self.expect_in(TokenKind::RParen, "to end region list")?;
            }
        }
        Ok(())
    }

    fn generic_types(
        &mut self,
        state: &mut OpState,
        operands: &[OperandRef],
        known: Option<FunctionType>,
    ) -> Result {
        let context = self.context();
        let (start, (inputs, results)) = match known {
            Some(ty) => (None, (ty.inputs(context).into(), ty.results(context).into())),
            None => {
                self.expect_in(TokenKind::Colon, "followed by operation type")?;
                (Some(self.offset()), self.functional_type()?)
            }
        };
        if inputs.len() != operands.len() {
            let plural = if operands.len() == 1 { "" } else { "s" };
            let message = format!(
                "expected {} operand type{plural} but had {}",
                operands.len(),
                inputs.len()
            );
            return Err(Error::new(message)
                .at(start.map_or(state.location, |start| self.location_at(start))));
        }
        state.operands.extend_from_slice(&self.resolve_all(operands, &inputs)?);
        state.result_types.extend_from_slice(&results);
        Ok(())
    }
}
