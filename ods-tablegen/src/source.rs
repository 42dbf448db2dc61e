//! The files that a run has read, and places in them.
//!
//! A file is read once however often it is included, so two spans are equal exactly when they
//! name the same text. Text is kept without a byte-order mark and with `\n` line ends.

use std::borrow::Cow;
use std::ops::Range;
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, OnceLock};
use std::{fs, io};

use rustc_hash::FxHashMap;

use crate::Library;

/// The size of the largest file that is read, in bytes.
const MAX_FILE_SIZE: u64 = 256 << 20;

/// A file of a [`SourceMap`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FileId {
    index: u32,
    embedded: bool,
    is_base: bool,
}

/// A range of bytes in one file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span {
    file: FileId,
    start: u32,
    end: u32,
}

impl Span {
    /// The bytes `range` of `file`.
    pub fn new(file: FileId, range: Range<usize>) -> Self {
        Self { file, start: range.start as u32, end: range.end as u32 }
    }

    /// The file that holds the span.
    pub fn file(self) -> FileId {
        self.file
    }

    /// The span's bytes in the text of its file.
    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    /// Whether the span lies in the embedded prelude, and so not in a file of the user's.
    pub fn in_prelude(self) -> bool {
        self.file.embedded
    }

    /// Whether the span lies in one of MLIR's base files, or in the prelude that stands for them.
    pub fn in_base_file(self) -> bool {
        self.file.is_base
    }

    /// From the start of this span to the end of `last`; this span alone unless `last` follows
    /// it in the same file.
    pub fn to(self, last: Span) -> Span {
        if self.file == last.file && self.end <= last.end {
            Span { end: last.end, ..self }
        } else {
            self
        }
    }
}

struct File {
    path: PathBuf,
    text: Arc<Cow<'static, str>>,
    line_starts: OnceLock<Vec<usize>>,
    included_at: Option<Span>,
    embedded_name: Option<&'static str>,
}

/// Every file that has been read.
pub struct SourceMap {
    library: &'static dyn Library,
    files: Vec<File>,
    on_disk: FxHashMap<PathBuf, FileId>,
    /// The texts that stand for files, each with its file once that has been read.
    in_memory: FxHashMap<PathBuf, (String, Option<FileId>)>,
    embedded: FxHashMap<&'static str, FileId>,
    missing: Vec<PathBuf>,
}

impl SourceMap {
    /// A map that has read nothing yet, and takes `texts` for the files at their paths.
    pub fn new(library: &'static dyn Library, texts: &[(PathBuf, String)]) -> Self {
        let in_memory = texts.iter().map(|(path, text)| (normalized(path), (text.clone(), None)));
        Self {
            library,
            files: Vec::new(),
            on_disk: FxHashMap::default(),
            in_memory: in_memory.collect(),
            embedded: FxHashMap::default(),
            missing: Vec::new(),
        }
    }

    pub(crate) fn library(&self) -> &'static dyn Library {
        self.library
    }

    /// Whether there is a file at `path`.
    pub fn exists(&self, path: &Path) -> bool {
        self.memory_key(path).is_some() || path.is_file()
    }

    fn memory_key(&self, path: &Path) -> Option<PathBuf> {
        (!self.in_memory.is_empty())
            .then(|| normalized(path))
            .filter(|key| self.in_memory.contains_key(key))
    }

    /// Reads the file at `path`, unless it has been read already under any name.
    pub fn read(&mut self, path: &Path, included_at: Option<Span>) -> io::Result<FileId> {
        if let Some((key, (text, known))) =
            self.memory_key(path).and_then(|key| self.in_memory.remove_entry(&key))
        {
            let file = known.unwrap_or_else(|| self.push(path, text.into(), None, included_at));
            self.in_memory.insert(key, (String::new(), Some(file)));
            return Ok(file);
        }
        let identity = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        if let Some(&file) = self.on_disk.get(&identity) {
            return Ok(file);
        }
        if fs::metadata(path)?.len() > MAX_FILE_SIZE {
            let limit = format!("the file is larger than {} MiB", MAX_FILE_SIZE >> 20);
            return Err(io::Error::other(limit));
        }
        let file = self.push(path, fs::read_to_string(path)?.into(), None, included_at);
        self.on_disk.insert(identity, file);
        Ok(file)
    }

    /// Adds a file of the prelude, unless it is there already.
    pub fn embed(
        &mut self,
        name: &'static str,
        text: impl Into<Cow<'static, str>>,
        at: Span,
    ) -> FileId {
        if let Some(&file) = self.embedded.get(name) {
            return file;
        }
        let file = self.push(&Path::new("<prelude>").join(name), text.into(), Some(name), Some(at));
        self.embedded.insert(name, file);
        file
    }

    fn push(
        &mut self,
        path: &Path,
        mut text: Cow<'static, str>,
        embedded_name: Option<&'static str>,
        included_at: Option<Span>,
    ) -> FileId {
        if text.starts_with('\u{feff}') || text.contains('\r') {
            text = text
                .trim_start_matches('\u{feff}')
                .replace("\r\n", "\n")
                .replace('\r', "\n")
                .into();
        }
        let index = self.files.len() as u32;
        self.files.push(File {
            path: path.to_owned(),
            text: Arc::new(text),
            line_starts: OnceLock::new(),
            included_at,
            embedded_name,
        });
        let is_base = embedded_name.is_some_and(|name| name.starts_with("ods/"))
            || path.parent().is_some_and(|folder| {
                folder.ends_with("mlir/IR") || folder.ends_with("mlir/Interfaces")
            });
        FileId { index, embedded: embedded_name.is_some(), is_base }
    }

    fn file(&self, file: FileId) -> &File {
        &self.files[file.index as usize]
    }

    /// The path by which `file` was first reached.
    pub fn path(&self, file: FileId) -> &Path {
        &self.file(file).path
    }

    /// The name under which `file` is embedded, if it is.
    pub fn embedded_name(&self, file: FileId) -> Option<&'static str> {
        self.file(file).embedded_name
    }

    /// The bundled dialect whose folder holds `file`.
    pub fn bundled_dialect(&self, file: FileId) -> Option<&'static str> {
        self.library.dialect_of(self.embedded_name(file)?)
    }

    /// The whole text of `file`.
    pub fn text(&self, file: FileId) -> &str {
        &self.file(file).text
    }

    /// The text of `file`, for a reader that adds files as it goes.
    pub(crate) fn shared_text(&self, file: FileId) -> Arc<Cow<'static, str>> {
        Arc::clone(&self.file(file).text)
    }

    /// The `include` that first reached `file`.
    pub fn included_at(&self, file: FileId) -> Option<Span> {
        self.file(file).included_at
    }

    /// The line and the column where `span` starts, both counted from 1.
    pub fn line_and_column(&self, span: Span) -> (usize, usize) {
        let (line, start) = self.line(span);
        (line, self.text(span.file)[start..span.start as usize].chars().count() + 1)
    }

    /// The line where `span` starts, counted from 1, and the offset of that line.
    pub(crate) fn line(&self, span: Span) -> (usize, usize) {
        let file = self.file(span.file);
        let starts = file.line_starts.get_or_init(|| {
            let line_feeds = memchr::memchr_iter(b'\n', file.text.as_bytes());
            [0].into_iter().chain(line_feeds.map(|at| at + 1)).collect()
        });
        let line = starts.partition_point(|&start| start <= span.start as usize);
        (line, starts[line - 1])
    }

    /// Every file that has been read, in no order.
    pub fn files(&self) -> impl Iterator<Item = FileId> {
        let in_memory = self.in_memory.values().filter_map(|&(_, file)| file);
        self.on_disk.values().chain(self.embedded.values()).copied().chain(in_memory)
    }

    /// The paths of the files that no `include` reached first, in the order read.
    pub fn inputs(&self) -> impl Iterator<Item = &Path> {
        let inputs = self.files.iter().filter(|file| file.included_at.is_none());
        inputs.map(|file| file.path.as_path())
    }

    /// Notes that an included file was looked for at `path`, and is not there.
    pub(crate) fn note_missing(&mut self, path: &Path) {
        self.missing.push(path.to_owned());
    }

    /// The paths at which a file would change what an `include` means.
    pub fn missing_paths(&self) -> impl Iterator<Item = &Path> {
        self.missing.iter().map(PathBuf::as_path)
    }

    /// The paths of the files that were read from disk, sorted.
    pub fn paths_on_disk(&self) -> Vec<&Path> {
        let mut paths: Vec<_> = self.on_disk.values().map(|&file| self.path(file)).collect();
        paths.sort();
        paths
    }
}

/// One spelling for all paths to a file that need not exist.
fn normalized(path: &Path) -> PathBuf {
    if let Ok(real) = fs::canonicalize(path) {
        return real;
    }
    let mut plain = PathBuf::new();
    for component in std::path::absolute(path).as_deref().unwrap_or(path).components() {
        match component {
            Component::ParentDir if plain.pop() => {}
            Component::CurDir => {}
            other => plain.push(other),
        }
    }
    plain
}
