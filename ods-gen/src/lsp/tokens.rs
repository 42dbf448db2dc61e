//! Cuts any text into TableGen's tokens. What is never closed ends where its author likely is.

use std::ops::Range;

use crate::tablegen::token::{blank_end, is_word_byte, line_end, token_end, word_end};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum TokenKind {
    /// A name, a keyword or a number.
    Word,
    /// `$name`, in a dag.
    Variable,
    /// `"text"` or `[{ text }]`.
    String,
    /// A whole line such as `#ifndef NAME`.
    Directive,
    /// Punctuation, or an operator such as `!if`.
    Other,
}

#[derive(Clone, Copy)]
pub(super) struct Token {
    pub kind: TokenKind,
    pub start: usize,
    pub end: usize,
}

impl Token {
    pub fn range(self) -> Range<usize> {
        self.start..self.end
    }

    /// The bytes between the quotes of a string.
    pub fn inside(self, text: &str) -> Option<Range<usize>> {
        let (open, close) = if text[self.range()].starts_with('"') { (1, "\"") } else { (2, "}]") };
        let inside = text.get(self.start + open..self.end)?;
        let length = inside.strip_suffix(close).unwrap_or(inside).len();
        (self.kind == TokenKind::String).then_some(self.start + open..self.start + open + length)
    }
}

pub(super) fn tokens(text: &str) -> Vec<Token> {
    let (mut tokens, mut at) = (Vec::new(), 0);
    // Once a closer is known to be missing, the rest of the text is not searched for it again.
    let mut closes_code = true;
    loop {
        let start = blank_end(text, at).unwrap_or(text.len());
        let kind = match text.as_bytes()[start..] {
            [] => return tokens,
            [b'"', ..] | [b'[', b'{', ..] => TokenKind::String,
            [b'$', ..] => TokenKind::Variable,
            [b'#', ..] if is_directive(text, start) => TokenKind::Directive,
            [first, ..] if is_word_byte(first) => TokenKind::Word,
            _ => TokenKind::Other,
        };
        let is_code = text[start..].starts_with("[{");
        let is_searched = kind != TokenKind::Directive && (closes_code || !is_code);
        let end = is_searched.then(|| token_end(text, start).ok()).flatten();
        closes_code &= end.is_some() || !is_code;
        at = end.unwrap_or_else(|| line_end(text, start));
        tokens.push(Token { kind, start, end: at });
    }
}

fn is_directive(text: &str, at: usize) -> bool {
    let word = &text[at + 1..word_end(text, at + 1)];
    matches!(word, "define" | "ifdef" | "ifndef" | "else" | "endif")
}

/// Where `name` stands in `text`, other than as a part of a longer name.
pub(super) fn whole_words<'t>(text: &'t str, name: &'t str) -> impl Iterator<Item = usize> + 't {
    let bytes = text.as_bytes();
    let joins = move |at: usize| {
        at > 0 && at < bytes.len() && is_word_byte(bytes[at - 1]) && is_word_byte(bytes[at])
    };
    let found = text.match_indices(name).map(|(at, _)| at);
    found.filter(move |&at| !joins(at) && !joins(at + name.len()))
}

/// The name that touches `offset`, with its `$`. It may be empty.
pub(super) fn word_around(text: &str, offset: usize) -> Range<usize> {
    let stem = text[..offset].trim_end_matches(|c: char| c.is_ascii() && is_word_byte(c as u8));
    match stem.strip_suffix('$') {
        Some(before) => before.len()..word_end(text, offset),
        None if stem.len() == offset && text[offset..].starts_with('$') => {
            offset..word_end(text, offset + 1)
        }
        None => stem.len()..word_end(text, offset),
    }
}
