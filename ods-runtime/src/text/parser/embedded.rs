//! Reads the text of one type or attribute that stands in bytecode.

use rustc_hash::FxHashMap;

use super::Parser;
use crate::{Context, DistinctAttr, Resource, Result, TokenKind};

/// What the texts in one file share with each other, and with the rest of it.
#[derive(Default)]
pub(crate) struct Embedded {
    pub resources: FxHashMap<String, Resource>,
    pub distinct: FxHashMap<u64, DistinctAttr>,
}

/// What a text stands for, with its share of the limits.
pub(crate) struct ParsedText<T> {
    pub value: T,
    pub depth: u32,
    /// The bytes of its integer elements.
    pub data: usize,
}

impl Embedded {
    /// Runs `read` on all of `text`, which is nested `depth` levels deep. Its distinct attributes
    /// are its own, unless it `shares_distinct`.
    pub fn parse<T>(
        &mut self,
        context: &Context,
        text: &str,
        depth: u32,
        shares_distinct: bool,
        read: fn(&mut Parser<'_>) -> Result<T>,
    ) -> Result<ParsedText<T>> {
        let mut parser = Parser::new(context, text, "<text>", 1);
        let mut exchange = |parser: &mut Parser<'_>| {
            std::mem::swap(&mut parser.resources, &mut self.resources);
            if shares_distinct {
                std::mem::swap(&mut parser.distinct, &mut self.distinct);
            }
        };
        exchange(&mut parser);
        parser.limits.depth = depth;
        let read = parser.measured(read);
        exchange(&mut parser);
        let (value, extent) = read?;
        parser.expect(TokenKind::Eof)?;
        Ok(ParsedText { value, depth: extent.depth, data: parser.limits.data.get() })
    }
}
