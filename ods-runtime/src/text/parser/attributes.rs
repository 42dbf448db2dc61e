//! Reads builtin attributes, apart from elements, affine maps and locations.
//!
//! Where the caller gives a type, the attribute is read without one, and a colon after it is left alone.

use smallvec::SmallVec;

use super::{Delimiter, Parser};
use crate::{
    Attr, AttrKind, AttrView, DYNAMIC, DistinctAttr, FloatAttr, IntegerAttr, Name, NamedAttr,
    Result, StridedLayoutAttr, StringAttr, TokenKind, Type,
};

/// Reads an attribute from its first token on, given the type that the caller knows.
type Reader<'a> = fn(&mut Parser<'a>, Option<Type>) -> Result<Attr>;

impl<'a> Parser<'a> {
    /// Whether an attribute comes next. A brace counts as the start of a dictionary.
    pub fn at_attr(&self) -> bool {
        self.attr_reader().is_some()
    }

    /// Reads an attribute.
    pub fn attr(&mut self) -> Result<Attr> {
        self.attr_with(None)
    }

    /// Reads an attribute whose type is known, and is not written after it.
    ///
    /// With [`Type::NONE`], integers are `i64` and floats `f64`, and elements do give their type.
    pub fn attr_of_type(&mut self, ty: Type) -> Result<Attr> {
        self.attr_with(Some(ty))
    }

    /// Reads an attribute of the kind `V`.
    pub fn attr_as<V: AttrView>(&mut self) -> Result<V> {
        let start = self.offset();
        self.attr()?
            .cast(self.context)
            .ok_or_else(|| self.error_at(start, "invalid kind of attribute specified"))
    }

    pub(super) fn attr_with(&mut self, ty: Option<Type>) -> Result<Attr> {
        let Some(read) = self.attr_reader() else {
            return Err(self.expected("attribute value"));
        };
        self.enter()?;
        let attr = read(self, ty);
        self.leave();
        attr
    }

    fn attr_reader(&self) -> Option<Reader<'a>> {
        Some(match self.token.kind {
            TokenKind::Integer | TokenKind::Float | TokenKind::Minus => Self::number_attr,
            TokenKind::String => Self::string_attr,
            TokenKind::HashId => Self::extended_attr,
            TokenKind::LSquare => |parser, _| parser.array_attr(),
            TokenKind::LBrace => |parser, _| parser.dictionary_attr(),
            TokenKind::AtId => |parser, _| parser.symbol_ref_attr(),
            _ => match self.token.text {
                "true" | "false" => |parser, _| parser.bool().map(Attr::bool),
                "unit" => |parser, _| parser.expect_keyword("unit").map(|()| Attr::UNIT),
                "dense" => Self::dense_attr,
                "dense_resource" => Self::dense_resource_attr,
                "sparse" => Self::sparse_attr,
                "distinct" => Self::distinct_attr,
                "array" => |parser, _| parser.dense_array_attr(),
                "strided" => |parser, _| parser.strided_attr(),
                "affine_map" | "affine_set" => |parser, _| parser.affine_attr(),
                "loc" => |parser, _| Ok(parser.wrapped_location()?.to_attr(parser.context)),
                _ if self.at_type() => |parser, _| Ok(Attr::of_type(parser.context, parser.ty()?)),
                _ => return None,
            },
        })
    }

    /// The type that is known, else the one that follows after a colon, else `none`.
    pub(super) fn attr_type(&mut self, known: Option<Type>) -> Result<Type> {
        match known {
            None if self.eat(TokenKind::Colon) => self.ty(),
            _ => Ok(known.unwrap_or(Type::NONE)),
        }
    }

    fn number_attr(&mut self, known: Option<Type>) -> Result<Attr> {
        let ctx = self.context;
        let start = self.offset();
        let literal = self.literal();
        let (token, is_float) = (literal.token, literal.token.kind == TokenKind::Float);
        if !is_float && token.kind != TokenKind::Integer {
            return Err(
                self.error_at(start + 1, "expected constant integer or floating point value")
            );
        }
        let ty = match known {
            None if self.eat(TokenKind::Colon) => self.ty()?,
            None | Some(Type::NONE) if is_float => Type::F64,
            None | Some(Type::NONE) => Type::I64,
            Some(ty) => ty,
        };
        let complaint = match ty.float_kind(ctx) {
            Some(kind) => {
                return Ok(*FloatAttr::from_value(ctx, self.float_value(literal, kind)?));
            }
            None if is_float => {
                return Err(self.error("floating point value not valid for specified type"));
            }
            None if !ty.is_int_or_index(ctx) => "integer literal not valid for specified type",
            None if literal.negative && ty.is_unsigned_integer(ctx) => {
                "negative integer literal not valid for unsigned integer type"
            }
            None => match self.int_value(literal, ty) {
                Some(value) => return Ok(*IntegerAttr::from_value(ctx, ty, value)),
                None => "integer constant out of range for attribute",
            },
        };
        Err(self.error_at(token.offset, complaint))
    }

    fn string_attr(&mut self, known: Option<Type>) -> Result<Attr> {
        let bytes = self.bytes()?;
        Ok(*StringAttr::from_bytes(self.context, &bytes, self.attr_type(known)?))
    }

    fn array_attr(&mut self) -> Result<Attr> {
        let elements: SmallVec<[Attr; 8]> =
            self.collect_delimited(Delimiter::Square, Self::attr)?;
        Ok(Attr::array(self.context, &elements))
    }

    fn dictionary_attr(&mut self) -> Result<Attr> {
        let entries = self.dictionary_entries()?;
        Ok(Attr::intern(self.context, AttrKind::Dictionary(entries[..].into())))
    }

    /// Reads `{name = value, flag}`, and gives the entries sorted by name.
    pub fn dictionary_entries(&mut self) -> Result<SmallVec<[NamedAttr; 4]>> {
        let text = self.bracketed_text(self.offset(), b"{}");
        self.remembered(text, |parser| &mut parser.known_dictionaries, Self::unknown_dictionary)
    }

    fn unknown_dictionary(&mut self) -> Result<SmallVec<[NamedAttr; 4]>> {
        let ctx = self.context;
        self.expect_in(TokenKind::LBrace, "in attribute dictionary")?;
        let mut entries = SmallVec::<[_; 4]>::new();
        if !self.at(TokenKind::RBrace) {
            entries =
                self.collect_separated(|parser| Ok((parser.offset(), parser.dictionary_entry()?)))?;
        }
        self.expect_in(TokenKind::RBrace, "in attribute dictionary")?;
        entries.sort_by_key(|(_, entry)| entry.name.as_str(ctx));
        match entries.windows(2).find(|pair| pair[0].1.name == pair[1].1.name) {
            Some(&[_, (offset, entry)]) => Err(self.error_at(
                offset,
                format!("duplicate key '{}' in dictionary attribute", entry.name.as_str(ctx)),
            )),
            _ => Ok(entries.iter().map(|&(_, entry)| entry).collect()),
        }
    }

    fn dictionary_entry(&mut self) -> Result<NamedAttr> {
        if !self.at(TokenKind::BareId) && !self.at(TokenKind::String) {
            return Err(self.expected("attribute name"));
        }
        if self.token.text == "\"\"" {
            return Err(self.error("expected valid attribute name"));
        }
        let name = Name::new(self.context, &self.keyword_or_string()?);
        Ok(NamedAttr {
            name,
            value: if self.eat(TokenKind::Equal) { self.attr()? } else { Attr::UNIT },
        })
    }

    fn symbol_ref_attr(&mut self) -> Result<Attr> {
        let mut path = SmallVec::<[Name; 4]>::new();
        loop {
            path.push(Name::new(self.context, &self.symbol_name()?));
            if !self.at(TokenKind::Colon) || self.token_after(self.token).kind != TokenKind::Colon {
                return Ok(Attr::intern(self.context, AttrKind::SymbolRef(path[..].into())));
            }
            self.advance();
            self.advance();
            if !self.at(TokenKind::AtId) {
                return Err(self.error("expected nested symbol reference identifier"));
            }
        }
    }

    fn strided_attr(&mut self) -> Result<Attr> {
        self.advance();
        self.expect_in(TokenKind::Less, "after 'strided'")?;
        let strides: SmallVec<[i64; 8]> =
            self.collect_delimited(Delimiter::Square, Self::stride)?;
        let mut offset = 0;
        if !self.at(TokenKind::Greater) {
            self.expect(TokenKind::Comma)?;
            if !self.eat_keyword("offset") {
                return Err(self.expected("'offset' after comma"));
            }
            self.expect_in(TokenKind::Colon, "after 'offset'")?;
            offset = self.stride()?;
        }
        self.expect(TokenKind::Greater)?;
        Ok(*StridedLayoutAttr::new(self.context, offset, &strides))
    }

    fn stride(&mut self) -> Result<i64> {
        if self.eat(TokenKind::Question) {
            return Ok(DYNAMIC);
        }
        let start = self.offset();
        let stride = self.integer().ok().filter(|&stride| stride != DYNAMIC);
        stride.ok_or_else(|| self.error_at(start, "expected a 64-bit signed integer or '?'"))
    }

    fn distinct_attr(&mut self, known: Option<Type>) -> Result<Attr> {
        let ctx = self.context;
        let start = self.advance().offset;
        self.expect_in(TokenKind::LSquare, "after 'distinct'")?;
        if !self.at(TokenKind::Integer) {
            return Err(self.expected("distinct ID"));
        }
        let id = self
            .advance()
            .to_u64()
            .ok_or_else(|| self.error("expected an unsigned 64-bit integer"))?;
        self.expect_in(TokenKind::RSquare, "to close distinct ID")?;
        self.expect_in(TokenKind::Less, "after distinct ID")?;
        let referenced = if self.at(TokenKind::Greater) {
            Attr::UNIT
        } else {
            self.attr_with(known.filter(|&ty| ty != Type::NONE))?
        };
        self.expect_in(TokenKind::Greater, "to close distinct attribute")?;
        let distinct =
            *self.distinct.entry(id).or_insert_with(|| DistinctAttr::new(ctx, referenced));
        match distinct.referenced(ctx) {
            earlier if earlier == referenced => Ok(*distinct),
            earlier => Err(self.error_at(
                start,
                format!(
                    "referenced attribute does not match previous definition: {}",
                    earlier.display(ctx)
                ),
            )),
        }
    }
}
