//! Checks `assemblyFormat` strings against their ops, types and attributes.
//!
//! `tree` reads the string; `resolve` turns it into elements, asking `op` or `def` what its names
//! mean; and `readback` decides how a parser makes each choice. In a checked format every value
//! appears at most once, every type is read or follows from others, and all that is printed reads back.

mod brackets;
mod def;
mod directives;
mod draft;
mod op;
mod pieces;
mod readback;
mod resolve;
mod spacing;
mod tree;
mod values;

pub use self::directives::directives_of_any_length;
#[cfg(feature = "lsp")]
pub use self::{def::DIRECTIVES as DEF_DIRECTIVES, op::DIRECTIVES as OP_DIRECTIVES};

use rustc_hash::FxHashSet;

use self::directives::Directives;
use self::pieces::Pieces;
use self::readback::Outlines;
use self::tree::Source;
use crate::diagnostic::Diagnostic;
use crate::model::syntax::{At, DefFormat, OpFormat};
use crate::model::{Def, Hook, Op};
use crate::tablegen::{Records, Value};

/// After this many errors in one format, no more are looked for.
const MAX_ERRORS: usize = 50;

/// What a format belongs to.
#[derive(Clone, Copy)]
struct Owner<'a> {
    name: &'a str,
    is_op: bool,
    source: Source<'a>,
}

impl Owner<'_> {
    /// The error for a format that lacks something, as `complaint` says.
    fn incomplete(self, complaint: &str) -> Diagnostic {
        Diagnostic::error(self.source.whole(), format!("the format of `{}` {complaint}", self.name))
    }

    /// The error for a format that does not read back.
    fn refusal(self, at: At, why: &str) -> Diagnostic {
        self.source.error(at, format!("the format of `{}` does not read back: {why}", self.name))
    }
}

/// What came of checking a format.
#[derive(Debug)]
pub struct Checked<F> {
    /// The format, unless it makes no sense. One that may not read back is here all the same.
    pub format: Option<F>,
    /// Why the format is refused; empty if it is not.
    pub errors: Vec<Diagnostic>,
}

impl<F> Checked<F> {
    fn invalid(errors: Vec<Diagnostic>) -> Self {
        Self { format: None, errors }
    }
}

/// Checks the formats of one dialect: first those of its types and attributes, then its ops'.
#[derive(Debug, Default)]
pub struct Formats<'r> {
    pieces: Pieces<'r>,
    directives: Directives,
    outlines: Outlines,
}

impl<'r> Formats<'r> {
    /// A checker for `dialect`, which knows the directives of `files`. The hooks of those that are
    /// `of_any_length` take a list.
    pub fn new(files: &'r [Records], dialect: &str, of_any_length: FxHashSet<String>) -> Self {
        Self {
            pieces: Pieces::new(files, dialect),
            directives: Directives::new(files, dialect, of_any_length),
            outlines: Outlines::default(),
        }
    }

    /// Checks the `assemblyFormat` of `op`.
    pub fn check_op(&mut self, op: &Op, format: Value<'r>) -> Checked<OpFormat> {
        let nodes = self.pieces.parse(Source::new(format)).map_err(|error| vec![error]);
        let owner = Owner { name: &op.name, is_op: true, source: Source::new(format) };
        nodes.and_then(|nodes| op::check(op, owner, &nodes, self)).unwrap_or_else(Checked::invalid)
    }

    /// Checks the `assemblyFormat` of `def`.
    pub fn check_def(&mut self, def: &Def, format: Value<'r>) -> Checked<DefFormat> {
        let nodes = self.pieces.parse(Source::new(format)).map_err(|error| vec![error]);
        let owner = Owner { name: &def.rust_name, is_op: false, source: Source::new(format) };
        nodes
            .and_then(|nodes| def::check(def, owner, &nodes, self))
            .unwrap_or_else(Checked::invalid)
    }

    /// The methods of `Hooks` that the formats call.
    pub fn into_hooks(self) -> Vec<Hook> {
        self.directives.into_hooks()
    }
}
