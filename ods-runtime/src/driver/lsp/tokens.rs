//! The tokens of a part, each with the region that it stands in. No text is refused.

use std::borrow::Cow;
use std::iter;
use std::ops::{Deref, Range};

use rustc_hash::FxHashMap;

use super::Part;
use crate::TokenKind::{self, *};
use crate::text::MAX_NESTING;
use crate::{Context, Parser};

/// The position of the `{` that opens a region; `None` for the top level.
pub(super) type Scope = Option<usize>;

#[derive(Clone, Copy)]
pub(super) struct Token {
    pub kind: TokenKind,
    /// Its bytes in the document.
    pub start: usize,
    pub end: usize,
    pub scope: Scope,
    /// Whether it is the first of its line or of its region.
    pub is_first: bool,
}

impl Token {
    pub fn range(self) -> Range<usize> {
        self.start..self.end
    }
}

pub(super) struct Tokens {
    tokens: Vec<Token>,
    /// The regions directly in each scope, in order.
    regions: FxHashMap<Scope, Vec<usize>>,
    /// The position of the `}` of each region that has one.
    ends: FxHashMap<usize, usize>,
}

impl Tokens {
    pub fn new(part: &Part) -> Self {
        let context = Context::new();
        let mut parser = Parser::new(&context, part.source.text, "", 1);
        let lexed = iter::from_fn(|| {
            let (is_first, token) = (parser.at_line_start(), parser.advance());
            let (start, end) = (part.start + token.offset, part.start + token.end());
            (token.kind != Eof).then_some(Token {
                kind: token.kind,
                start,
                end,
                scope: None,
                is_first,
            })
        });
        let (regions, ends) = Default::default();
        let mut this = Self { tokens: lexed.collect(), regions, ends };
        // The scope around each open brace.
        let (mut outer, mut scope) = (Vec::new(), None);
        for at in 0..this.len() {
            this.tokens[at].scope = scope;
            this.tokens[at].is_first |= scope.is_some_and(|brace| brace + 1 == at);
            match (this.kind(at), this.kind(at + 1), this.kind(at + 2)) {
                // A dictionary.
                (LBrace, BareId | String, Equal | Comma | RBrace) | (LBrace, RBrace, _) => {
                    outer.push(scope);
                }
                (LBrace, ..) => {
                    this.regions.entry(scope).or_default().push(at);
                    outer.push(scope.replace(at));
                }
                (RBrace, ..) => {
                    let inner = std::mem::replace(&mut scope, outer.pop().flatten());
                    this.ends.extend(inner.filter(|_| inner != scope).map(|brace| (brace, at)));
                }
                _ => {}
            }
        }
        this
    }

    /// The kind of the token at `position`, which may lie past either end.
    pub fn kind(&self, position: usize) -> TokenKind {
        self.get(position).map_or(Eof, |token| token.kind)
    }

    /// How many tokens start before `offset`.
    pub fn before(&self, offset: usize) -> usize {
        self.partition_point(|token| token.start < offset)
    }

    /// The name that a cursor at `offset` is in, or else just after.
    pub fn touching(&self, offset: usize) -> Option<usize> {
        let mut nearest = (0..self.before(offset + 1)).rev().take(2);
        let found = nearest.find(|&at| {
            let is_name = matches!(
                self.kind(at),
                BareId | String | AtId | HashId | PercentId | CaretId | BangId
            );
            is_name && offset <= self[at].end
        })?;
        // The `#1` of `%pair#1` belongs to the value.
        let before = found.wrapping_sub(1);
        let is_number = self.kind(before) == PercentId && self[before].end == self[found].start;
        Some(if is_number && self.kind(found) == HashId { before } else { found })
    }

    /// The first region that opens after `position`, beside it.
    pub fn region_after(&self, position: usize) -> Option<usize> {
        let regions = self.regions.get(&self[position].scope)?;
        regions.get(regions.partition_point(|&brace| brace < position)).copied()
    }

    /// The last token of the region that opens at `brace`.
    pub fn region_end(&self, brace: usize) -> usize {
        self.ends.get(&brace).copied().unwrap_or(self.len() - 1)
    }

    /// `scope` and those around it.
    pub fn outwards(&self, scope: Scope) -> impl Iterator<Item = Scope> {
        let scopes = iter::successors(Some(scope), |scope| Some(self[(*scope)?].scope));
        scopes.take(MAX_NESTING as usize + 1)
    }

    /// The `)` for the `(` at `position`, unless a block's name or a region comes first.
    pub fn closing_paren(&self, position: usize) -> Option<usize> {
        let mut depth = 0;
        let is_inside =
            |&at: &usize| self.kind(at) != CaretId && self[at].scope == self[position].scope;
        (position..self.len()).take_while(is_inside).find(|&at| {
            depth += i32::from(self.kind(at) == LParen) - i32::from(self.kind(at) == RParen);
            depth == 0
        })
    }

    /// The part's text with blanks for the `loc(..)` after each op and argument, so that the parser
    /// gives those their places in the text.
    pub fn without_locations<'t>(&self, part: &Part<'t>) -> Cow<'t, str> {
        let (mut text, mut at) = (Cow::Borrowed(part.source.text), 1);
        while at < self.len() {
            let is_value = matches!(self.kind(at - 1), Equal | Comma | LParen | LSquare | Less);
            if !is_value && &part.document[self[at].range()] == "loc" && self.kind(at + 1) == LParen
            {
                let Some(close) = self.closing_paren(at + 1) else { break };
                for token in &self[at..=close] {
                    let bytes = token.start - part.start..token.end - part.start;
                    text.to_mut().replace_range(bytes.clone(), &" ".repeat(bytes.len()));
                }
                at = close;
            }
            at += 1;
        }
        text
    }
}

impl Deref for Tokens {
    type Target = [Token];

    fn deref(&self) -> &[Token] {
        &self.tokens
    }
}
