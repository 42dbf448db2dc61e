//! Patterns, what they return, and the sets in which a driver finds those for an op.

use std::borrow::Cow;
use std::fmt;
use std::panic::Location as SourceLine;

use rustc_hash::FxHashMap;

use crate::{Builder, Error, Op, OpInfo, TypedOp};

/// What a pattern returns: `Ok` if it changed the IR.
///
/// `?` works on the runtime's errors, on [`require`], and on `option.ok_or(NoMatch)`.
pub type Rewrite<T = ()> = Result<T, Failure>;

/// Why a pattern did not apply. Whatever it has changed by then is undone.
#[derive(Debug)]
pub enum Failure {
    /// The op is not one that the pattern handles; other patterns are tried.
    NoMatch,
    /// As `NoMatch`, with a reason for `--debug-patterns` and for a conversion's error.
    Declined(Cow<'static, str>),
    /// Something is wrong, and all rewriting stops.
    Error(Error),
}

pub use Failure::NoMatch;

impl Failure {
    /// The op is not one that the pattern handles, for this reason.
    pub fn because(reason: impl Into<Cow<'static, str>>) -> Self {
        Self::Declined(reason.into())
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Error(error)
    }
}

/// Gives [`NoMatch`] unless `condition` holds.
#[inline]
pub fn require(condition: bool) -> Rewrite {
    if condition { Ok(()) } else { Err(NoMatch) }
}

/// What messages call a pattern.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PatternName {
    /// The name that it was given, or that of its function.
    Given(&'static str),
    /// The line that added a closure.
    Closure(&'static SourceLine<'static>),
}

impl PatternName {
    /// What messages call the folding of an op.
    pub const FOLDER: Self = Self::Given("fold");
    /// What messages call the removal of an unused op.
    pub const DEAD_CODE: Self = Self::Given("erase dead op");

    /// Whether this is `name`, with or without the path of a function's module.
    pub fn is(self, name: &str) -> bool {
        let path = self.to_string();
        path.strip_suffix(name).is_some_and(|module| module.is_empty() || module.ends_with("::"))
    }

    /// The name of `function`, or the caller's line if it has none.
    #[track_caller]
    pub(super) fn of<F>(function: &F) -> Self {
        let path = std::any::type_name_of_val(function);
        let is_function = !path.ends_with('}') && !path.contains('(');
        if is_function { Self::Given(path) } else { Self::Closure(SourceLine::caller()) }
    }
}

impl From<&'static str> for PatternName {
    fn from(name: &'static str) -> Self {
        Self::Given(name)
    }
}

impl fmt::Display for PatternName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Given(name) => f.write_str(name),
            Self::Closure(line) => write!(f, "{}:{}", line.file(), line.line()),
        }
    }
}

type Apply<'a> = dyn Fn(Op, &mut Builder<'_>) -> Rewrite + 'a;

/// A function that rewrites one op, with a builder that starts just before the op. It serves the
/// greedy driver and conversions alike.
pub struct Pattern<'a> {
    name: PatternName,
    benefit: i32,
    root: Option<&'static OpInfo>,
    apply: Box<Apply<'a>>,
}

impl<'a> Pattern<'a> {
    /// A pattern for ops of type `T`, with a benefit of 1.
    pub fn new<T: TypedOp>(
        name: impl Into<PatternName>,
        apply: impl Fn(T, &mut Builder<'_>) -> Rewrite + 'a,
    ) -> Self {
        Self::for_any(name, move |op, builder| apply(T::wrap(op), builder)).on(T::INFO)
    }

    /// A pattern that is tried on every op, with a benefit of 1.
    pub fn for_any(
        name: impl Into<PatternName>,
        apply: impl Fn(Op, &mut Builder<'_>) -> Rewrite + 'a,
    ) -> Self {
        Self { name: name.into(), benefit: 1, root: None, apply: Box::new(apply) }
    }

    /// Restricts the pattern to the ops with this definition, as from a table.
    #[must_use]
    pub fn on(mut self, root: &'static OpInfo) -> Self {
        self.root = Some(root);
        self
    }

    /// Sets the benefit. Patterns with a higher one are tried first.
    #[must_use]
    pub fn with_benefit(mut self, benefit: i32) -> Self {
        self.benefit = benefit;
        self
    }

    /// What messages call the pattern.
    pub fn name(&self) -> PatternName {
        self.name
    }

    /// The kind of op that the pattern is for, unless it is for any.
    pub fn root(&self) -> Option<&'static OpInfo> {
        self.root
    }

    /// Runs the pattern on `op`, which must be of its kind. Unlike a driver, this undoes nothing.
    #[inline]
    pub fn apply(&self, op: Op, builder: &mut Builder<'_>) -> Rewrite {
        (self.apply)(op, builder)
    }
}

/// A set of patterns, indexed by their root op.
///
/// Patterns are tried by benefit. Among equals, those for one kind of op come before those for any,
/// and earlier ones before later ones.
#[derive(Default)]
pub struct Patterns<'a> {
    /// In the order in which they were added.
    all: Vec<Pattern<'a>>,
    /// Indices into `all`, by benefit.
    by_root: FxHashMap<&'static OpInfo, Vec<usize>>,
    for_any: Vec<usize>,
}

impl<'a> Patterns<'a> {
    /// No patterns: applying them only folds and removes dead code.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a pattern.
    pub fn push(&mut self, pattern: Pattern<'a>) -> &mut Self {
        let rivals = match pattern.root {
            Some(root) => self.by_root.entry(root).or_default(),
            None => &mut self.for_any,
        };
        let rank = rivals.partition_point(|&rival| self.all[rival].benefit >= pattern.benefit);
        rivals.insert(rank, self.all.len());
        self.all.push(pattern);
        self
    }

    /// Adds a pattern for ops of type `T`, named after its function or its line.
    #[track_caller]
    pub fn add<T: TypedOp>(
        &mut self,
        pattern: impl Fn(T, &mut Builder<'_>) -> Rewrite + 'a,
    ) -> &mut Self {
        self.push(Pattern::new(PatternName::of(&pattern), pattern))
    }

    /// Adds a pattern that is tried on every op, named after its function or its line.
    #[track_caller]
    pub fn add_for_any(
        &mut self,
        pattern: impl Fn(Op, &mut Builder<'_>) -> Rewrite + 'a,
    ) -> &mut Self {
        self.push(Pattern::for_any(PatternName::of(&pattern), pattern))
    }

    /// The patterns, in the order in which they were added.
    pub fn iter(&self) -> impl Iterator<Item = &Pattern<'a>> {
        self.all.iter()
    }

    /// The patterns for this kind of op, in the order in which to try them.
    #[inline]
    pub(super) fn candidates(&self, root: &'static OpInfo) -> impl Iterator<Item = &Pattern<'a>> {
        let mut specific = self.by_root.get(root).map_or(&[][..], Vec::as_slice);
        let mut general = &self.for_any[..];
        std::iter::from_fn(move || {
            let benefit = |list: &[usize]| list.first().map(|&index| self.all[index].benefit);
            let is_general = !general.is_empty() && benefit(general) > benefit(specific);
            let list = if is_general { &mut general } else { &mut specific };
            list.split_off_first().map(|&index| &self.all[index])
        })
    }
}

impl<'a> Extend<Pattern<'a>> for Patterns<'a> {
    fn extend<I: IntoIterator<Item = Pattern<'a>>>(&mut self, patterns: I) {
        patterns.into_iter().for_each(|pattern| _ = self.push(pattern));
    }
}

impl<'a> FromIterator<Pattern<'a>> for Patterns<'a> {
    fn from_iter<I: IntoIterator<Item = Pattern<'a>>>(patterns: I) -> Self {
        let mut set = Self::new();
        set.extend(patterns);
        set
    }
}

impl<'a> IntoIterator for Patterns<'a> {
    type Item = Pattern<'a>;
    type IntoIter = std::vec::IntoIter<Pattern<'a>>;

    fn into_iter(self) -> Self::IntoIter {
        self.all.into_iter()
    }
}
