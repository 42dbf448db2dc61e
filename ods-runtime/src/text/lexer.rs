//! Cuts IR text into tokens.
//!
//! The lexer keeps no state: a token depends only on the offset where the search starts, so a parser
//! can go back, or resume in the middle of a token, for free. Keywords are ordinary identifiers.

use memchr::{memchr2, memchr3};

/// What sort of token a piece of text is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    /// `name`, keywords and builtin types included.
    BareId,
    /// `@name` or `@"name"`
    AtId,
    /// `#name`
    HashId,
    /// `%name`
    PercentId,
    /// `^name`
    CaretId,
    /// `!name`
    BangId,
    /// `42` or `0x2A`, without a sign.
    Integer,
    /// `1.5e3`, without a sign.
    Float,
    /// `"text"`
    String,
    /// `->`
    Arrow,
    /// `:`
    Colon,
    /// `,`
    Comma,
    /// `...`
    Ellipsis,
    /// `=`
    Equal,
    /// `<`
    Less,
    /// `>`
    Greater,
    /// `(`
    LParen,
    /// `)`
    RParen,
    /// `[`
    LSquare,
    /// `]`
    RSquare,
    /// `{`
    LBrace,
    /// `}`
    RBrace,
    /// `-`
    Minus,
    /// `+`
    Plus,
    /// `?`
    Question,
    /// `*`
    Star,
    /// `/`
    Slash,
    /// `|`
    VerticalBar,
    /// `{-#`
    MetadataBegin,
    /// `#-}`
    MetadataEnd,
    /// The end of the text.
    Eof,
    /// Text that is no token.
    Error,
}

impl TokenKind {
    /// The token as a message names it: punctuation in quotes, and words for the rest.
    pub fn description(self) -> &'static str {
        match self {
            Self::BareId => "an identifier",
            Self::AtId => "a symbol name",
            Self::HashId => "an attribute name",
            Self::PercentId => "an SSA value",
            Self::CaretId => "a block name",
            Self::BangId => "a type name",
            Self::Integer => "an integer",
            Self::Float => "a float",
            Self::String => "a string",
            Self::Arrow => "'->'",
            Self::Colon => "':'",
            Self::Comma => "','",
            Self::Ellipsis => "'...'",
            Self::Equal => "'='",
            Self::Less => "'<'",
            Self::Greater => "'>'",
            Self::LParen => "'('",
            Self::RParen => "')'",
            Self::LSquare => "'['",
            Self::RSquare => "']'",
            Self::LBrace => "'{'",
            Self::RBrace => "'}'",
            Self::Minus => "'-'",
            Self::Plus => "'+'",
            Self::Question => "'?'",
            Self::Star => "'*'",
            Self::Slash => "'/'",
            Self::VerticalBar => "'|'",
            Self::MetadataBegin => "'{-#'",
            Self::MetadataEnd => "'#-}'",
            Self::Eof => "the end of the input",
            Self::Error => "an invalid token",
        }
    }
}

/// A token, with its place in the text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Token<'a> {
    /// What sort of token it is.
    pub kind: TokenKind,
    /// Its text, with any sigil and quotes.
    pub text: &'a str,
    /// The byte offset where it starts.
    pub offset: usize,
}

impl Token<'_> {
    /// The byte offset just after it.
    pub fn end(&self) -> usize {
        self.offset + self.text.len()
    }

    /// What is wrong with an [`Error`](TokenKind::Error) token.
    pub(super) fn complaint(&self) -> String {
        // Such a character may look like a space or a quote, or not show at all.
        if let Some(odd) = self.text.chars().next().filter(|first| !first.is_ascii_graphic()) {
            return format!("unexpected character U+{:04X}", u32::from(odd));
        }
        let complaint = match self.text.as_bytes() {
            [b'"', .., b'\\'] | [b'@', b'"', .., b'\\'] => "unknown escape in string literal",
            [b'"', ..] | [b'@', b'"', ..] => "expected '\"' in string literal",
            [b'@'] => "@ identifier expected to start with letter or '_'",
            [b'#'] => "invalid attribute name",
            [b'%'] => "invalid SSA name",
            [b'^'] => "invalid block name",
            [b'!'] => "invalid type identifier",
            [b'.'] => "expected three consecutive dots for an ellipsis",
            _ => "unexpected character",
        };
        complaint.to_owned()
    }
}

const SPACE: u8 = 1;
const DIGIT: u8 = 1 << 1;
const HEX_DIGIT: u8 = 1 << 2;
/// Starts a bare identifier.
const LETTER: u8 = 1 << 3;
/// Continues a bare identifier.
const WORD: u8 = 1 << 4;
/// Can follow a sigil.
const SUFFIX: u8 = 1 << 5;

static CLASSES: [u8; 256] = {
    let mut classes = [0; 256];
    let mut byte = 0;
    while byte < 256 {
        classes[byte] = match byte as u8 {
            b' ' | b'\t' | b'\n' | b'\r' | 0 => SPACE,
            b'0'..=b'9' => DIGIT | HEX_DIGIT | WORD | SUFFIX,
            b'a'..=b'f' | b'A'..=b'F' => HEX_DIGIT | LETTER | WORD | SUFFIX,
            b'g'..=b'z' | b'G'..=b'Z' | b'_' => LETTER | WORD | SUFFIX,
            b'$' | b'.' => WORD | SUFFIX,
            b'-' => SUFFIX,
            _ => 0,
        };
        byte += 1;
    }
    classes
};

#[inline]
fn is(bytes: &[u8], offset: usize, class: u8) -> bool {
    offset < bytes.len() && CLASSES[bytes[offset] as usize] & class != 0
}

#[inline]
fn skip(bytes: &[u8], mut offset: usize, class: u8) -> usize {
    while is(bytes, offset, class) {
        offset += 1;
    }
    offset
}

/// Whether `text` can be written without quotes.
pub(super) fn is_bare_id(text: &str) -> bool {
    is(text.as_bytes(), 0, LETTER) && skip(text.as_bytes(), 1, WORD) == text.len()
}

/// The first offset from `offset` on that is in neither white space nor a comment.
#[inline(always)]
pub(super) fn skip_trivia(bytes: &[u8], offset: usize) -> usize {
    let offset = skip(bytes, offset, SPACE);
    if bytes.get(offset) == Some(&b'/') { skip_comments(bytes, offset) } else { offset }
}

#[inline(never)]
fn skip_comments(bytes: &[u8], mut offset: usize) -> usize {
    while let [b'/', b'/', comment @ ..] = &bytes[offset..] {
        let length = memchr2(b'\n', b'\r', comment).unwrap_or(comment.len());
        offset = skip(bytes, offset + 2 + length, SPACE);
    }
    offset
}

/// The kind of token that each byte starts, where the byte alone decides that; else `Error`.
static KINDS: [TokenKind; 256] = {
    use TokenKind::*;
    let mut kinds = [Error; 256];
    let mut byte = 0;
    while byte < 256 {
        kinds[byte] = match byte as u8 {
            b'a'..=b'z' | b'A'..=b'Z' | b'_' => BareId,
            b'%' => PercentId,
            b'!' => BangId,
            b'^' => CaretId,
            b':' => Colon,
            b',' => Comma,
            b'=' => Equal,
            b'<' => Less,
            b'>' => Greater,
            b'(' => LParen,
            b')' => RParen,
            b'[' => LSquare,
            b']' => RSquare,
            b'}' => RBrace,
            b'+' => Plus,
            b'?' => Question,
            b'*' => Star,
            b'|' => VerticalBar,
            _ => Error,
        };
        byte += 1;
    }
    kinds
};

/// The first token from `offset` on.
#[inline(always)]
pub(super) fn token_from(source: &str, offset: usize) -> Token<'_> {
    use TokenKind::{BangId, BareId, CaretId, Error, PercentId};
    let bytes = source.as_bytes();
    let start = skip_trivia(bytes, offset);
    let (kind, end) = match bytes.get(start).map_or(Error, |&byte| KINDS[byte as usize]) {
        BareId => (BareId, skip(bytes, start + 1, WORD)),
        kind @ (PercentId | BangId | CaretId) => suffixed(bytes, start + 1, kind),
        Error => with_lookahead(source, start),
        kind => (kind, start + 1),
    };
    Token { kind, text: &source[start..end], offset: start }
}

/// The kind and end of a token that its first byte does not decide.
#[inline(never)]
fn with_lookahead(source: &str, start: usize) -> (TokenKind, usize) {
    use TokenKind::*;
    let bytes = source.as_bytes();
    let next = start + 1;
    match &bytes[start..] {
        [] => (Eof, start),
        [b'0'..=b'9', ..] => number(bytes, start),
        [b'#', b'-', b'}', ..] => (MetadataEnd, start + 3),
        [b'#', ..] => suffixed(bytes, next, HashId),
        [b'"', ..] => quoted(bytes, next, String),
        [b'@', b'"', ..] => quoted(bytes, next + 1, AtId),
        [b'@', ..] if is(bytes, next, LETTER) => (AtId, skip(bytes, next, WORD)),
        [b'-', b'>', ..] => (Arrow, start + 2),
        [b'-', ..] => (Minus, next),
        [b'{', b'-', b'#', ..] => (MetadataBegin, start + 3),
        [b'{', ..] => (LBrace, next),
        [b'/', ..] => (Slash, next),
        [b'.', b'.', b'.', ..] => (Ellipsis, start + 3),
        _ => (Error, start + source[start..].chars().next().map_or(0, char::len_utf8)),
    }
}

#[inline]
fn suffixed(bytes: &[u8], start: usize, kind: TokenKind) -> (TokenKind, usize) {
    let end = skip(bytes, start, if is(bytes, start, DIGIT) { DIGIT } else { SUFFIX });
    (if end == start { TokenKind::Error } else { kind }, end)
}

fn number(bytes: &[u8], start: usize) -> (TokenKind, usize) {
    if bytes[start..].starts_with(b"0x") && is(bytes, start + 2, HEX_DIGIT) {
        return (TokenKind::Integer, skip(bytes, start + 2, HEX_DIGIT));
    }
    let end = skip(bytes, start, DIGIT);
    if bytes.get(end) != Some(&b'.') {
        return (TokenKind::Integer, end);
    }
    let end = skip(bytes, end + 1, DIGIT);
    let exponent = match &bytes[end..] {
        [b'e' | b'E', b'0'..=b'9', ..] => end + 1,
        [b'e' | b'E', b'+' | b'-', b'0'..=b'9', ..] => end + 2,
        _ => end,
    };
    (TokenKind::Float, skip(bytes, exponent, DIGIT))
}

/// Finds the end of a string whose opening quote is just before `offset`.
fn quoted(bytes: &[u8], mut offset: usize, kind: TokenKind) -> (TokenKind, usize) {
    while let Some(found) = memchr3(b'"', b'\\', b'\n', &bytes[offset..]) {
        offset += found;
        offset += match &bytes[offset..] {
            [b'"', ..] => return (kind, offset + 1),
            [b'\n', ..] => return (TokenKind::Error, offset),
            [_, b'"' | b'\\' | b'n' | b't', ..] => 2,
            _ if is(bytes, offset + 1, HEX_DIGIT) && is(bytes, offset + 2, HEX_DIGIT) => 3,
            _ => return (TokenKind::Error, offset + 1),
        };
    }
    (TokenKind::Error, bytes.len())
}
