//! Reads the arguments that an op's custom form declares for the entry block of a region.

use smallvec::SmallVec;

use super::{OpParser, OperandRef, OperandRefs};
use crate::{Delimiter, Location, Result, TokenKind, Type};

/// An argument to hand to [`OpParser::region`].
#[derive(Clone, Copy, Debug)]
pub struct Argument {
    /// Its name inside the region.
    pub name: OperandRef,
    /// Its type, which may be set until the region is read.
    pub ty: Type,
    /// Its `loc(..)`, or else the place of its name.
    pub location: Location,
}

/// A list of arguments that is usually short.
pub type Arguments = SmallVec<[Argument; 2]>;

impl OpParser<'_> {
    /// Reads `%name: type`, and a location if one follows.
    pub fn argument(&mut self) -> Result<Argument> {
        let name = self.value_name()?;
        let ty = self.colon_type()?;
        self.finish_argument(name, ty)
    }

    /// Reads the `%name` of an argument whose type is not written, and a location if one follows.
    pub fn argument_of(&mut self, ty: Type) -> Result<Argument> {
        let name = self.value_name()?;
        self.finish_argument(name, ty)
    }

    /// Reads `(%a: type, %b: type)`.
    pub fn argument_list(&mut self) -> Result<Arguments> {
        self.collect_delimited(Delimiter::Paren, Self::argument)
    }

    /// Reads `(%a, %b)`, for arguments that all have the type `ty`.
    pub fn argument_list_of(&mut self, ty: Type) -> Result<Arguments> {
        self.collect_delimited(Delimiter::Paren, |parser| parser.argument_of(ty))
    }

    /// Reads `(%argument = %initial, ..)`. The arguments have the type `none` until they get their
    /// own, as from [`OpParser::resolve_assignments`].
    pub fn assignment_list(&mut self) -> Result<(Arguments, OperandRefs)> {
        self.collect_delimited(Delimiter::Paren, |parser| {
            let argument = parser.argument_of(Type::NONE)?;
            parser.expect(TokenKind::Equal)?;
            Ok((argument, parser.operand()?))
        })
    }

    /// Gives each argument of an assignment list its type, and resolves the initial values.
    pub fn resolve_assignments(
        &mut self,
        arguments: &mut [Argument],
        initial: &[OperandRef],
        types: &[Type],
    ) -> Result<crate::Values> {
        arguments.iter_mut().zip(types).for_each(|(argument, &ty)| argument.ty = ty);
        self.resolve_all(initial, types)
    }

    pub(super) fn finish_argument(&mut self, name: OperandRef, ty: Type) -> Result<Argument> {
        let location = self.optional_location()?.unwrap_or_else(|| self.location_at(name.offset()));
        Ok(Argument { name, ty, location })
    }
}
