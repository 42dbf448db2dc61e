//! The language server for `.mlir` files in a driver's dialects.
//!
//! Each part of a split file stands alone. Its diagnostics are the driver's own, and its names are
//! indexed when the editor first asks about them.

mod complete;
mod findings;
mod hover;
mod names;
mod tokens;

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::PathBuf;

use ods_lsp::types::{CompletionItem, DocumentSymbol, Location};
use ods_lsp::{Changes, Cursor, Document, Documents, Findings, Language, Text};

use self::names::Names;
use super::arguments::Arguments;
use super::source::{self, SPLIT_MARKER};
use super::{Driver, Streams};
use crate::{Context, Error, Ir, Op, Result, SourceText};

/// The file in the locations that the parser makes, which no `loc(..)` can name.
const FILE: &str = "\0document";

pub(super) fn serve(
    driver: &Driver,
    program: &str,
    arguments: &Arguments,
    streams: &mut Streams<'_>,
) -> Result {
    let server = Server { driver, arguments, findings: Findings::new(), names: BTreeMap::new() };
    ods_lsp::serve(program, server, streams.stdin, streams.stdout)
        .map_err(|cause| Error::new(cause.to_string()))
}

struct Server<'d> {
    driver: &'d Driver,
    arguments: &'d Arguments,
    findings: Findings,
    /// The names of each part of the documents that were asked about since their last edit.
    names: BTreeMap<PathBuf, Vec<Names>>,
}

/// The text between two split markers, and how to read it.
struct Part<'t> {
    document: &'t Text,
    source: SourceText<'t>,
    /// Where it starts in the document.
    start: usize,
    driver: &'t Driver,
    arguments: &'t Arguments,
    allows_unregistered: bool,
}

impl Part<'_> {
    /// Reads `text`, which is the part's own or has the same layout, without verifying it.
    fn parse(&self, text: &str) -> (Ir, Result<Op>) {
        let mut context = self.driver.context(self.arguments);
        context.allow_unregistered_dialects(self.allows_unregistered);
        let mut ir = Ir::new(context);
        let root = SourceText { text, ..self.source }.parse(&mut ir, self.arguments.top_level());
        (ir, root)
    }

    /// The byte of the document at `location`, if that is one of the parser's.
    fn offset(&self, location: crate::Location, context: &Context) -> Option<usize> {
        let at = location.position(context)?;
        let line = self.document.line(at.line.max(self.source.first_line) as usize - 1);
        let offset = line.start.max(self.start) + at.column.saturating_sub(1) as usize;
        (at.file.as_str(context) == FILE).then_some(offset.min(line.end))
    }
}

impl<'d> Server<'d> {
    fn parts<'t>(&self, document: &'t Text) -> impl Iterator<Item = Part<'t>> + use<'d, 't>
    where
        'd: 't,
    {
        let Self { driver, arguments, .. } = *self;
        // A lit test says how it is meant to be read.
        let mut head = document
            .lines()
            .map(str::trim)
            .take_while(|line| line.is_empty() || line.starts_with("//"));
        let allows_unregistered = arguments.allow_unregistered_dialects
            || head
                .any(|line| line.contains("RUN:") && line.contains("-allow-unregistered-dialect"));
        let marker = arguments.input_split_marker.as_deref().unwrap_or(SPLIT_MARKER);
        source::split(SourceText::new(FILE, document), marker).into_iter().map(move |whole| {
            let source = SourceText { text: whole.text.trim_start_matches('\u{feff}'), ..whole };
            let line = document.line(whole.first_line as usize - 1);
            let start = line.start + whole.text.len() - source.text.len();
            Part { document, source, start, driver, arguments, allows_unregistered }
        })
    }

    fn names(&mut self, document: &Document) -> &[Names] {
        if !self.names.contains_key(&document.path) {
            let names = self.parts(&document.text).map(|part| Names::new(&part)).collect();
            self.names.insert(document.path.clone(), names);
        }
        &self.names[&document.path]
    }

    fn names_at(&mut self, at: Cursor) -> Option<&Names> {
        self.names(at.document).iter().rfind(|names| names.start <= at.offset)
    }
}

fn location(document: &Document, bytes: Range<usize>) -> Location {
    Location::new(document.uri.clone(), document.text.range(bytes))
}

impl Language for Server<'_> {
    const TRIGGERS: &'static [char] = &['%', '^', '@', '#', '!', '.'];

    fn check(&mut self, documents: &Documents, changes: &Changes) -> Findings {
        let holds =
            |path: &PathBuf| documents.get(path).is_some() && !changes.edited.contains(path);
        self.names.retain(|path, _| holds(path));
        self.findings.retain(|path, _| holds(path));
        for document in changes.edited.iter().filter_map(|path| documents.get(path)) {
            let findings =
                self.parts(&document.text).flat_map(|part| findings::of(&part, document));
            self.findings.insert(document.path.clone(), findings.collect());
        }
        self.findings.clone()
    }

    fn definition(&mut self, at: Cursor) -> Option<Location> {
        let names = self.names_at(at)?;
        let definition = names.definition(names.tokens.touching(at.offset)?)?;
        Some(location(at.document, names.tokens[definition].range()))
    }

    fn references(&mut self, at: Cursor) -> Vec<Location> {
        let Some(names) = self.names_at(at) else { return Vec::new() };
        let definition = names.tokens.touching(at.offset).and_then(|token| names.definition(token));
        let mentions = definition.into_iter().flat_map(|definition| names.mentions(definition));
        mentions.map(|token| location(at.document, names.tokens[token].range())).collect()
    }

    fn hover(&mut self, at: Cursor) -> Option<(Range<usize>, String)> {
        let names = self.names_at(at)?;
        let token = names.tokens.touching(at.offset)?;
        Some((names.tokens[token].range(), hover::of(token, names, &at.document.text)?))
    }

    fn complete(&mut self, at: Cursor) -> Vec<CompletionItem> {
        self.names_at(at).map_or_else(Vec::new, |names| complete::at(at, names))
    }

    fn outline(&mut self, document: &Document) -> Vec<DocumentSymbol> {
        self.names(document).iter().flat_map(|names| names.outline(&document.text)).collect()
    }
}
