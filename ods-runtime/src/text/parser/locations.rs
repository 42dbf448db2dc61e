//! Reads locations.
//!
//! The location after an op or an argument may be an alias that the file defines further down.

use super::{Delimiter, Parser};
use crate::{FilePosition, Location, Name, Result, Token, TokenKind};

/// What `loc(..)` after an op or an argument says.
#[derive(Clone, Copy, Debug)]
pub(in crate::text) enum TrailingLocation<'a> {
    /// A location.
    Known(Location),
    /// An alias that is not defined yet.
    Deferred(LocationAlias<'a>),
}

/// The use of an alias for a location, to resolve at the end of the file.
#[derive(Clone, Copy, Debug)]
pub(in crate::text) struct LocationAlias<'a>(Token<'a>);

impl<'a> Parser<'a> {
    /// Reads `loc(..)` if that comes next.
    #[inline]
    pub(in crate::text) fn trailing_location(&mut self) -> Result<Option<TrailingLocation<'a>>> {
        if self.eat_keyword("loc") { self.location_or_alias().map(Some) } else { Ok(None) }
    }

    fn location_or_alias(&mut self) -> Result<TrailingLocation<'a>> {
        self.expect_in(TokenKind::LParen, "in location")?;
        let name = self.token.text;
        let location = if self.at(TokenKind::HashId)
            && !name.contains('.')
            && !self.attr_aliases.contains_key(name)
            && self.token_after(self.token).kind != TokenKind::Less
        {
            TrailingLocation::Deferred(LocationAlias(self.advance()))
        } else {
            TrailingLocation::Known(self.bare_location()?)
        };
        self.expect_in(TokenKind::RParen, "in location")?;
        Ok(location)
    }

    /// The location that an alias stands for, once all definitions have been read.
    pub(in crate::text) fn resolve_location(
        &self,
        LocationAlias(name): LocationAlias<'a>,
    ) -> Result<Location> {
        let Some(&(attr, _)) = self.attr_aliases.get(name.text) else {
            return Err(self.error_at(name.offset, "operation location alias was never defined"));
        };
        Location::from_attr(attr, self.context).ok_or_else(|| {
            self.error_at(
                name.offset,
                format!("expected location, but found '{}'", attr.display(self.context)),
            )
        })
    }

    /// Reads `loc(..)`.
    pub fn wrapped_location(&mut self) -> Result<Location> {
        self.expect_keyword("loc")?;
        self.expect_in(TokenKind::LParen, "in inline location")?;
        let location = self.bare_location()?;
        self.expect_in(TokenKind::RParen, "in inline location")?;
        Ok(location)
    }

    /// Reads what stands inside `loc(..)`.
    fn bare_location(&mut self) -> Result<Location> {
        let Token { kind, offset: start, .. } = self.token;
        match kind {
            TokenKind::String => self.file_or_named_location(),
            TokenKind::HashId => {
                let attr = self.attr()?;
                Location::from_attr(attr, self.context).ok_or_else(|| {
                    self.error_at(
                        start,
                        format!(
                            "expected location attribute, but got {}",
                            attr.display(self.context)
                        ),
                    )
                })
            }
            _ if self.eat_keyword("unknown") => Ok(Location::UNKNOWN),
            _ if self.eat_keyword("callsite") => self.call_site_location(),
            _ if self.eat_keyword("fused") => self.fused_location(),
            _ => Err(self.expected("location instance")),
        }
    }

    /// Reads a location inside another. An alias counts its own level.
    fn inner_location(&mut self) -> Result<Location> {
        if self.at(TokenKind::HashId) {
            self.bare_location()
        } else {
            self.nested(Self::bare_location)
        }
    }

    fn call_site_location(&mut self) -> Result<Location> {
        self.expect_in(TokenKind::LParen, "in callsite location")?;
        let callee = self.inner_location()?;
        if !self.eat_keyword("at") {
            return Err(self.expected("'at' in callsite location"));
        }
        let caller = self.inner_location()?;
        self.expect_in(TokenKind::RParen, "in callsite location")?;
        Ok(Location::call_site(self.context, callee, caller))
    }

    fn fused_location(&mut self) -> Result<Location> {
        let metadata = if self.at(TokenKind::Less) {
            Some(self.enclosed(Delimiter::Angle, Self::attr)?)
        } else {
            None
        };
        let locations = self.delimited(Delimiter::Square, Self::inner_location)?;
        Ok(Location::fused(self.context, &locations, metadata))
    }

    fn file_or_named_location(&mut self) -> Result<Location> {
        let name = Name::new(self.context, &self.string()?);
        if self.eat(TokenKind::Colon) {
            return self.file_location(name);
        }
        let child = if self.at(TokenKind::LParen) {
            self.enclosed(Delimiter::Paren, Self::inner_location)?
        } else {
            Location::UNKNOWN
        };
        Ok(Location::named(self.context, name, child))
    }

    fn file_location(&mut self, file: Name) -> Result<Location> {
        let line = self.coordinate("line")?;
        if !self.eat(TokenKind::Colon) {
            return Ok(Location::file(file, line, 0));
        }
        let column = self.coordinate("column")?;
        if !self.eat_keyword("to") {
            return Ok(Location::file(file, line, column));
        }
        let end_line = if self.at(TokenKind::Integer) { self.coordinate("line")? } else { line };
        if !self.eat(TokenKind::Colon) {
            return Err(self.expected("either integer or `:` post `to` in FileLineColRange"));
        }
        Ok(Location::range(
            self.context,
            FilePosition { file, line, column },
            end_line,
            self.coordinate("column")?,
        ))
    }

    fn coordinate(&mut self, which: &str) -> Result<u32> {
        let Some(number) = self.token.to_u64().and_then(|number| number.try_into().ok()) else {
            return Err(self.expected(&format!("integer {which} number in FileLineColRange")));
        };
        self.advance();
        Ok(number)
    }
}
