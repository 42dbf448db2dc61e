//! Diagnostics as they leave the library: with paths, lines and columns in place of spans.

use std::path::PathBuf;

use indexmap::IndexMap;
use rustc_hash::FxHashMap;

use super::Severity;
use super::render::Excerpt;
use crate::source::{SourceMap, Span};

const MAX_DIAGNOSTICS: usize = 50;
const MAX_NOTES: usize = 4;

/// An error or a warning. `Display` gives the text that `ods-gen` prints, with the source line.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diagnostic {
    /// Whether it stops generation.
    pub severity: Severity,
    /// What is wrong.
    pub message: String,
    /// Where, unless it is about no place in a file.
    pub location: Option<Location>,
    /// Other places that bear on it.
    pub notes: Vec<Note>,
    /// The fixes that are suggested.
    pub helps: Vec<String>,
}

/// A second place that a [`Diagnostic`] points at.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Note {
    /// What stands there.
    pub message: String,
    /// The place.
    pub location: Location,
}

/// A span of text in a file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Location {
    /// The file, by the path by which it was reached. The prelude's are in the folder `<prelude>`.
    pub path: PathBuf,
    /// Its first character.
    pub start: Position,
    /// The place just after its last character.
    pub end: Position,
    pub(super) excerpt: Excerpt,
    /// The `include` that first reached the file.
    pub(super) included_at: Option<(PathBuf, Position)>,
}

/// A place between two characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Position {
    /// The line, counted from 1.
    pub line: usize,
    /// The column in characters, counted from 1.
    pub column: usize,
}

impl Location {
    fn new(span: Span, sources: &SourceMap) -> Self {
        let path = |span: Span| sources.path(span.file()).to_owned();
        let position = |span| {
            let (line, column) = sources.line_and_column(span);
            Position { line, column }
        };
        let end = span.range().end;
        Self {
            path: path(span),
            start: position(span),
            end: position(Span::new(span.file(), end..end)),
            excerpt: Excerpt::new(span, sources),
            included_at: sources.included_at(span.file()).map(|at| (path(at), position(at))),
        }
    }
}

impl Diagnostic {
    /// One that has no place in a source file.
    pub(super) fn unlocated(severity: Severity, message: String) -> Self {
        Self { severity, message, location: None, notes: Vec::new(), helps: Vec::new() }
    }

    fn new(found: super::Diagnostic, sources: &SourceMap) -> Self {
        let notes = found.notes.into_iter().take(MAX_NOTES);
        Self {
            severity: found.severity,
            message: found.message,
            location: Some(Location::new(found.span, sources)),
            notes: notes
                .map(|(span, message)| Note { message, location: Location::new(span, sources) })
                .collect(),
            helps: found.helps,
        }
    }
}

/// The first of the [`distinct`] ones among `diagnostics`.
pub(super) fn all<'d>(
    diagnostics: impl Iterator<Item = &'d super::Diagnostic>,
    sources: &SourceMap,
) -> Vec<Diagnostic> {
    let distinct = distinct(diagnostics);
    let omitted = distinct.len().saturating_sub(MAX_DIAGNOSTICS);
    let rest = (omitted > 0)
        .then(|| Diagnostic::unlocated(Severity::Note, format!("... and {omitted} more")));
    let kept = distinct.into_iter().take(MAX_DIAGNOSTICS);
    kept.map(|found| Diagnostic::new(found, sources)).chain(rest).collect()
}

/// `diagnostics` at the user's text, with errors before warnings. A mistake in a class is met again
/// in each record that uses the class, and is kept only for the first.
pub fn distinct<'d>(
    diagnostics: impl Iterator<Item = &'d super::Diagnostic>,
) -> Vec<super::Diagnostic> {
    let (mut distinct, mut first_notes) = (IndexMap::new(), FxHashMap::default());
    for diagnostic in diagnostics.map(at_users_text) {
        // The message may name the record, but the place and the fix are the same for all.
        let mistake = (diagnostic.span, diagnostic.helps.clone());
        let notes = first_notes.entry(mistake).or_insert_with(|| diagnostic.notes.clone());
        if *notes == diagnostic.notes {
            distinct.entry((diagnostic.span, diagnostic.message.clone())).or_insert(diagnostic);
        }
    }
    distinct.sort_by_key(|_, diagnostic| diagnostic.severity != Severity::Error);
    distinct.into_values().collect()
}

/// Moves a diagnostic out of the prelude, to the first of its notes that the user can act on.
fn at_users_text(diagnostic: &super::Diagnostic) -> super::Diagnostic {
    let mut moved = diagnostic.clone();
    let users_note = moved.notes.iter_mut().find(|(span, _)| !span.in_prelude());
    if let Some(note) = users_note.filter(|_| diagnostic.span.in_prelude()) {
        (moved.span, moved.edit) = (note.0, None);
        *note = (diagnostic.span, "it comes from this part of the prelude".into());
    }
    moved
}
