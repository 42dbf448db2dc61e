//! Turns diagnostics into text.
//!
//! The first line of each is `file:line:column: error: message`, which editors can follow. A
//! report stays short whatever the input: lines, messages and the number of entries are capped.

use std::borrow::Cow;

use annotate_snippets::{Annotation, AnnotationKind, Group, Level, Renderer, Snippet};
use indexmap::IndexMap;
use rustc_hash::FxHashMap;

use super::{Diagnostic, Severity};
use crate::source::{SourceMap, Span};

const MAX_DIAGNOSTICS: usize = 50;
const MAX_NOTES: usize = 4;
const MAX_MESSAGE_CHARS: usize = 1000;
const MAX_QUOTED_BYTES: usize = 100;

/// Renders errors before warnings. A mistake in a class is met again in each record that uses
/// the class, and is shown only for the first.
pub(super) fn all<'d>(
    diagnostics: impl Iterator<Item = &'d Diagnostic>,
    sources: &SourceMap,
) -> Vec<String> {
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
    let shown = distinct.values().take(MAX_DIAGNOSTICS);
    let mut rendered: Vec<_> = shown.map(|diagnostic| one(diagnostic, sources)).collect();
    if distinct.len() > MAX_DIAGNOSTICS {
        rendered.push(format!("... and {} more", distinct.len() - MAX_DIAGNOSTICS));
    }
    rendered
}

/// Moves a diagnostic out of the prelude, to the first of its notes that the user can act on.
fn at_users_text(diagnostic: &Diagnostic) -> Diagnostic {
    let mut moved = diagnostic.clone();
    let users_note = moved.notes.iter_mut().find(|(span, _)| !span.in_prelude());
    if let Some(note) = users_note.filter(|_| diagnostic.span.in_prelude()) {
        moved.span = note.0;
        *note = (diagnostic.span, "it comes from this part of the prelude".into());
    }
    moved
}

fn one(diagnostic: &Diagnostic, sources: &SourceMap) -> String {
    let (level, word) = match diagnostic.severity {
        Severity::Error => (Level::ERROR, "error"),
        Severity::Warning => (Level::WARNING, "warning"),
        Severity::Note => (Level::NOTE, "note"),
    };
    let span = diagnostic.span;
    let inclusion = sources.included_at(span.file()).map(|include| {
        Level::NOTE.message(format!("this file is included at {}", position(include, sources)))
    });
    let helps = diagnostic.helps.iter().map(|help| Level::HELP.message(shortened(help)));
    let primary = Group::with_level(level).element(excerpt(span, AnnotationKind::Primary, sources));
    let groups = [primary.elements(inclusion).elements(helps)];

    let heading = |span, word, message| {
        format!("{}: {word}: {}", position(span, sources), shortened(message))
    };
    let mut parts =
        vec![heading(span, word, &diagnostic.message), Renderer::plain().render(&groups)];
    for (span, message) in diagnostic.notes.iter().take(MAX_NOTES) {
        let quoted = excerpt(*span, AnnotationKind::Context, sources);
        parts.push(heading(*span, "note", message));
        parts.push(Renderer::plain().render(&[Group::with_level(Level::NOTE).element(quoted)]));
    }
    parts.join("\n")
}

fn position(span: Span, sources: &SourceMap) -> String {
    let (line, column) = sources.line_and_column(span);
    format!("{}:{line}:{column}", sources.path(span.file()).display())
}

/// The first line of `span`, cut down to the text around the span's start.
fn excerpt(span: Span, kind: AnnotationKind, sources: &SourceMap) -> Snippet<'_, Annotation<'_>> {
    let (number, line_start) = sources.line(span);
    let (before, rest) =
        sources.text(span.file())[line_start..].split_at(span.range().start - line_start);
    let rest = rest.split('\n').next().unwrap_or_default();
    let from =
        (before.len().saturating_sub(MAX_QUOTED_BYTES)..).find(|&at| before.is_char_boundary(at));
    let to = (rest.len().min(MAX_QUOTED_BYTES)..).find(|&at| rest.is_char_boundary(at));
    let (from, to) = (from.unwrap_or_default(), to.unwrap_or_default());
    let cut = |is_cut| if is_cut { "..." } else { "" };

    let mut line = format!("{}{}", cut(from > 0), &before[from..]);
    let marked = line.len()..line.len() + span.range().len().min(to);
    line.extend([&rest[..to], cut(to < rest.len())]);
    Snippet::source(line).line_start(number).annotation(kind.span(marked))
}

fn shortened(message: &str) -> Cow<'_, str> {
    match message.char_indices().nth(MAX_MESSAGE_CHARS) {
        Some((end, _)) => format!("{}...", &message[..end]).into(),
        None => message.into(),
    }
}
