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
pub(crate) mod unwritten;
mod values;

use std::ops::{Deref, DerefMut};

pub use arguments::{Argument, Arguments};
pub(crate) use attributes::property_slot;
pub use file::{SourceText, parse_source};
pub use function::Signature;
pub use generic::Parsed;
use rustc_hash::FxHashMap;
use unwritten::Directive;
pub use values::{OperandRef, OperandRefs};

use self::blocks::BlockName;
use self::locations::DeferredLocations;
use self::scopes::Scopes;
use self::values::ValueTable;
use super::parser::list_readers;
use crate::{Context, Delimiter, Ir, OpName, Parser, Result};

/// Reads ops into an [`Ir`]. It is also a [`Parser`] of tokens, types and attributes.
pub struct OpParser<'a> {
    parser: Parser<'a>,
    ir: &'a mut Ir,
    values: ValueTable<'a>,
    blocks: Scopes<'a, BlockName>,
    /// The dialect of op names that have no prefix.
    default_dialect: &'static str,
    /// The same for the block that the op which is being read is in.
    pub(super) sibling_dialect: &'static str,
    /// What each spelling of an op's name means under each default dialect, which goes by its
    /// address: comparing the empty name of none is very slow on some processors.
    op_names: FxHashMap<(*const str, &'a str), OpName>,
    deferred_locations: DeferredLocations<'a>,
    /// The first token of the op that is being read.
    first_token: &'a str,
    /// Whether the op that is being read has had its `<{..}>`, which wins over its `{..}`.
    has_properties: bool,
    /// The last unwritten directive that was taken to be absent, and where it would have stood.
    skipped: Option<(usize, Directive)>,
}

impl<'a> OpParser<'a> {
    fn new(context: &'a Context, source: SourceText<'a>, ir: &'a mut Ir) -> Self {
        Self {
            values: ValueTable::new(ir, source.text),
            blocks: Scopes::for_text(source.text),
            default_dialect: "builtin",
            sibling_dialect: "builtin",
            op_names: FxHashMap::default(),
            deferred_locations: DeferredLocations::new(ir),
            first_token: "",
            has_properties: false,
            skipped: None,
            parser: Parser::new(context, source.text, source.name, source.first_line),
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

    /// The name that the text gives to the first result of the op that is being read, without its `%`.
    pub fn result_name(&self) -> Option<&'a str> {
        self.first_token.strip_prefix('%')
    }

    list_readers!();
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
