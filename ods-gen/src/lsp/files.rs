//! The files that the server has looked into, and real copies of the embedded ones.

use std::cell::{OnceCell, RefCell};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::{env, fs, io};

use ods_lsp::types::{DocumentSymbol, Location, SymbolKind};
use ods_lsp::{Documents, Text, identity, outline_entry};
use rustc_hash::FxHashMap;

use super::index::{Index, Kind, Symbol};
use crate::source::{FileId, SourceMap};

/// One text of one file.
pub(super) struct File {
    /// Its identity or, if it is embedded, that of its copy.
    pub path: PathBuf,
    pub text: Text,
    pub is_embedded: bool,
    index: OnceCell<Index>,
    is_copied: OnceCell<bool>,
}

impl File {
    pub fn index(&self) -> &Index {
        self.index.get_or_init(|| Index::new(&self.text))
    }

    pub fn name(&self, symbol: &Symbol) -> &str {
        &self.text[symbol.name.clone()]
    }

    /// The classes, records and global variables, each with what it declares.
    pub fn outline(&self) -> Vec<DocumentSymbol> {
        let symbols = &self.index().symbols;
        let entry = |symbol: &Symbol| {
            let kind = match symbol.kind {
                Kind::Class | Kind::Multiclass | Kind::Type => SymbolKind::CLASS,
                Kind::Def => SymbolKind::STRUCT,
                Kind::Field | Kind::Part => SymbolKind::FIELD,
                Kind::Parameter | Kind::Variable => SymbolKind::VARIABLE,
            };
            let detail = symbol.types.first().map_or("", |ty| &self.text[ty.clone()]);
            outline_entry(&self.text, symbol.name.clone(), symbol.extent.clone(), kind, detail)
        };
        let mut outline: Vec<DocumentSymbol> = Vec::new();
        for symbol in symbols {
            match (symbol.owner, outline.last_mut()) {
                (Some(_), Some(owner)) => {
                    owner.children.get_or_insert_default().push(entry(symbol))
                }
                _ if symbol.scope.is_none() => outline.push(entry(symbol)),
                _ => {}
            }
        }
        outline
    }

    /// Writes an embedded file, unless its copy is there.
    fn copy(&self) -> io::Result<()> {
        if fs::read_to_string(&self.path).is_ok_and(|old| *old == *self.text) {
            return Ok(());
        }
        _ = fs::remove_file(&self.path);
        self.path.parent().map_or(Ok(()), fs::create_dir_all)?;
        fs::write(&self.path, &*self.text)?;
        // An edit there would change nothing that is generated.
        let mut permissions = fs::metadata(&self.path)?.permissions();
        permissions.set_readonly(true);
        fs::set_permissions(&self.path, permissions)
    }
}

pub(super) struct Files {
    /// The folder for the copies of embedded files.
    copies: PathBuf,
    known: RefCell<FxHashMap<PathBuf, Rc<File>>>,
}

impl Files {
    pub fn new() -> Self {
        let cache = dirs::cache_dir().unwrap_or_else(env::temp_dir);
        let copies = cache.join("ods").join(concat!("prelude-", env!("CARGO_PKG_VERSION")));
        _ = fs::create_dir_all(&copies);
        Self { copies: identity(&copies), known: RefCell::default() }
    }

    /// The name of the embedded file whose copy is at `path`.
    pub fn embedded_name<'p>(&self, path: &'p Path) -> Option<&'p Path> {
        path.strip_prefix(&self.copies).ok()
    }

    /// The path by which the editor knows `file`.
    pub fn path(&self, sources: &SourceMap, file: FileId) -> PathBuf {
        match sources.embedded_name(file) {
            Some(name) => name.split('/').fold(self.copies.clone(), |path, part| path.join(part)),
            None => identity(sources.path(file)),
        }
    }

    /// The file at `path`, which now holds `text`.
    pub fn get(&self, path: &Path, text: &str) -> Rc<File> {
        let mut known = self.known.borrow_mut();
        if let Some(file) = known.get(path).filter(|file| *file.text == *text) {
            return Rc::clone(file);
        }
        let file = Rc::new(File {
            path: path.to_owned(),
            text: Text::new(text),
            is_embedded: self.embedded_name(path).is_some(),
            index: OnceCell::new(),
            is_copied: OnceCell::new(),
        });
        known.insert(path.to_owned(), Rc::clone(&file));
        file
    }

    /// `bytes` of `file`, as a place that the editor can open.
    pub fn location(&self, file: &File, bytes: Range<usize>, documents: &Documents) -> Location {
        if file.is_embedded && documents.get(&file.path).is_none() {
            file.is_copied.get_or_init(|| {
                let tell = |cause| eprintln!("cannot write `{}`: {cause}", file.path.display());
                file.copy().map_err(tell).is_ok()
            });
        }
        documents.location(&file.path, file.text.range(bytes))
    }
}
