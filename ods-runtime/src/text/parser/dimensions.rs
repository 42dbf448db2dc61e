//! Reads the sizes in shaped types, such as `4x?x`.
//!
//! Tokens do not end where sizes do, so reading goes on from offsets inside them.

use smallvec::SmallVec;

use super::Parser;
use crate::text::lexer::skip_trivia;
use crate::{DYNAMIC, Result, TokenKind};

type Sizes = SmallVec<[i64; 8]>;

impl Parser<'_> {
    /// Reads the sizes of a vector, each followed by `x`, and tells which are scalable.
    pub(super) fn vector_sizes(&mut self) -> Result<(Sizes, SmallVec<[bool; 8]>)> {
        let (mut shape, mut scalable) = (Sizes::new(), SmallVec::new());
        while self.at(TokenKind::Integer) || self.at(TokenKind::LSquare) {
            let is_scalable = self.eat(TokenKind::LSquare);
            let (size, mut end) = self.size(false)?;
            if is_scalable {
                self.resume_at(end);
                if !self.at(TokenKind::RSquare) {
                    return Err(self.expected("']' closing scalable dimension"));
                }
                end = self.token.end();
            }
            self.expect_times(end)?;
            shape.push(size);
            scalable.push(is_scalable);
        }
        Ok((shape, scalable))
    }

    /// Reads `*x`, or sizes that are each followed by `x`.
    pub(super) fn optional_rank(&mut self) -> Result<Option<Sizes>> {
        if self.at(TokenKind::Star) {
            self.expect_times(self.token.end()).map(|()| None)
        } else {
            self.sizes_before_type(true).map(Some)
        }
    }

    /// Reads any number of sizes that are each followed by `x`, as in `4x?x` before an element type.
    pub fn dimension_prefix(&mut self, allow_dynamic: bool) -> Result<Vec<i64>> {
        self.sizes_before_type(allow_dynamic).map(Sizes::into_vec)
    }

    fn sizes_before_type(&mut self, allow_dynamic: bool) -> Result<Sizes> {
        let mut sizes = Sizes::new();
        while self.at_size() {
            let (size, end) = self.size(allow_dynamic)?;
            self.expect_times(end)?;
            sizes.push(size);
        }
        Ok(sizes)
    }

    /// Reads any number of sizes with `x` between them, as in `4x?x8`.
    pub fn dimension_list(&mut self) -> Result<Vec<i64>> {
        let mut sizes = Vec::new();
        let mut more = self.at_size();
        while more {
            let (size, end) = self.size(true)?;
            sizes.push(size);
            more = self.eat_times(end);
        }
        Ok(sizes)
    }

    /// Consumes the `x` that starts the next identifier, as in `xf32`.
    pub fn expect_x(&mut self) -> Result {
        self.expect_times(self.consumed)
    }

    fn at_size(&self) -> bool {
        self.at(TokenKind::Integer) || self.at(TokenKind::Question)
    }

    /// The size that comes next and the offset of its end, without consuming it.
    fn size(&self, allow_dynamic: bool) -> Result<(i64, usize)> {
        let size = match self.token.kind {
            TokenKind::Question if allow_dynamic => Some(DYNAMIC),
            TokenKind::Question => return Err(self.error("expected static shape")),
            // `0x4` is no hexadecimal number here, but the sizes 0 and 4.
            _ if self.token.text.starts_with("0x") => return Ok((0, self.offset() + 1)),
            _ => self.token.text.parse().ok(),
        };
        Ok((size.ok_or_else(|| self.error("invalid dimension"))?, self.token.end()))
    }

    /// Goes on at `offset`, after an `x` if one is there. It is not lexed, since it would run on.
    fn eat_times(&mut self, offset: usize) -> bool {
        let next = skip_trivia(self.source.as_bytes(), offset);
        let found = self.source.as_bytes().get(next) == Some(&b'x');
        self.resume_at(if found { next + 1 } else { offset });
        found
    }

    fn expect_times(&mut self, offset: usize) -> Result {
        if self.eat_times(offset) { Ok(()) } else { Err(self.expected("'x' in dimension list")) }
    }
}
