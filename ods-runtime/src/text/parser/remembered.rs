//! Reads the same text only once.
//!
//! Types and attribute dictionaries make up most of a file, and few of them differ. So the text of
//! each is remembered with what it stands for.

use rustc_hash::FxHashMap;

use super::Parser;
use super::limits::Extent;
use crate::{Result, TokenKind};

/// How far to look for the end of a text that may have been read before.
const LONGEST_REMEMBERED: usize = 512;

/// What some pieces of text stand for.
pub(super) type Meanings<'a, T> = FxHashMap<&'a str, (T, Extent)>;

impl<'a> Parser<'a> {
    /// The text from the next token to the partner of the bracket at `from`, if one stands there.
    /// This is a guess, which reading confirms.
    #[inline]
    pub(super) fn bracketed_text(&self, from: usize, &[open, close]: &[u8; 2]) -> Option<&'a str> {
        let rest = &self.source.as_bytes()[from..];
        // Inside a recursive type, the same text can be a reference or a mistake.
        if rest.first() != Some(&open) || !self.enclosing.is_empty() {
            return None;
        }
        let mut depth = 0;
        let window = &rest[..rest.len().min(LONGEST_REMEMBERED)];
        let last = memchr::memchr2_iter(open, close, window).find(|&index| {
            depth += if rest[index] == open { 1 } else { -i32::from(rest[index - 1] != b'-') };
            depth == 0
        })?;
        Some(&self.source[self.offset()..=from + last])
    }

    /// The text from the parenthesis that comes next to the end of its line, as a guess of the same kind.
    #[inline]
    pub(super) fn rest_of_line(&self) -> Option<&'a str> {
        if !self.at(TokenKind::LParen) || !self.enclosing.is_empty() {
            return None;
        }
        let rest = &self.source[self.offset()..];
        let window = &rest.as_bytes()[..rest.len().min(LONGEST_REMEMBERED)];
        Some(&rest[..memchr::memchr2(b'\n', b'\r', window)?])
    }

    /// Skips `text` if `table` knows it, and else runs `read`.
    #[inline]
    pub(super) fn remembered<T: Clone>(
        &mut self,
        text: Option<&'a str>,
        table: impl Fn(&mut Self) -> &mut Meanings<'a, T>,
        read: fn(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let Some(text) = text else {
            return read(self);
        };
        let end = self.offset() + text.len();
        if let Some((value, extent)) = table(self).get(text).cloned() {
            self.count(extent)?;
            self.resume_at(end);
            return Ok(value);
        }
        let (value, extent) = self.measured(read)?;
        if self.consumed == end {
            table(self).insert(text, (value.clone(), extent));
        }
        Ok(value)
    }
}
