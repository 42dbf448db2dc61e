//! Reads ops, and gives their custom parsers the means to read values, regions and attributes.
//!
//! A value or block may be used before it is defined. By the end of its scope each such use has
//! found its definition, or reading has failed.

mod arguments;
mod attributes;
mod blocks;
mod file;
mod function;
mod generic;
mod locations;
mod operation;
mod scopes;
mod values;

use std::ops::{Deref, DerefMut};

pub use arguments::{Argument, Arguments};
pub(crate) use file::MODULE;
pub use file::{SourceText, parse_source};
pub use function::Signature;
pub use generic::Parsed;
use rustc_hash::FxHashMap;
pub use values::{OperandRef, OperandRefs};

use self::blocks::BlockName;
use self::locations::DeferredLocations;
use self::scopes::Scopes;
use self::values::ValueTable;
use crate::{Delimiter, Ir, OpName, Parser, Result, TokenKind};

/// Reads ops into an [`Ir`]. It is also a [`Parser`] of tokens, types and attributes.
pub struct OpParser<'a> {
    parser: Parser<'a>,
    ir: &'a mut Ir,
    values: ValueTable<'a>,
    blocks: Scopes<'a, BlockName>,
    /// The dialect of op names that have no prefix.
    default_dialect: &'static str,
    /// What each spelling of an op's name means under each default dialect.
    op_names: FxHashMap<(&'static str, &'a str), OpName>,
    deferred_locations: DeferredLocations<'a>,
}

impl<'a> OpParser<'a> {
    fn new(parser: Parser<'a>, ir: &'a mut Ir) -> Self {
        Self {
            values: ValueTable::new(ir),
            blocks: Scopes::default(),
            default_dialect: "builtin",
            op_names: FxHashMap::default(),
            deferred_locations: DeferredLocations::new(ir),
            parser,
            ir,
        }
    }

    /// The IR that is being read.
    #[inline]
    pub fn ir(&self) -> &Ir {
        self.ir
    }

    /// The IR that is being read, for syntax that stands for more ops than it shows.
    #[inline]
    pub fn ir_mut(&mut self) -> &mut Ir {
        self.ir
    }

    /// Reads one or more items with commas between them.
    pub fn comma_separated<T>(
        &mut self,
        item: impl FnMut(&mut Self) -> Result<T>,
    ) -> Result<Vec<T>> {
        self.collect_separated(item)
    }

    /// Reads any number of items between brackets.
    pub fn delimited<T>(
        &mut self,
        delimiter: Delimiter,
        item: impl FnMut(&mut Self) -> Result<T>,
    ) -> Result<Vec<T>> {
        self.collect_delimited(delimiter, item)
    }

    /// As [`comma_separated`](Self::comma_separated), into any collection.
    pub fn collect_separated<T, C: Default + Extend<T>>(
        &mut self,
        mut item: impl FnMut(&mut Self) -> Result<T>,
    ) -> Result<C> {
        let mut items = C::default();
        loop {
            items.extend(Some(item(self)?));
            if !self.eat(TokenKind::Comma) {
                return Ok(items);
            }
        }
    }

    /// As [`delimited`](Self::delimited), into any collection.
    pub fn collect_delimited<T, C: Default + Extend<T>>(
        &mut self,
        delimiter: Delimiter,
        item: impl FnMut(&mut Self) -> Result<T>,
    ) -> Result<C> {
        self.enclosed(delimiter, |parser| {
            if parser.at(delimiter.close()) {
                Ok(C::default())
            } else {
                parser.collect_separated(item)
            }
        })
    }

    /// Reads one thing between brackets.
    pub fn enclosed<T>(
        &mut self,
        delimiter: Delimiter,
        read: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        self.expect(delimiter.open())?;
        let value = read(self)?;
        self.expect(delimiter.close())?;
        Ok(value)
    }
}

impl<'a> Deref for OpParser<'a> {
    type Target = Parser<'a>;

    #[inline]
    fn deref(&self) -> &Parser<'a> {
        &self.parser
    }
}

impl<'a> DerefMut for OpParser<'a> {
    #[inline]
    fn deref_mut(&mut self) -> &mut Parser<'a> {
        &mut self.parser
    }
}
