//! What all IR of one compilation shares: the dialects, and the interned names, types and attributes.
//!
//! Registration takes `&mut`, so a context that is shared no longer changes what it knows.

use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use crate::attributes::AttrTable;
use crate::bytecode::Encodings;
use crate::interface::Models;
use crate::interner::Interner;
use crate::memo::Memos;
use crate::types::TypeTable;
use crate::{DialectInfo, OpInfo, Result, bail};

/// Owns the registered dialects and all names, types and attributes. It is `Send + Sync`.
#[derive(Default)]
pub struct Context {
    pub(crate) names: Interner<Box<str>>,
    pub(crate) types: TypeTable,
    pub(crate) attrs: AttrTable,
    pub(crate) models: Models,
    pub(crate) memos: Memos,
    pub(crate) encodings: Encodings,
    dialects: FxHashMap<&'static str, RegisteredDialect>,
    allows_unregistered_dialects: bool,
    is_single_threaded: bool,
}

struct RegisteredDialect {
    info: &'static DialectInfo,
    /// Built on first use, so that an unused dialect costs nothing. `None` marks a shared name.
    ops_by_name: OnceLock<FxHashMap<&'static str, Option<&'static OpInfo>>>,
}

impl RegisteredDialect {
    fn ops_by_name(&self) -> &FxHashMap<&'static str, Option<&'static OpInfo>> {
        self.ops_by_name.get_or_init(|| {
            let mut ops = FxHashMap::default();
            for &op in self.info.ops {
                ops.entry(op.name).and_modify(|shared| *shared = None).or_insert(Some(op));
            }
            ops
        })
    }
}

impl Context {
    /// A context that knows the builtin types and attributes, and no ops.
    pub fn new() -> Self {
        Self::default()
    }

    /// Makes a dialect's names known to the parser, in place of any dialect of the same name.
    pub fn register(&mut self, info: &'static DialectInfo) {
        self.dialects.insert(info.name, RegisteredDialect { info, ops_by_name: OnceLock::new() });
    }

    /// Sets whether ops, types and attributes of unknown dialects are kept or refused.
    pub fn allow_unregistered_dialects(&mut self, allow: bool) {
        self.allows_unregistered_dialects = allow;
    }

    /// Whether ops, types and attributes of unknown dialects are kept.
    pub fn allows_unregistered_dialects(&self) -> bool {
        self.allows_unregistered_dialects
    }

    /// Sets whether verifying, transforming and printing large IR may start threads, as they do by default.
    pub fn allow_threads(&mut self, allow: bool) {
        self.is_single_threaded = !allow;
    }

    pub(crate) fn allows_threads(&self) -> bool {
        !self.is_single_threaded
    }

    /// The registered dialect called `name`.
    pub fn dialect(&self, name: &str) -> Option<&'static DialectInfo> {
        self.dialects.get(name).map(|dialect| dialect.info)
    }

    /// The registered dialect that a name such as `arith.addi` belongs to.
    pub fn dialect_of(&self, qualified_name: &str) -> Option<&'static DialectInfo> {
        self.dialect(dialect_prefix(qualified_name)?)
    }

    /// All registered dialects, sorted by name.
    pub fn dialects(&self) -> Vec<&'static DialectInfo> {
        let mut dialects: Vec<_> = self.dialects.values().map(|dialect| dialect.info).collect();
        dialects.sort_by_key(|dialect| dialect.name);
        dialects
    }

    /// The definition of the op with the full name `name`, if one is registered.
    ///
    /// # Errors
    /// Several definitions share the name.
    pub fn op_named(&self, name: &str) -> Result<Option<&'static OpInfo>> {
        let dialect = dialect_prefix(name).and_then(|prefix| self.dialects.get(prefix));
        match dialect.and_then(|dialect| dialect.ops_by_name().get(name)) {
            Some(None) => bail!("op name '{name}' is ambiguous: several definitions share it"),
            found => Ok(found.copied().flatten()),
        }
    }
}

/// The part of a name before its first dot.
pub(crate) fn dialect_prefix(name: &str) -> Option<&str> {
    // Prefixes are a few bytes long, too short for a vectorized search to pay.
    name.bytes().position(|byte| byte == b'.').map(|dot| &name[..dot])
}
