//! The files that are open in the editor, and the way between URIs and paths.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{fs, path};

use lsp_types::{Location, TextDocumentContentChangeEvent, TextDocumentItem, Uri};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

use crate::Text;

const ESCAPED: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b'-').remove(b'.').remove(b'_').remove(b'~');

/// A file as the editor has it, which may not be saved.
pub struct Document {
    /// The name that the editor gave it.
    pub uri: Uri,
    /// Its [`identity`]. A buffer that is no file has a path that leads nowhere.
    pub path: PathBuf,
    /// Its text.
    pub text: Text,
    pub(crate) version: i32,
}

/// The open documents.
#[derive(Default)]
pub struct Documents(BTreeMap<PathBuf, Document>);

impl Documents {
    /// All of them, in the order of their paths.
    pub fn iter(&self) -> impl Iterator<Item = &Document> {
        self.0.values()
    }

    /// The one with this [`identity`].
    pub fn get(&self, path: &Path) -> Option<&Document> {
        self.0.get(path)
    }

    /// `range` in the file with this [`identity`], which need not be open.
    pub fn location(&self, path: &Path, range: lsp_types::Range) -> Location {
        Location::new(self.uri(path), range)
    }

    pub(crate) fn uri(&self, path: &Path) -> Uri {
        self.get(path).map_or_else(|| uri_of(path), |document| document.uri.clone())
    }

    pub(crate) fn named(&self, uri: &Uri) -> Option<&Document> {
        self.iter().find(|document| document.uri == *uri).or_else(|| self.get(&path_of(uri)))
    }

    pub(crate) fn open(&mut self, item: TextDocumentItem) -> PathBuf {
        let TextDocumentItem { uri, version, text, .. } = item;
        self.close(&uri);
        let path = path_of(&uri);
        let document = Document { uri, path: path.clone(), text: Text::new(text), version };
        self.0.insert(path.clone(), document);
        path
    }

    pub(crate) fn edit(
        &mut self,
        uri: &Uri,
        version: i32,
        changes: Vec<TextDocumentContentChangeEvent>,
    ) -> Option<PathBuf> {
        let path = self.named(uri)?.path.clone();
        let document = self.0.get_mut(&path)?;
        document.version = version;
        for change in changes {
            document.text = match change.range {
                Some(range) => document.text.edited(range, &change.text),
                None => Text::new(change.text),
            };
        }
        Some(path)
    }

    pub(crate) fn close(&mut self, uri: &Uri) {
        self.0.retain(|_, document| document.uri != *uri);
    }
}

/// One spelling for all paths to a file, which need not exist yet.
pub fn identity(path: &Path) -> PathBuf {
    let in_its_folder = || Some(fs::canonicalize(path.parent()?).ok()?.join(path.file_name()?));
    let found = fs::canonicalize(path).ok().or_else(in_its_folder);
    found.or_else(|| path::absolute(path).ok()).unwrap_or_else(|| path.to_owned())
}

fn path_of(uri: &Uri) -> PathBuf {
    let path = percent_decode_str(uri.path().as_str()).decode_utf8_lossy();
    let is_file = uri.scheme().is_some_and(|scheme| scheme.eq_lowercase("file"));
    let host = uri.authority().map_or("", |authority| authority.as_str());
    let path = match host {
        _ if !is_file || path.is_empty() => {
            format!("/unsaved/{}", utf8_percent_encode(uri.as_str(), NON_ALPHANUMERIC))
        }
        "" | "localhost" if cfg!(windows) => path.trim_start_matches('/').to_owned(),
        "" | "localhost" => path.into_owned(),
        _ => format!("//{host}{path}"),
    };
    identity(path.as_ref())
}

fn uri_of(path: &Path) -> Uri {
    let mut path = path.to_string_lossy().into_owned();
    if cfg!(windows) {
        path = path.replace(r"\\?\UNC\", r"\\").replace(r"\\?\", "").replace('\\', "/");
    }
    let start = if path.starts_with("//") { "file:" } else { "file:///" };
    let path = path.strip_prefix('/').filter(|rest| !rest.starts_with('/')).unwrap_or(&path);
    let uri = format!("{start}{}", utf8_percent_encode(path, ESCAPED));
    uri.parse().expect("all that a URI cannot hold is escaped")
}
