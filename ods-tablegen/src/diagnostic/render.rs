//! Turns diagnostics into text.
//!
//! The first line of each is `file:line:column: error: message`, which editors can follow. It stays
//! short whatever the input: lines and messages are capped.

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;
use std::path::Path;

use annotate_snippets::{Annotation, AnnotationKind, Group, Level, Renderer, Snippet};

use super::Severity;
use super::located::{Diagnostic, Location, Note, Position};
use crate::source::{SourceMap, Span};

const MAX_MESSAGE_CHARS: usize = 1000;
const MAX_QUOTED_BYTES: usize = 100;

impl fmt::Display for Diagnostic {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (level, word) = match self.severity {
            Severity::Error => (Level::ERROR, "error"),
            Severity::Warning => (Level::WARNING, "warning"),
            Severity::Note => (Level::NOTE, "note"),
        };
        let Some(location) = &self.location else {
            return write!(out, "{word}: {}", self.message);
        };
        let inclusion = location.included_at.as_ref().map(|(path, at)| {
            Level::NOTE.message(format!("this file is included at {}", place(path, *at)))
        });
        let helps = self.helps.iter().map(|help| Level::HELP.message(shortened(help)));
        let primary = Group::with_level(level).element(snippet(location, AnnotationKind::Primary));
        entry(out, location, word, &self.message, primary.elements(inclusion).elements(helps))?;
        for Note { message, location } in &self.notes {
            let quoted =
                Group::with_level(Level::NOTE).element(snippet(location, AnnotationKind::Context));
            writeln!(out)?;
            entry(out, location, "note", message, quoted)?;
        }
        Ok(())
    }
}

fn entry(
    out: &mut fmt::Formatter<'_>,
    at: &Location,
    word: &str,
    message: &str,
    quoted: Group<'_>,
) -> fmt::Result {
    let quoted = Renderer::plain().render(&[quoted]);
    write!(out, "{}: {word}: {}\n{quoted}", place(&at.path, at.start), shortened(message))
}

fn place(path: &Path, Position { line, column }: Position) -> String {
    format!("{}:{line}:{column}", path.display())
}

fn snippet(location: &Location, kind: AnnotationKind) -> Snippet<'_, Annotation<'_>> {
    let Excerpt { line, marked } = &location.excerpt;
    Snippet::source(line).line_start(location.start.line).annotation(kind.span(marked.clone()))
}

/// The first line of a span, cut down to the text around the span's start.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Excerpt {
    line: String,
    marked: Range<usize>,
}

impl Excerpt {
    pub fn new(span: Span, sources: &SourceMap) -> Self {
        let (_, line_start) = sources.line(span);
        let (before, rest) =
            sources.text(span.file())[line_start..].split_at(span.range().start - line_start);
        let rest = rest.split('\n').next().unwrap_or_default();
        let from = (before.len().saturating_sub(MAX_QUOTED_BYTES)..)
            .find(|&at| before.is_char_boundary(at));
        let to = (rest.len().min(MAX_QUOTED_BYTES)..).find(|&at| rest.is_char_boundary(at));
        let (from, to) = (from.unwrap_or_default(), to.unwrap_or_default());

        let cut = |is_cut| if is_cut { "..." } else { "" };
        let mut line = format!("{}{}", cut(from > 0), &before[from..]);
        let marked = line.len()..line.len() + span.range().len().min(to);
        line.extend([&rest[..to], cut(to < rest.len())]);
        Self { line, marked }
    }
}

fn shortened(message: &str) -> Cow<'_, str> {
    match message.char_indices().nth(MAX_MESSAGE_CHARS) {
        Some((end, _)) => format!("{}...", &message[..end]).into(),
        None => message.into(),
    }
}
