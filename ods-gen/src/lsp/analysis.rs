//! What the generator makes of one build, with the editor's text for the files that are open.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use ods_lsp::{Changes, Documents, Finding};

use super::files::{File, Files};
use super::findings;
use crate::Build;
use crate::diagnostic::Diagnostics;
use crate::embedded::Embedded;
use crate::model::Model;
use crate::source::{FileId, SourceMap};
use crate::tablegen::{Record, Records};

pub(super) struct Analysis {
    pub build: Build,
    pub sources: SourceMap,
    /// Every file that was read.
    pub files: Vec<(FileId, Rc<File>)>,
    pub records: Vec<Records>,
    pub model: Model,
    pub findings: Vec<(PathBuf, Finding)>,
    has_errors: bool,
    /// The last analysis without errors, if this has some. It knows what they hide.
    last_sound: Option<Box<Analysis>>,
}

impl Analysis {
    pub fn new(build: Build, documents: &Documents, files: &Files, last: Option<Self>) -> Self {
        let unsaved = with_unsaved_text(&build, documents);
        let (mut sources, mut diagnostics) =
            (SourceMap::new(&Embedded, &unsaved.sources), Diagnostics::new());
        let (records, model) = unsaved.analyze(&mut sources, &mut diagnostics).unwrap_or_default();
        let file = |id| (id, files.get(&files.path(&sources, id), sources.text(id)));
        let has_errors = diagnostics.has_errors();
        let mut analysis = Self {
            build,
            files: sources.files().map(file).collect(),
            sources,
            records,
            model,
            findings: Vec::new(),
            has_errors,
            last_sound: last.filter(|_| has_errors).and_then(|last| match last.has_errors {
                true => last.last_sound,
                false => Some(Box::new(last)),
            }),
        };
        analysis.findings = findings::of(&analysis, &diagnostics, documents, files);
        analysis
    }

    pub fn is_outdated_by(&self, changes: &Changes) -> bool {
        changes.touch_disk || changes.edited.iter().any(|path| self.reads(path))
    }

    pub fn reads(&self, path: &Path) -> bool {
        self.files.iter().any(|(_, file)| file.path == path)
    }

    pub fn file(&self, id: FileId) -> &File {
        let found = self.files.iter().find(|(known, _)| *known == id);
        &found.expect("a span is in a file that was read").1
    }

    /// This analysis, and then the last sound one.
    pub fn with_last_sound(&self) -> impl Iterator<Item = &Self> {
        [self].into_iter().chain(self.last_sound.as_deref())
    }

    pub fn all_records(&self) -> impl Iterator<Item = Record<'_>> {
        self.records.iter().flat_map(Records::iter)
    }

    pub fn record(&self, name: &str) -> Option<Record<'_>> {
        self.all_records().find(|record| record.name() == name)
    }
}

/// `build`, reading the open documents in place of their files. Its files that are gone since it
/// ran are left out.
pub(super) fn with_unsaved_text(build: &Build, documents: &Documents) -> Build {
    let mut build = build.clone();
    for document in documents.iter() {
        build.source(&document.path, &*document.text);
    }
    let sources = SourceMap::new(&Embedded, &build.sources);
    build.files.retain(|file| sources.exists(file));
    build
}
