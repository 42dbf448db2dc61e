//! Turns the generator's diagnostics into an editor's, and its suggestions into quick fixes.

use std::iter;
use std::ops::Range;
use std::path::PathBuf;

use ods_lsp::types::{self, DiagnosticRelatedInformation, DiagnosticSeverity, TextEdit};
use ods_lsp::{Documents, Finding};

use super::analysis::Analysis;
use super::files::{File, Files};
use super::resolve::Place;
use super::tokens::{TokenKind, whole_words};
use crate::diagnostic::{Diagnostic, Diagnostics, Edit, Severity, located};
use crate::source::Span;

/// A loop can make any number of mistakes, and an editor lists them all.
const MOST_FINDINGS: usize = 1000;

pub(super) fn of(
    analysis: &Analysis,
    diagnostics: &Diagnostics,
    documents: &Documents,
    files: &Files,
) -> Vec<(PathBuf, Finding)> {
    let is_open = |span: Span| documents.get(&analysis.file(span.file()).path).is_some();
    let note = |span: Span, message: &str| DiagnosticRelatedInformation {
        location: files.location(analysis.file(span.file()), span.range(), documents),
        message: message.to_owned(),
    };
    let finding = |found: &Diagnostic, severity| {
        let (span, file) = (found.span(), analysis.file(found.span().file()));
        let helps = found.helps().iter().map(|help| format!("\nhelp: {help}"));
        let notes = found.notes().iter().map(|(span, message)| note(*span, message));
        let diagnostic = types::Diagnostic {
            range: file.text.range(span.range()),
            severity: Some(severity),
            source: Some("ods".to_owned()),
            message: found.message().to_owned() + &helps.collect::<String>(),
            related_information: Some(notes.collect()).filter(|notes: &Vec<_>| !notes.is_empty()),
            ..types::Diagnostic::default()
        };
        let fix = found.edit().and_then(|edit| quick_fix(edit, file, span.range()));
        (!file.is_embedded).then(|| (file.path.clone(), Finding { diagnostic, fix }))
    };

    let (mut findings, mut blamed) = (Vec::new(), Vec::new());
    for found in located::distinct(diagnostics.iter()).iter().take(MOST_FINDINGS) {
        let severity = match found.severity() {
            Severity::Error => DiagnosticSeverity::ERROR,
            Severity::Warning => DiagnosticSeverity::WARNING,
            Severity::Note => DiagnosticSeverity::INFORMATION,
        };
        findings.extend(finding(found, severity));
        // An error in a file that is not open also shows at the `include` that leads there.
        let includer = |span: &Span| analysis.sources.included_at(span.file());
        let shown = iter::successors(Some(found.span()), includer).find(|&span| is_open(span));
        if let Some(include) = shown.filter(|at| *at != found.span() && !blamed.contains(at))
            && found.severity() == Severity::Error
        {
            blamed.push(include);
            let error = Diagnostic::error(include, format!("in this file: {}", found.message()));
            findings.extend(finding(&error.note(found.span(), "the error is here"), severity));
        }
    }
    let tolerated = analysis.model.modules.iter().flat_map(|module| &module.tolerated);
    let tolerated = located::distinct(tolerated.filter(|found| is_open(found.span())));
    let tolerated = tolerated.iter().take(MOST_FINDINGS);
    findings.extend(tolerated.filter_map(|found| finding(found, DiagnosticSeverity::WARNING)));
    findings
}

/// What `edit` does to `bytes` of `file`, unless the text there is not what it is for.
fn quick_fix(edit: &Edit, file: &File, bytes: Range<usize>) -> Option<(String, TextEdit)> {
    let (start, text) = (bytes.start, &file.text[bytes.clone()]);
    let (title, replaced, new) = match edit {
        Edit::Rename { from, to } => {
            let at = start + whole_words(text, from).next()?;
            (format!("Change to `{to}`"), at..at + from.len(), to.clone())
        }
        Edit::Wrap(before, after) => {
            let new = format!("{before}{text}{after}");
            (format!("Write `{}`", new.lines().next()?.trim()), bytes, new)
        }
        Edit::Remove(token) => {
            let before = file.index().tokens[..file.index().tokens_before(bytes.end)].iter();
            let found = before.rev().take(2).find(|it| file.text[it.range()] == **token)?;
            (format!("Remove `{token}`"), found.range(), String::new())
        }
        Edit::Let => {
            let name = file.index().tokens[..file.index().tokens_before(start)].last()?;
            let new = format!("let {}", &file.text[name.range()]);
            (format!("Write `{new}`"), name.range(), new)
        }
        Edit::Include(name) => {
            let (at, line) = (place_for_include(file, start), format!("include \"{name}\""));
            (format!("Add `{line}`"), at..at, line + "\n")
        }
        Edit::AddTrait(name) => {
            let (at, before, after) = place_for_trait(file, start)?;
            (format!("Add the trait `{name}`"), at..at, format!("{before}{name}{after}"))
        }
        Edit::AddToFormat { element, before } => {
            let inside = file.index().token_at(bytes.end.checked_sub(1)?)?.inside(&file.text)?;
            let format = &file.text[inside.clone()];
            let (at, new) = match before.and_then(|before| format.find(before)) {
                Some(at) => (at, format!("{element} ")),
                None => (format.trim_end().len(), format!(" {element}")),
            };
            (format!("Add {element} to the format"), inside.start + at..inside.start + at, new)
        }
    };
    Some((title, TextEdit::new(file.text.range(replaced), new)))
}

/// The start of the line after the last `include` before `offset`, or else of the first statement.
fn place_for_include(file: &File, offset: usize) -> usize {
    let tokens = &file.index().tokens;
    let is_include = |at: usize| &file.text[tokens[at - 1].range()] == "include";
    let line = |at: usize| file.text.line_around(tokens[at].start);
    let last = (1..tokens.len()).rfind(|&at| line(at).end < offset && is_include(at));
    let first = || tokens.iter().position(|token| token.kind != TokenKind::Directive);
    last.map(|at| line(at).end + 1).or_else(|| first().map(|at| line(at).start)).unwrap_or(0)
}

/// Where one more trait goes in the record at `offset`, and the text before and after it. That is
/// known if the last argument of its first parent is a list, or a string such as the mnemonic.
fn place_for_trait(file: &File, offset: usize) -> Option<(usize, &'static str, &'static str)> {
    let (index, record) = (file.index(), Place::new(file, offset).record()?.symbol());
    let open = index.tokens_before(record.types.first()?.end);
    let (spelling, mut depth) = (|at: usize| &file.text[index.tokens[at].range()], 0);
    let close = (open..index.tokens_before(record.header_end)).find(|&at| {
        depth += i32::from(spelling(at) == "<") - i32::from(spelling(at) == ">");
        depth == 0
    })?;
    let last = index.tokens[close - 1];
    match spelling(close - 1) {
        "]" if matches!(spelling(close - 2), "[" | ",") => Some((last.start, "", "")),
        "]" => Some((index.tokens[close - 2].end, ", ", "")),
        _ => (last.kind == TokenKind::String).then_some((last.end, ", [", "]")),
    }
}
