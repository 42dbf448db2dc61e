//! Reads the types and attributes of dialects: `!dialect.name<..>`, `!dialect<name ..>`, and the
//! stripped form that leaves out both names.
//!
//! A registered dialect reads its own syntax. For any other, the brackets are matched and the text kept.

use std::borrow::Cow;

use super::Parser;
use super::kept::Surroundings;
use crate::text::lexer;
use crate::{
    Attr, AttrInfo, DialectInfo, OpaqueAttr, OpaqueType, Result, Token, TokenKind, Type, TypeInfo,
    TypeOrAttr,
};

/// The start of a dialect's type or attribute, which has been consumed.
#[derive(Clone, Copy)]
struct Head<'a> {
    token: Token<'a>,
    dialect: &'a str,
    /// What follows the dot; none in the form `!dialect<..>`.
    name: Option<&'a str>,
}

impl<'a> Parser<'a> {
    pub(super) fn extended_type(&mut self) -> Result<Type> {
        let token = self.advance();
        let Some(head) = self.head(token) else {
            return self.aliased_type(token);
        };
        self.type_after(head)
    }

    /// Reads a type. One of `dialect` may be written without `!dialect.`, and then goes before a
    /// builtin type of the same name.
    pub fn type_in(&mut self, dialect: &'a str) -> Result<Type> {
        let token = self.peek();
        let types = self.context.dialect(dialect).map_or(&[][..], |info| info.types);
        let is_own = types.iter().any(|info| info.mnemonic == token.text);
        if token.kind != TokenKind::BareId || !is_own && self.at_type() {
            return self.ty();
        }
        self.advance();
        self.type_after(Head { token, dialect, name: Some(token.text) })
    }

    fn type_after(&mut self, head: Head<'a>) -> Result<Type> {
        match self.definition(head, "type", |dialect| dialect.types, |info| info.mnemonic)? {
            Some(info) => self.nested(|parser| parser.defined_body(head, info.parse)),
            None => Ok(*OpaqueType::new(self.context, head.dialect, &self.opaque_data(head)?)),
        }
    }

    pub(super) fn extended_attr(&mut self, known: Option<Type>) -> Result<Attr> {
        let token = self.advance();
        let Some(head) = self.head(token) else {
            return self.aliased_attr(token);
        };
        match self.definition(
            head,
            "attribute",
            |dialect| dialect.attributes,
            |info| info.mnemonic,
        )? {
            Some(info) => self.defined_attr(head, info, known),
            None => {
                let data = self.opaque_data(head)?;
                Ok(*OpaqueAttr::new(self.context, head.dialect, &data, self.attr_type(known)?))
            }
        }
    }

    /// Gives none for the name of an alias.
    fn head(&self, token: Token<'a>) -> Option<Head<'a>> {
        let identifier = &token.text[1..];
        match identifier.bytes().position(|byte| byte == b'.') {
            Some(dot) => Some(Head {
                token,
                dialect: &identifier[..dot],
                name: Some(&identifier[dot + 1..]),
            }),
            None => self.at_body().then_some(Head { token, dialect: identifier, name: None }),
        }
    }

    fn at_body(&self) -> bool {
        self.at(TokenKind::Less) && self.at_adjacent()
    }

    /// Looks up what `head` names; none if it is to be kept as text.
    fn definition<Info>(
        &self,
        head: Head<'a>,
        kind: &str,
        list: fn(&DialectInfo) -> &'static [&'static Info],
        mnemonic: fn(&Info) -> &str,
    ) -> Result<Option<&'static Info>> {
        let name = head.name.unwrap_or_else(|| self.token_after(self.token).text);
        let dialect = head.dialect;
        let message = match self.context.dialect(dialect) {
            Some(info) => match list(info).iter().find(|definition| mnemonic(definition) == name) {
                None if !info.is_open => format!("unknown {kind} `{name}` in dialect `{dialect}`"),
                found => return Ok(found.copied()),
            },
            None if !lexer::is_bare_id(dialect) => format!("invalid dialect namespace '{dialect}'"),
            None if self.context.allows_unregistered_dialects() => return Ok(None),
            None => format!(
                "{kind} `{}` created with unregistered dialect `{dialect}`; to keep it as text, pass --allow-unregistered-dialect",
                head.token.text
            ),
        };
        Err(self.error_at(head.token.offset, message))
    }

    fn defined_body<T>(
        &mut self,
        head: Head<'a>,
        read: fn(&mut Parser<'_>) -> Result<T>,
    ) -> Result<T> {
        let mut surroundings = Surroundings::Pretty;
        if head.name.is_none() {
            surroundings = Surroundings::Bracketed(self.advance().offset);
            self.advance();
        }
        // Without a body, the text that follows is not the definition's to read.
        let after = (head.name.is_some() && !self.at_body()).then(|| self.mark());
        if after.is_some() {
            self.token = Token { kind: TokenKind::Eof, text: "", offset: self.consumed };
        }
        let value = self.in_body(surroundings, read);
        if let Some(after) = after {
            self.reset(after);
        }
        let value = self.locate(head.token.offset, value)?;
        if head.name.is_none() {
            self.expect(TokenKind::Greater)?;
        }
        Ok(value)
    }

    fn defined_attr(
        &mut self,
        head: Head<'a>,
        info: &AttrInfo,
        known: Option<Type>,
    ) -> Result<Attr> {
        if info.ty.is_none() {
            let attr = self.defined_body(head, info.parse)?;
            return self.attr_type(known).map(|_| attr);
        }
        // The body may depend on the type, which is written after it.
        let body = self.mark();
        if self.at_body() {
            self.balanced_body()?;
        }
        let ty = Some(self.attr_type(known)?).filter(|&ty| ty != Type::NONE);
        let end = self.mark();
        self.reset(body);
        let attr = self.expecting(ty, |parser| parser.defined_body(head, info.parse))?;
        self.reset(end);
        Ok(attr)
    }

    fn expecting<T>(&mut self, ty: Option<Type>, read: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.expected_type, ty);
        let value = read(self);
        self.expected_type = outer;
        value
    }

    /// The type of the typed attribute whose body is being read, if one is written after it or known.
    #[doc(hidden)]
    pub fn expected_type(&self) -> Option<Type> {
        self.expected_type
    }

    fn opaque_data(&mut self, head: Head<'a>) -> Result<Cow<'a, str>> {
        let body = if self.at_body() { self.balanced_body()? } else { "" };
        let data = match head.name {
            Some(name) => &self.source[head.token.end() - name.len()..self.consumed],
            None => body,
        };
        Ok(if self.context.dialect(head.dialect).is_some() {
            self.usual_spelling(head.dialect, data)?.into()
        } else if data.contains('\r') {
            data.replace("\r\n", "\n").into()
        } else {
            data.into()
        })
    }

    /// Consumes `<..>`, in which only brackets and strings must be well formed, and gives what is inside.
    pub fn balanced_body(&mut self) -> Result<&'a str> {
        if !self.at(TokenKind::Less) {
            return Err(self.expected("'<'"));
        }
        let (bytes, start) = (self.source.as_bytes(), self.token.end());
        let mut open = smallvec::SmallVec::<[u8; 16]>::from_slice(b"<");
        let mut offset = start;
        while let Some(&innermost) = open.last() {
            offset += match (innermost, &bytes[offset..]) {
                (_, [b'-', b'>', ..]) => 2,
                (_, [b'"', ..]) => self.string_length(offset)?,
                (_, &[bracket @ (b'<' | b'(' | b'[' | b'{'), ..]) => {
                    open.push(bracket);
                    1
                }
                (b'<', [b'>', ..])
                | (b'(', [b')', ..])
                | (b'[', [b']', ..])
                | (b'{', [b'}', ..]) => {
                    open.pop();
                    1
                }
                (_, [] | [b'>' | b')' | b']' | b'}', ..]) => {
                    return Err(self.error(format!(
                        "unbalanced '{}' character in pretty dialect name",
                        char::from(innermost)
                    )));
                }
                _ => 1,
            };
        }
        self.resume_at(offset);
        Ok(&self.source[start..offset - 1])
    }

    fn string_length(&self, offset: usize) -> Result<usize> {
        let string = lexer::token_from(self.source, offset);
        if string.kind == TokenKind::String {
            Ok(string.text.len())
        } else {
            Err(self.error_at(offset, string.complaint()))
        }
    }

    /// Reads a type of one definition, with or without `!dialect.name` before its body.
    pub fn stripped_type(&mut self, info: &TypeInfo) -> Result<Type> {
        let start = self.offset();
        if !self.at(TokenKind::BangId) {
            let ty = self.nested(|parser| parser.in_body(parser.stripped(), info.parse));
            return self.locate(start, ty);
        }
        let ty = self.ty()?;
        if ty.is_instance_of(self.context, info) {
            Ok(ty)
        } else {
            Err(self.error_at(start, "invalid kind of type specified"))
        }
    }

    /// Reads an attribute of one definition, with or without `#dialect.name` before its body.
    pub fn stripped_attr(&mut self, info: &AttrInfo) -> Result<Attr> {
        let start = self.offset();
        if !self.at(TokenKind::HashId) {
            let read = |parser: &mut Self| parser.in_body(parser.stripped(), info.parse);
            let attr = self.expecting(None, |parser| parser.nested(read));
            return self.locate(start, attr);
        }
        let attr = self.attr_with(info.ty.is_none().then_some(Type::NONE))?;
        if attr.is_instance_of(self.context, info) {
            Ok(attr)
        } else {
            Err(self.error_at(start, "invalid kind of attribute specified"))
        }
    }

    /// Reads the body of a named type or attribute, which may refer to `named` itself.
    pub fn inside<T>(
        &mut self,
        named: impl Into<TypeOrAttr>,
        read: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        self.enclosing.push(named.into());
        let value = read(self);
        self.enclosing.pop();
        value
    }

    /// Whether the body of `named` is being read, so that its name alone refers to it.
    pub fn is_inside(&self, named: impl Into<TypeOrAttr>) -> bool {
        self.enclosing.contains(&named.into())
    }
}
