//! Reads types and attributes, and gives dialects the tokens to read their own syntax from.
//!
//! The parser always holds the next token. A method that fails may have consumed input; `mark` and
//! `reset` go back.

mod affine;
mod aliases;
mod attributes;
mod dialect;
mod dimensions;
mod elements;
mod embedded;
mod kept;
mod limits;
mod lines;
mod lists;
mod literals;
mod locations;
mod metadata;
mod remembered;
mod types;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

pub(crate) use affine::{AffineScope, affine_expr};
pub(crate) use embedded::Embedded;
pub use limits::{MAX_AFFINE_HEIGHT, MAX_EXPANSION, MAX_NESTING};
pub use lists::Delimiter;
pub(super) use lists::list_readers;
pub(super) use locations::{LocationAlias, TrailingLocation};

use self::kept::Bodies;
use self::limits::Limits;
use self::lines::Lines;
use self::remembered::Meanings;
use super::TypeOrAttr;
use super::lexer::{self, Token, TokenKind};
use crate::{
    Attr, Context, DistinctAttr, Error, ExternalResources, Location, Name, NamedAttr, Resource,
    Result, Type, Types,
};

/// Reads tokens, types and attributes from the text of one file.
pub struct Parser<'a> {
    context: &'a Context,
    source: &'a str,
    token: Token<'a>,
    /// Where the token before `token` ends.
    consumed: usize,
    file: Name,
    lines: Lines,
    limits: Limits,
    /// What a piece of text stands for: the name of an alias, with its sigil, or a type met before.
    known_types: Meanings<'a, Type>,
    known_signatures: Meanings<'a, (Types, Types)>,
    known_dictionaries: Meanings<'a, SmallVec<[NamedAttr; 4]>>,
    attr_aliases: Meanings<'a, Attr>,
    distinct: FxHashMap<u64, DistinctAttr>,
    resources: FxHashMap<String, Resource>,
    external_resources: ExternalResources,
    /// The position of each group among the external resources.
    external_groups: FxHashMap<&'a str, usize>,
    /// The recursive types and attributes whose bodies are being read.
    enclosing: Vec<TypeOrAttr>,
    expected_type: Option<Type>,
    bodies: Bodies,
}

/// A place in the input that a [`Parser`] can go back to.
#[derive(Clone, Copy)]
pub struct ParserMark<'a> {
    token: Token<'a>,
    consumed: usize,
}

impl<'a> Parser<'a> {
    /// A parser of `source`, which is the text of `file` from line `first_line` on.
    pub fn new(context: &'a Context, source: &'a str, file: &str, first_line: u32) -> Self {
        let source = source.strip_prefix('\u{feff}').unwrap_or(source);
        Self {
            context,
            source,
            token: lexer::token_from(source, 0),
            consumed: 0,
            file: Name::new(context, file),
            lines: Lines::new(first_line),
            limits: Limits::default(),
            known_types: FxHashMap::default(),
            known_signatures: FxHashMap::default(),
            known_dictionaries: FxHashMap::default(),
            attr_aliases: FxHashMap::default(),
            distinct: FxHashMap::default(),
            resources: FxHashMap::default(),
            external_resources: ExternalResources::default(),
            external_groups: FxHashMap::default(),
            enclosing: Vec::new(),
            expected_type: None,
            bodies: Bodies::NONE,
        }
    }

    /// The context in which types and attributes are made.
    pub fn context(&self) -> &'a Context {
        self.context
    }

    /// The next token.
    #[inline]
    pub fn peek(&self) -> Token<'a> {
        self.token
    }

    /// The token after `token`, wherever the parser stands.
    pub(in crate::text) fn token_after(&self, token: Token<'a>) -> Token<'a> {
        lexer::token_from(self.source, token.end())
    }

    /// The token that starts at a byte offset.
    pub(super) fn token_at(&self, offset: usize) -> Token<'a> {
        lexer::token_from(self.source, offset)
    }

    /// Consumes the next token, whatever it is.
    #[inline]
    pub fn advance(&mut self) -> Token<'a> {
        let token = self.token;
        self.resume_at(token.end());
        token
    }

    /// Goes on at a byte offset, which may be inside a token.
    #[inline(never)]
    fn resume_at(&mut self, offset: usize) {
        self.consumed = offset;
        self.token = lexer::token_from(self.source, offset);
    }

    /// Whether the next token is of a kind.
    #[inline]
    pub fn at(&self, kind: TokenKind) -> bool {
        self.token.kind == kind
    }

    /// Whether the next token is the first of its line.
    pub fn at_line_start(&self) -> bool {
        self.consumed == 0
            || self.source.as_bytes()[self.consumed..self.token.offset].contains(&b'\n')
    }

    /// Whether the next token follows the last with nothing between them.
    pub fn at_adjacent(&self) -> bool {
        self.consumed == self.token.offset
    }

    /// Consumes the next token if it is of a kind.
    #[inline]
    pub fn eat(&mut self, kind: TokenKind) -> bool {
        let found = self.at(kind);
        if found {
            self.advance();
        }
        found
    }

    /// Consumes the next token, which must be of a kind.
    #[inline]
    pub fn expect(&mut self, kind: TokenKind) -> Result {
        self.expect_in(kind, "")
    }

    /// As [`expect`](Self::expect), with words such as `in vector type` at the end of the message.
    #[inline]
    pub fn expect_in(&mut self, kind: TokenKind, place: &str) -> Result {
        if self.eat(kind) { Ok(()) } else { Err(self.missing(kind, place)) }
    }

    #[cold]
    fn missing(&self, kind: TokenKind, place: &str) -> Error {
        self.expected(format!("{} {place}", kind.description()).trim_end())
    }

    /// Whether the next token is the identifier `keyword`.
    #[inline]
    pub fn at_keyword(&self, keyword: &str) -> bool {
        self.token.text == keyword
    }

    /// Consumes the next token if it is the identifier `keyword`.
    #[inline]
    pub fn eat_keyword(&mut self, keyword: &str) -> bool {
        let found = self.at_keyword(keyword);
        if found {
            self.advance();
        }
        found
    }

    /// Consumes the next token, which must be the identifier `keyword`.
    pub fn expect_keyword(&mut self, keyword: &str) -> Result {
        if self.eat_keyword(keyword) {
            Ok(())
        } else {
            Err(self.error(format!("expected '{keyword}'")))
        }
    }

    /// Reads any identifier.
    pub fn keyword(&mut self) -> Result<&'a str> {
        if self.at(TokenKind::BareId) {
            Ok(self.advance().text)
        } else {
            Err(self.error("expected valid keyword"))
        }
    }

    /// The current place, to [`reset`](Self::reset) to.
    pub fn mark(&self) -> ParserMark<'a> {
        ParserMark { token: self.token, consumed: self.consumed }
    }

    /// Goes back, or forward, to a mark.
    pub fn reset(&mut self, mark: ParserMark<'a>) {
        (self.token, self.consumed) = (mark.token, mark.consumed);
    }

    /// The byte offset of the next token. Keeping one costs less than keeping a location.
    #[inline]
    pub fn offset(&self) -> usize {
        self.token.offset
    }

    /// The text that has been consumed from a byte offset on.
    pub(crate) fn text_since(&self, offset: usize) -> &'a str {
        self.source.get(offset..self.consumed).unwrap_or_default()
    }

    /// The location of the next token.
    pub fn location(&self) -> Location {
        self.location_at(self.offset())
    }

    /// The location of a byte offset. It takes time in proportion to the distance from the last one.
    pub fn location_at(&self, offset: usize) -> Location {
        let (line, column) = self.lines.position(self.source.as_bytes(), offset);
        Location::file(self.file, line, column)
    }

    /// An error at the next token. If that is no valid token, the error says so instead.
    #[cold]
    pub fn error(&self, message: impl Into<String>) -> Error {
        if self.at(TokenKind::Error) {
            self.error_at(self.offset(), self.token.complaint())
        } else {
            self.error_at(self.offset(), message)
        }
    }

    /// An error at a byte offset.
    #[cold]
    pub fn error_at(&self, offset: usize, message: impl Into<String>) -> Error {
        Error::new(message).at(self.location_at(offset))
    }

    /// The error `expected {what}`, just after the last token, where the thing is missing.
    #[cold]
    pub fn expected(&self, what: &str) -> Error {
        let message = format!("expected {what}");
        if self.at(TokenKind::Error) || self.consumed == 0 {
            self.error(message)
        } else {
            self.error_at(self.consumed, message)
        }
    }

    /// Places an error that has no location yet at a byte offset.
    #[inline]
    pub fn locate<T>(&self, offset: usize, result: Result<T>) -> Result<T> {
        result.map_err(|error| error.at(self.location_at(offset)))
    }

    /// Runs `read` on all of `text`.
    fn read_all<T>(
        context: &'a Context,
        text: &'a str,
        read: fn(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let mut parser = Self::new(context, text, "<text>", 1);
        let value = read(&mut parser)?;
        parser.expect(TokenKind::Eof)?;
        Ok(value)
    }
}

impl Type {
    /// Reads a type from text such as `tensor<?xf32>`.
    ///
    /// # Errors
    /// The text is not exactly one type.
    pub fn parse(context: &Context, text: &str) -> Result<Self> {
        Parser::read_all(context, text, Parser::ty)
    }
}

impl Attr {
    /// Reads an attribute from text such as `dense<1> : vector<4xi8>`.
    ///
    /// # Errors
    /// The text is not exactly one attribute.
    pub fn parse(context: &Context, text: &str) -> Result<Self> {
        Parser::read_all(context, text, Parser::attr)
    }
}
