//! Reads numbers, strings and names.
//!
//! The lexer has checked the form of each token, so only its value can be wrong.

use std::borrow::Cow;

use num_bigint::BigInt;

use super::Parser;
use crate::{FloatKind, FloatValue, IndexType, IntValue, Result, Token, TokenKind, Type};

/// A token that may have had a minus sign before it.
#[derive(Clone, Copy)]
pub(super) struct Literal<'a> {
    pub(super) negative: bool,
    pub(super) token: Token<'a>,
}

impl<'a> Token<'a> {
    /// The digits of an integer token, and their radix.
    fn digits(&self) -> (&'a str, u32) {
        self.text.strip_prefix("0x").map_or((self.text, 10), |digits| (digits, 16))
    }

    /// The value of an integer token, if it fits.
    pub fn to_u64(&self) -> Option<u64> {
        let (digits, radix) = self.digits();
        u64::from_str_radix(digits, radix).ok()
    }

    /// The contents of a string token or of a quoted symbol name, with escapes replaced.
    pub(super) fn unquoted(&self) -> Cow<'a, [u8]> {
        let quoted = self.text.strip_prefix('@').unwrap_or(self.text).as_bytes();
        let mut rest = &quoted[1..quoted.len() - 1];
        let mut bytes = Vec::new();
        while let Some(escape) = memchr::memchr(b'\\', rest) {
            let (plain, escaped) = rest.split_at(escape);
            let hex =
                |digit: u8| char::from(digit).to_digit(16).expect("the lexer checks escapes") as u8;
            let (byte, length) = match escaped[1] {
                b'n' => (b'\n', 2),
                b't' => (b'\t', 2),
                byte @ (b'"' | b'\\') => (byte, 2),
                high => (hex(high) << 4 | hex(escaped[2]), 3),
            };
            bytes.extend(plain.iter().chain([&byte]));
            rest = &escaped[length..];
        }
        if bytes.is_empty() { rest.into() } else { [&bytes, rest].concat().into() }
    }

    /// The bytes that a string token such as `"0x0AFF"` spells.
    pub(super) fn hex_bytes(&self) -> Option<Vec<u8>> {
        let digits = self.text.strip_prefix("\"0x")?.strip_suffix('"')?;
        let mut bytes = vec![0; digits.len() / 2];
        (digits.is_empty() || faster_hex::hex_decode(digits.as_bytes(), &mut bytes).is_ok())
            .then_some(bytes)
    }
}

impl Literal<'_> {
    /// The bits of an integer token in a type of a width; none if it is out of range.
    ///
    /// Unless the type is signed, a positive number may use the highest bit.
    pub(super) fn to_int(self, width: u32, is_signed: bool) -> Option<IntValue> {
        let value = match self.token.to_u64() {
            Some(small) if u64::BITS - small.leading_zeros() > width => return None,
            Some(small) => IntValue::from_u64(width, small),
            None => IntValue::from_big(width, self.magnitude(width)?),
        };
        let value = if self.negative { value.wrapping_neg() } else { value };
        (value.is_negative() == self.negative || !self.negative && !is_signed).then_some(value)
    }

    /// The value of an integer token without the sign, if it has at most `bits` bits.
    fn magnitude(self, bits: u32) -> Option<BigInt> {
        let (digits, radix) = self.token.digits();
        // Each digit after the first is worth over three bits: refuse before the slow conversion.
        if digits.trim_start_matches('0').len() > bits as usize / 3 + 1 {
            return None;
        }
        BigInt::parse_bytes(digits.as_bytes(), radix).filter(|value| value.bits() <= bits.into())
    }
}

impl<'a> Parser<'a> {
    /// Whether a number comes next.
    pub fn at_number(&self) -> bool {
        matches!(self.token.kind, TokenKind::Integer | TokenKind::Float | TokenKind::Minus)
    }

    /// Consumes an optional minus sign and the token after it.
    pub(super) fn literal(&mut self) -> Literal<'a> {
        Literal { negative: self.eat(TokenKind::Minus), token: self.advance() }
    }

    /// Reads a decimal or hexadecimal integer, which must fit `T`.
    pub fn integer<T: TryFrom<i128>>(&mut self) -> Result<T> {
        let start = self.offset();
        let Literal { negative, token } = self.integer_literal()?;
        let value =
            token.to_u64().map(|value| if negative { -i128::from(value) } else { value.into() });
        value
            .and_then(|value| value.try_into().ok())
            .ok_or_else(|| self.error_at(start, "integer value too large"))
    }

    /// Reads an integer of any size, as a value that is wide enough for it and its sign.
    pub fn wide_integer(&mut self) -> Result<IntValue> {
        let literal = self.integer_literal()?;
        let Some(magnitude) = literal.magnitude(crate::IntegerType::MAX_WIDTH - 1) else {
            return Err(self.error_at(literal.token.offset, "integer value too large"));
        };
        let width = (magnitude.bits() as u32 + 1).max(IndexType::STORAGE_WIDTH);
        Ok(IntValue::from_big(width, if literal.negative { -magnitude } else { magnitude }))
    }

    fn integer_literal(&mut self) -> Result<Literal<'a>> {
        let negative = self.eat(TokenKind::Minus);
        if self.at(TokenKind::Integer) {
            Ok(Literal { negative, token: self.advance() })
        } else {
            Err(self.error("expected integer value"))
        }
    }

    /// Reads `true` or `false`.
    pub fn bool(&mut self) -> Result<bool> {
        let value = self.at_keyword("true");
        if self.eat_keyword("true") || self.eat_keyword("false") {
            Ok(value)
        } else {
            Err(self.error("expected 'true' or 'false'"))
        }
    }

    /// Reads a float, or the bits of an `f64` in hexadecimal.
    pub fn float(&mut self) -> Result<f64> {
        Ok(self.float_of(FloatKind::F64)?.to_f64())
    }

    /// Reads a float of a format, or its bits in hexadecimal.
    pub fn float_of(&mut self, kind: FloatKind) -> Result<FloatValue> {
        let literal = self.literal();
        self.float_value(literal, kind)
    }

    pub(super) fn float_value(&self, literal: Literal<'_>, kind: FloatKind) -> Result<FloatValue> {
        let Literal { negative, token } = literal;
        let complaint = match (token.kind, token.digits()) {
            (TokenKind::Float, _) => {
                let value: f64 = token.text.parse().expect("the lexer checks floats");
                return Ok(FloatValue::new(kind, if negative { -value } else { value }));
            }
            (TokenKind::Integer, (_, 10)) => {
                let error = self.error_at(
                    token.offset,
                    "unexpected decimal integer literal for a floating point value",
                );
                return Err(error.note(
                    self.location_at(token.offset),
                    "add a trailing dot to make the literal a float",
                ));
            }
            (TokenKind::Integer, _) if negative => {
                "hexadecimal float literal should not have a leading minus"
            }
            (TokenKind::Integer, (digits, radix)) => match u128::from_str_radix(digits, radix) {
                Ok(bits) if u128::BITS - bits.leading_zeros() <= kind.width() => {
                    return Ok(FloatValue::from_bits(kind, bits));
                }
                _ => "hexadecimal float constant out of range for type",
            },
            _ => "expected floating point literal",
        };
        Err(self.error_at(token.offset, complaint))
    }

    /// The bits of an integer token in an integer type or `index`; none if it is out of range.
    pub(super) fn int_value(&self, literal: Literal<'_>, ty: Type) -> Option<IntValue> {
        literal.to_int(
            ty.storage_width(self.context)?,
            ty == Type::INDEX || ty.is_signed_integer(self.context),
        )
    }

    /// Reads a string that may hold any bytes.
    pub fn bytes(&mut self) -> Result<Cow<'a, [u8]>> {
        if self.at(TokenKind::String) {
            Ok(self.advance().unquoted())
        } else {
            Err(self.error("expected string"))
        }
    }

    /// Reads a string that holds text.
    pub fn string(&mut self) -> Result<Cow<'a, str>> {
        if self.at(TokenKind::String) {
            self.quoted_text()
        } else {
            Err(self.error("expected string"))
        }
    }

    /// Reads an identifier, or a string that holds text.
    pub fn keyword_or_string(&mut self) -> Result<Cow<'a, str>> {
        match self.token.kind {
            TokenKind::BareId => Ok(self.advance().text.into()),
            TokenKind::String => self.quoted_text(),
            _ => Err(self.error("expected valid keyword or string")),
        }
    }

    /// Reads `@name` or `@"name"`, and gives the name.
    pub fn symbol_name(&mut self) -> Result<Cow<'a, str>> {
        match self.token.kind {
            TokenKind::AtId if self.token.text.ends_with('"') => self.quoted_text(),
            TokenKind::AtId => Ok(self.advance().text[1..].into()),
            _ => Err(self.error("expected valid '@'-identifier for symbol name")),
        }
    }

    fn quoted_text(&mut self) -> Result<Cow<'a, str>> {
        let token = self.advance();
        let text = match token.unquoted() {
            Cow::Borrowed(bytes) => {
                Some(token.text[token.text.len() - 1 - bytes.len()..][..bytes.len()].into())
            }
            Cow::Owned(bytes) => String::from_utf8(bytes).ok().map(Cow::Owned),
        };
        text.ok_or_else(|| {
            self.error_at(
                token.offset,
                "expected text, but the escapes in this string are not UTF-8",
            )
        })
    }
}
