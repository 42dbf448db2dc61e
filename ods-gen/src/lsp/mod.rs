//! The language server for `.td` files.
//!
//! Diagnostics, and what is said about Rust, come from the generator itself, which reads each build
//! that holds an open file. Names are followed through tokens alone, which a broken file still has.

mod analysis;
mod builds;
mod complete;
mod files;
mod findings;
mod hover;
mod index;
mod resolve;
mod tokens;

use std::collections::BTreeMap;
use std::io;
use std::ops::Range;
use std::path::{Path, PathBuf};

use ods_lsp::types::{CompletionItem, DocumentSymbol, Location};
use ods_lsp::{Changes, Cursor, Document, Documents, Findings, Language};

use self::analysis::Analysis;
use self::builds::Builds;
use self::files::Files;
use self::resolve::Scope;
use crate::{Build, Error};

/// Serves an editor on the standard streams. `defaults` adds to the settings of every build, and
/// `databases` are `tablegen_compile_commands.yml` files that need not exist.
pub(crate) fn serve(defaults: Build, databases: Vec<PathBuf>) -> Result<(), Error> {
    let server = Server {
        builds: Builds::new(defaults, databases),
        files: Files::new(),
        analyses: Vec::new(),
        build_of: BTreeMap::new(),
    };
    ods_lsp::serve("ods-gen", server, &mut io::stdin(), &mut io::stdout()).map_err(Error::unlocated)
}

struct Server {
    builds: Builds,
    files: Files,
    /// One for each build in `build_of`.
    analyses: Vec<Analysis>,
    /// The build in which each open document is read.
    build_of: BTreeMap<PathBuf, Build>,
}

impl Server {
    fn analysis_of(&self, path: &Path) -> Option<&Analysis> {
        self.analyses.iter().find(|analysis| Some(&analysis.build) == self.build_of.get(path))
    }

    fn scope(&self, document: &Document) -> Option<Scope<'_>> {
        Some(Scope::new(self.analysis_of(&document.path)?, document, &self.files))
    }
}

impl Language for Server {
    const TRIGGERS: &'static [char] = &['$', '.', '/'];

    fn check(&mut self, documents: &Documents, changes: &Changes) -> Findings {
        if self.builds.refresh(documents, changes.touch_disk) || changes.touch_disk {
            let build_of = |document: &Document| match self.files.embedded_name(&document.path) {
                Some(name) => builds::around_embedded(name),
                None => self.builds.holding(&document.path, documents),
            };
            self.build_of = documents.iter().map(|it| (it.path.clone(), build_of(it))).collect();
        }
        let mut old = std::mem::take(&mut self.analyses);
        for build in self.build_of.values() {
            if self.analyses.iter().any(|analysis| analysis.build == *build) {
                continue;
            }
            let last = old.extract_if(.., |analysis| analysis.build == *build).next();
            self.analyses.push(match last {
                Some(last) if !last.is_outdated_by(changes) => last,
                last => Analysis::new(build.clone(), documents, &self.files, last),
            });
        }
        let mut all = Findings::new();
        for (path, finding) in self.analyses.iter().flat_map(|analysis| &analysis.findings) {
            let known = all.entry(path.clone()).or_default();
            if !known.contains(finding) {
                known.push(finding.clone());
            }
        }
        all
    }

    fn definition(&mut self, at: Cursor) -> Option<Location> {
        let scope = self.scope(at.document)?;
        let (file, range) = scope.definition(at.offset)?;
        Some(self.files.location(file, range, at.documents))
    }

    fn references(&mut self, at: Cursor) -> Vec<Location> {
        let mut found = Vec::new();
        for analysis in self.analyses.iter().filter(|analysis| analysis.reads(&at.document.path)) {
            let scope = Scope::new(analysis, at.document, &self.files);
            let mentions = scope.references(at.offset).into_iter();
            found.extend(
                mentions.map(|(file, at_bytes)| self.files.location(file, at_bytes, at.documents)),
            );
        }
        found.sort_by_key(|location| (location.uri.clone(), location.range.start));
        found.dedup();
        found
    }

    fn hover(&mut self, at: Cursor) -> Option<(Range<usize>, String)> {
        hover::at(&self.scope(at.document)?, at, &self.files)
    }

    fn complete(&mut self, at: Cursor) -> Vec<CompletionItem> {
        self.scope(at.document).map_or_else(Vec::new, |scope| complete::at(&scope, at))
    }

    fn outline(&mut self, document: &Document) -> Vec<DocumentSymbol> {
        self.files.get(&document.path, &document.text).outline()
    }
}
