//! What patterns return, and the table that finds the patterns for an op.

use rustc_hash::FxHashMap;

use crate::{Error, OpInfo};

/// What a pattern returns: `Ok` if it changed the IR.
///
/// `?` works on the runtime's errors, on [`require`], and on `option.ok_or(NoMatch)`.
pub type Rewrite<T = ()> = Result<T, Failure>;

/// Why a pattern did not apply.
#[derive(Debug)]
pub enum Failure {
    /// The op is not one that the pattern handles; other patterns are tried.
    NoMatch,
    /// Something is wrong, and all rewriting stops.
    Error(Error),
}

pub use Failure::NoMatch;

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Error(error)
    }
}

/// Gives [`NoMatch`] unless `condition` holds.
pub fn require(condition: bool) -> Rewrite {
    if condition { Ok(()) } else { Err(NoMatch) }
}

pub(super) struct PatternTable<P: ?Sized> {
    by_op: FxHashMap<&'static OpInfo, Vec<Box<P>>>,
    for_any_op: Vec<Box<P>>,
}

impl<P: ?Sized> Default for PatternTable<P> {
    fn default() -> Self {
        Self { by_op: FxHashMap::default(), for_any_op: Vec::new() }
    }
}

impl<P: ?Sized> PatternTable<P> {
    pub fn add(&mut self, root: Option<&'static OpInfo>, pattern: Box<P>) {
        match root {
            Some(root) => self.by_op.entry(root).or_default().push(pattern),
            None => self.for_any_op.push(pattern),
        }
    }

    /// The patterns for this kind of op, then those for any, each in the order they were added.
    pub fn candidates(&self, root: &'static OpInfo) -> impl Iterator<Item = &P> {
        let specific = self.by_op.get(root).into_iter().flatten();
        specific.chain(&self.for_any_op).map(Box::as_ref)
    }
}
