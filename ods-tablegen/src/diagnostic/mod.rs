//! Errors and warnings, as data.
//!
//! A stage pushes each mistake that it finds and carries on. They leave the library as
//! `located` data, and only `render` turns them into text.

mod edit;
pub mod located;
mod render;

use std::path::Path;
use std::{fmt, io};

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

pub use self::edit::Edit;
use crate::source::{SourceMap, Span};

/// Whether a diagnostic stops generation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Severity {
    /// Nothing is generated.
    Error,
    /// The output is written all the same.
    Warning,
    /// What a `dump` statement prints.
    Note,
}

/// One mistake, with its place and what helps to mend it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[must_use = "a diagnostic is only shown once it is pushed to `Diagnostics`"]
pub struct Diagnostic {
    severity: Severity,
    span: Span,
    message: String,
    notes: Vec<(Span, String)>,
    helps: Vec<String>,
    edit: Option<Box<Edit>>,
}

impl Diagnostic {
    /// A diagnostic at `span`. The message is in lower case and names the thing at fault.
    pub fn new(severity: Severity, span: Span, message: impl Into<String>) -> Self {
        Self {
            severity,
            span,
            message: message.into(),
            notes: Vec::new(),
            helps: Vec::new(),
            edit: None,
        }
    }

    /// An error at `span`.
    pub fn error(span: Span, message: impl Into<String>) -> Self {
        Self::new(Severity::Error, span, message)
    }

    /// A warning at `span`.
    pub fn warning(span: Span, message: impl Into<String>) -> Self {
        Self::new(Severity::Warning, span, message)
    }

    /// Where the mistake is.
    pub fn span(&self) -> Span {
        self.span
    }

    /// What the mistake is.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// The fixes that are suggested.
    pub fn helps(&self) -> &[String] {
        &self.helps
    }

    /// Whether it stops generation.
    pub fn severity(&self) -> Severity {
        self.severity
    }

    /// The other places that bear on it.
    pub fn notes(&self) -> &[(Span, String)] {
        &self.notes
    }

    /// The change that mends it, if one is known.
    pub fn edit(&self) -> Option<&Edit> {
        self.edit.as_deref()
    }

    /// Tells an editor how to mend the mistake.
    pub fn fix(self, edit: Edit) -> Self {
        Self { edit: Some(Box::new(edit)), ..self }
    }

    /// Suggests that the name `to` was meant by `from`.
    pub fn meant(self, from: &str, to: &str) -> Self {
        self.help(format!("did you mean `{to}`?"))
            .fix(Edit::Rename { from: from.into(), to: to.into() })
    }

    /// Points at a second place. If the first lies in the prelude, the earliest note in a file
    /// of the user's is shown in its stead.
    pub fn note(mut self, span: Span, message: impl Into<String>) -> Self {
        self.notes.push((span, message.into()));
        self
    }

    /// Suggests a fix.
    pub fn help(mut self, message: impl Into<String>) -> Self {
        self.helps.push(message.into());
        self
    }

    /// Suggests the candidate that `name` is most likely a misspelling of, if any is close.
    pub fn did_you_mean<S: AsRef<str>>(
        self,
        name: &str,
        candidates: impl IntoIterator<Item = S>,
    ) -> Self {
        match closest(name, candidates) {
            Some(candidate) => self.meant(name, candidate.as_ref()),
            None => self,
        }
    }
}

/// The candidate that `name` is most likely a misspelling of, if any is close.
pub fn closest<S: AsRef<str>>(name: &str, candidates: impl IntoIterator<Item = S>) -> Option<S> {
    const LONGEST_NAME: usize = 200;
    let lower = name.to_lowercase();
    let limit = name.len().div_ceil(3);
    let distances = candidates.into_iter().filter_map(|candidate| {
        let text = candidate.as_ref();
        if text == name || text.len() > LONGEST_NAME || text.len().abs_diff(name.len()) > limit {
            return None;
        }
        let distance = strsim::osa_distance(&lower, &text.to_lowercase());
        (distance <= limit && distance < name.len()).then_some((distance, candidate))
    });
    distances.min_by_key(|(distance, _)| *distance).map(|(_, candidate)| candidate)
}

/// The diagnostics of a run, in the order found, each once.
#[derive(Debug, Default)]
pub struct Diagnostics {
    all: IndexSet<Diagnostic, FxBuildHasher>,
    errors: usize,
}

impl Diagnostics {
    /// An empty list.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a diagnostic.
    pub fn push(&mut self, diagnostic: Diagnostic) {
        self.errors += usize::from(diagnostic.severity == Severity::Error);
        self.all.insert(diagnostic);
    }

    /// Adds all of `other`.
    pub fn append(&mut self, other: Self) {
        self.extend(other.all);
    }

    /// Adds all of `other`, in the order of their places.
    pub fn append_sorted(&mut self, mut other: Self) {
        other.all.sort_by_key(|diagnostic| diagnostic.span);
        self.append(other);
    }

    /// The value of `result`, or `None` once its error has been added.
    pub fn report<T>(&mut self, result: Result<T, Diagnostic>) -> Option<T> {
        result.map_err(|diagnostic| self.push(diagnostic)).ok()
    }

    /// How many errors have been pushed, repeats included.
    pub fn error_count(&self) -> usize {
        self.errors
    }

    /// All that have been pushed.
    pub fn iter(&self) -> impl Iterator<Item = &Diagnostic> {
        self.all.iter()
    }

    /// Whether any error has been pushed.
    pub fn has_errors(&self) -> bool {
        self.errors > 0
    }

    /// The warnings or, if there is an error, everything.
    pub fn finish(&self, sources: &SourceMap) -> Result<Vec<located::Diagnostic>, Error> {
        let diagnostics = located::all(self.all.iter(), sources);
        if self.has_errors() { Err(Error { diagnostics }) } else { Ok(diagnostics) }
    }
}

impl Extend<Diagnostic> for Diagnostics {
    fn extend<I: IntoIterator<Item = Diagnostic>>(&mut self, diagnostics: I) {
        diagnostics.into_iter().for_each(|diagnostic| self.push(diagnostic));
    }
}

/// Why nothing was generated: every mistake found, with its source line.
///
/// `Debug` prints the same text as `Display`, so `main` in a build script can return it.
pub struct Error {
    diagnostics: Vec<located::Diagnostic>,
}

impl Error {
    /// The errors, and then the warnings. After the first 50, a note says how many more there are.
    pub fn diagnostics(&self) -> &[located::Diagnostic] {
        &self.diagnostics
    }

    /// A failure to `verb` the file at `path`.
    #[doc(hidden)]
    pub fn io(verb: &str, path: &Path, cause: io::Error) -> Self {
        Self::unlocated(format!("cannot {verb} `{}`: {cause}", path.display()))
    }

    /// An error that has no place in a source file.
    #[doc(hidden)]
    pub fn unlocated(message: impl fmt::Display) -> Self {
        Self {
            diagnostics: vec![located::Diagnostic::unlocated(Severity::Error, message.to_string())],
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let texts: Vec<_> = self.diagnostics.iter().map(ToString::to_string).collect();
        formatter.write_str(&texts.join("\n\n"))
    }
}

impl fmt::Debug for Error {
    // The runtime prints `Error: ` first; the report's own first line should start a line too.
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "no code was generated\n\n{self}")
    }
}

impl std::error::Error for Error {}
