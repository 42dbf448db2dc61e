//! Looks at the coming text without reading it, so that a parser can choose between two forms.
//!
//! Units are passed by matching brackets, not by parsing, so looking costs time in proportion to
//! the text that is passed and makes nothing.

use crate::{OpParser, Parser, TokenKind, Type};

/// A token, or a run of tokens, that [`Parser::sees`] can look for.
#[derive(Clone, Copy, Debug)]
#[doc(hidden)]
pub enum Unit {
    /// A token of this kind.
    Token(TokenKind),
    /// One of these words.
    Keywords(&'static [&'static str]),
    /// The word that starts a builtin type.
    TypeKeyword,
    /// An integer in decimal, with its sign.
    Integer,
    /// A float as it is printed: with a point, or as bits in hexadecimal.
    Float,
    /// An integer or a float.
    Number,
    /// `@name`, with any nested names.
    Symbol,
    /// `%name`, with any result number.
    Operand,
    /// A dialect's type or attribute, or an alias, that starts with a token of this kind.
    Dialect(TokenKind),
    /// A type or an attribute of the definition `!dialect.mnemonic` or `#dialect.mnemonic`.
    Named(&'static str),
    /// A bracket of this kind, and all up to its partner.
    Brackets(TokenKind),
    /// `{ .. }` that does not start like an attribute dictionary.
    Region,
    /// A type.
    Type,
    /// An attribute, without any `: type`.
    Attr,
    /// No text, where [`OpParser::at_op_end`] holds.
    OpEnd,
    /// No text, where it does not.
    WithinOp,
    /// These units, as often as they occur.
    Repeat(&'static [Unit]),
}

impl Unit {
    /// A comma.
    pub const COMMA: Self = Self::Token(TokenKind::Comma);
    /// A string in quotes.
    pub const STRING: Self = Self::Token(TokenKind::String);
}

#[doc(hidden)]
impl OpParser<'_> {
    /// Whether the coming text starts with `units`.
    pub fn sees(&mut self, units: &[Unit]) -> bool {
        let dialect = self.sibling_dialect;
        self.sees_in(units, dialect)
    }

    /// Whether the next op or block starts here, on a line of its own, or the file ends.
    ///
    /// A form that can end early asks this before it takes an operand, a string or a word.
    pub fn at_op_end(&mut self) -> bool {
        self.sees(&[Unit::OpEnd])
    }
}

#[doc(hidden)]
impl Parser<'_> {
    /// Whether the coming text starts with `units`.
    pub fn sees(&mut self, units: &[Unit]) -> bool {
        self.sees_in(units, "")
    }

    /// As [`sees`](Self::sees), where the names of the ops of `dialect` need no prefix.
    fn sees_in(&mut self, units: &[Unit], dialect: &str) -> bool {
        let [leading @ .., last] = units else {
            return true;
        };
        self.glance(|parser| parser.pass_all(leading, dialect) && parser.at_unit(*last, dialect))
    }

    fn glance(&mut self, look: impl FnOnce(&mut Self) -> bool) -> bool {
        let start = self.mark();
        let found = look(self);
        self.reset(start);
        found
    }

    fn pass_all(&mut self, units: &[Unit], dialect: &str) -> bool {
        units.iter().all(|&unit| {
            let found = self.at_unit(unit, dialect);
            if found {
                self.pass(unit, dialect);
            }
            found
        })
    }

    fn at_unit(&mut self, unit: Unit, dialect: &str) -> bool {
        let token = self.peek();
        match unit {
            Unit::Token(kind) | Unit::Dialect(kind) | Unit::Brackets(kind) => token.kind == kind,
            Unit::Keywords(words) => words.contains(&token.text),
            Unit::TypeKeyword => token.kind == TokenKind::BareId && self.at_type(),
            Unit::Integer | Unit::Float | Unit::Number => {
                let digits =
                    if token.kind == TokenKind::Minus { self.token_after(token) } else { token };
                match digits.kind {
                    TokenKind::Integer if !digits.text.starts_with("0x") => {
                        !matches!(unit, Unit::Float)
                    }
                    TokenKind::Integer | TokenKind::Float => !matches!(unit, Unit::Integer),
                    _ => false,
                }
            }
            Unit::Symbol => token.kind == TokenKind::AtId,
            Unit::Operand => token.kind == TokenKind::PercentId,
            Unit::Named(name) => self.glance(|parser| parser.is_named(name)),
            Unit::Region => {
                self.glance(|parser| parser.eat(TokenKind::LBrace) && !parser.is_first_key())
            }
            Unit::Type => self.at_type(),
            Unit::Attr => self.at_attr(),
            Unit::OpEnd => self.glance(|parser| parser.is_op_end(dialect)),
            Unit::WithinOp => !self.at_unit(Unit::OpEnd, dialect),
            Unit::Repeat(_) => true,
        }
    }

    /// Consumes the `unit` that starts here.
    fn pass(&mut self, unit: Unit, dialect: &str) {
        match unit {
            Unit::OpEnd | Unit::WithinOp => {}
            Unit::Token(_) | Unit::Keywords(_) | Unit::TypeKeyword => _ = self.advance(),
            Unit::Operand => {
                self.advance();
                if self.at(TokenKind::HashId) && self.at_adjacent() {
                    self.advance();
                }
            }
            Unit::Repeat(units) => {
                let mut start = self.mark();
                while self.pass_all(units, dialect) {
                    start = self.mark();
                }
                self.reset(start);
            }
            Unit::Brackets(_) | Unit::Region => self.pass_brackets(),
            _ => self.pass_attr(),
        }
    }

    /// Consumes an attribute without its type, or a type.
    fn pass_attr(&mut self) {
        while self.at(TokenKind::LParen) {
            self.pass_brackets();
            if !self.eat(TokenKind::Arrow) {
                return;
            } else if self.at(TokenKind::LParen) {
                return self.pass_brackets();
            }
        }
        if self.at(TokenKind::LSquare) || self.at(TokenKind::LBrace) {
            return self.pass_brackets();
        }
        self.eat(TokenKind::Minus);
        let first = self.advance();
        let nested = [
            Unit::Token(TokenKind::Colon),
            Unit::Token(TokenKind::Colon),
            Unit::Token(TokenKind::AtId),
        ];
        match first.kind {
            TokenKind::AtId => {
                while self.sees(&nested) {
                    self.pass_all(&nested, "");
                }
            }
            TokenKind::BareId | TokenKind::HashId | TokenKind::BangId => {
                if matches!(first.text, "loc" | "distinct") {
                    self.pass_brackets();
                }
                if self.at(TokenKind::Less) && self.at_adjacent() {
                    self.pass_brackets();
                }
            }
            _ => {}
        }
    }

    /// Consumes one token or, if it opens a bracket, all up to the partner.
    pub(super) fn pass_brackets(&mut self) {
        // Inside other brackets, `<` and `>` may be comparisons.
        let (mut angles, mut others) = (0_usize, 0_usize);
        loop {
            match self.advance().kind {
                TokenKind::LParen | TokenKind::LSquare | TokenKind::LBrace => others += 1,
                TokenKind::RParen | TokenKind::RSquare | TokenKind::RBrace => {
                    others = others.saturating_sub(1)
                }
                TokenKind::Less if others == 0 => angles += 1,
                TokenKind::Greater if others == 0 => angles = angles.saturating_sub(1),
                TokenKind::Eof => return,
                _ => {}
            }
            if angles == 0 && others == 0 {
                return;
            }
        }
    }

    /// Whether the text after a brace is an attribute's name. A printed region starts a new line.
    fn is_first_key(&mut self) -> bool {
        let (starts_line, is_adjacent) = (self.at_line_start(), self.at_adjacent());
        let is_name = matches!(self.advance().kind, TokenKind::BareId | TokenKind::String);
        let ends_name = self.at(TokenKind::Equal)
            || self.at(TokenKind::Comma)
            || (is_adjacent && self.at(TokenKind::RBrace));
        !starts_line && is_name && ends_name
    }

    fn is_named(&mut self, name: &str) -> bool {
        let (start, context) = (self.mark(), self.context());
        let token = self.advance();
        let Some((prefix, mnemonic)) = name.split_once('.') else {
            return false;
        };
        if token.text.contains('.') {
            return token.text == name;
        } else if self.at_adjacent() && self.eat(TokenKind::Less) {
            return token.text == prefix && self.at_keyword(mnemonic);
        }
        self.reset(start);
        let aliased = match token.kind {
            TokenKind::BangId => self
                .ty()
                .ok()
                .and_then(|ty| ty.info(context))
                .map(|info| (info.dialect, info.mnemonic)),
            TokenKind::HashId => {
                (self.attr_of_type(Type::NONE).ok().and_then(|attr| attr.info(context)))
                    .map(|info| (info.dialect, info.mnemonic))
            }
            _ => None,
        };
        token.text.get(..1) == prefix.get(..1)
            && aliased == prefix.get(1..).map(|dialect| (dialect, mnemonic))
    }

    fn is_op_end(&mut self, dialect: &str) -> bool {
        let starts_line = self.at_line_start();
        let token = self.advance();
        match token.kind {
            TokenKind::Eof | TokenKind::MetadataBegin => true,
            _ if !starts_line => false,
            TokenKind::PercentId => loop {
                if self.eat(TokenKind::Colon) {
                    self.eat(TokenKind::Integer);
                }
                if !(self.eat(TokenKind::Comma) && self.eat(TokenKind::PercentId)) {
                    break self.at(TokenKind::Equal);
                }
            },
            TokenKind::String => self.at(TokenKind::LParen),
            TokenKind::CaretId => self.at(TokenKind::Colon) || self.at(TokenKind::LParen),
            TokenKind::HashId | TokenKind::BangId => self.at(TokenKind::Equal),
            TokenKind::BareId => {
                let name = if token.text.contains('.') {
                    token.text
                } else {
                    &format!("{dialect}.{}", token.text)
                };
                !matches!(self.context().op_named(name), Ok(None))
            }
            _ => false,
        }
    }
}
