//! Says what the name at the cursor is: as the generator sees it, and else as it is declared.

use std::ops::Range;

use ods_lsp::{Cursor, code_block};

use super::analysis::Analysis;
use super::builds;
use super::files::Files;
use super::index::Kind;
use super::resolve::{Declared, Place, Scope};
use super::tokens::{TokenKind, word_around};
use crate::emit;
use crate::model::Docs;
use crate::tablegen::Record;

pub(super) fn at(scope: &Scope, cursor: Cursor, files: &Files) -> Option<(Range<usize>, String)> {
    let (file, word) = (&*scope.document, word_around(&scope.document.text, cursor.offset));
    let in_header = |record: &Declared| {
        record.symbol().extent.start <= word.start && word.end <= record.symbol().name.end
    };
    let declared = scope.resolve(file, word.clone());
    let declared = declared.or_else(|| Place::new(file, word.start).record().filter(in_header));
    let is_word = file.index().token_at(word.start)?.kind == TokenKind::Word;
    let name = match declared {
        Some(declared) if declared.symbol().kind != Kind::Def => None,
        Some(declared) => Some(declared.name()),
        None => is_word.then(|| &file.text[word.clone()]),
    };
    let mut records = Vec::new();
    for analysis in scope.analysis.with_last_sound() {
        let is_declared_there = |record: &Record| {
            let (span, here) =
                (record.span(), declared.filter(|_| std::ptr::eq(analysis, scope.analysis)));
            here.is_some_and(|it| {
                it.symbol().name.contains(&span.range().start)
                    && analysis.file(span.file()).path == it.file.path
            })
        };
        let found = name.and_then(|name| {
            analysis.record(name).or_else(|| analysis.all_records().find(is_declared_there))
        });
        records.extend(found.map(|record| (analysis, record)));
    }
    let mut pages = records.iter().map(|&(analysis, record)| generated(analysis, record));
    let page = pages.find(|page| !page.is_empty()).or_else(|| {
        let &(analysis, record) = records.first()?;
        of_other_dialect(analysis, record, cursor, files)
    });
    let blocks = page.unwrap_or_else(|| {
        let docs = records.first().map_or_else(Vec::new, |&(_, record)| documentation(record));
        [declared.map_or_else(Vec::new, declaration), docs].concat()
    });
    (!blocks.is_empty()).then(|| (word, blocks.join("\n\n")))
}

/// What the model has for `record`.
fn generated(analysis: &Analysis, record: Record) -> Vec<String> {
    let is_op = |name: &str| name.split_once('.').map(|(_, own)| own) == record.string("opName");
    let pages = analysis.model.modules.iter();
    pages.flat_map(|module| emit::hover(module, |span| span == record.span(), is_op)).collect()
}

/// The same for an op that the build only mentions, as a rule does with a bundled one.
fn of_other_dialect(
    analysis: &Analysis,
    record: Record,
    cursor: Cursor,
    files: &Files,
) -> Option<Vec<String>> {
    let dialect = record.record("opDialect")?.string("name")?;
    let mut build = match analysis.sources.bundled_dialect(record.span().file()) {
        Some(bundled) => builds::of_bundled(bundled)?,
        None => analysis.build.clone(),
    };
    build.options.dialects = vec![dialect.to_owned()];
    let mut own = Analysis::new(build, cursor.documents, files, None);
    // They are written where that dialect is generated.
    own.model.modules.iter_mut().for_each(|module| module.hooks.clear());
    Some(generated(&own, own.record(record.name())?)).filter(|page| !page.is_empty())
}

fn documentation(record: Record) -> Vec<String> {
    let text = |field| record.string(field).unwrap_or_default().to_owned();
    emit::paragraphs(&Docs { summary: text("summary"), description: text("description") })
}

/// The text that declares a symbol, and the comment above it.
fn declaration(declared: Declared) -> Vec<String> {
    let (text, symbol) = (&declared.file.text, declared.symbol());
    let line = text.line_around(symbol.extent.start);
    let end = match symbol.kind {
        Kind::Field | Kind::Variable | Kind::Type => text.line_around(symbol.name.end).end,
        _ => symbol.header_end.min(text.len()),
    };
    let mut blocks = vec![code_block("tablegen", &text[symbol.extent.start..end])];
    blocks.extend(declared.owner().map(|owner| format!("In `{}`.", owner.name())));
    if text[line.start..symbol.extent.start].trim().is_empty() {
        let above = text[..line.start].lines().rev();
        let comment = above.map_while(|line| line.trim().strip_prefix("//"));
        let comment =
            comment.map(|line| line.trim_start_matches('/')).filter(|it| !it.starts_with("=="));
        let mut lines: Vec<&str> = comment.chain([""]).collect();
        lines.reverse();
        blocks.extend(emit::paragraphs(&Docs { description: lines.join("\n"), ..Docs::default() }));
    }
    blocks
}
