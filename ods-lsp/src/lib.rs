//! What the language servers for `.td` and `.mlir` files share: the protocol, the open documents,
//! positions and URIs.
//!
//! A [`Language`] speaks of paths and byte offsets, and never sees a message.

mod documents;
mod server;
mod text;
mod transport;

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::path::PathBuf;

pub use documents::{Document, Documents, identity};
pub use lsp_types as types;
use lsp_types::{
    CompletionItem, CompletionItemKind, CompletionTextEdit, Diagnostic, DocumentSymbol, Location,
    SymbolKind, TextEdit,
};
pub use server::serve;
pub use text::Text;

/// What a server knows about one kind of file. Before any question, [`check`](Self::check) has
/// seen the documents as they are.
pub trait Language {
    /// The characters after which an editor asks for completions, besides letters.
    const TRIGGERS: &'static [char];

    /// All that is wrong now, in the open documents and in the files that they need.
    fn check(&mut self, documents: &Documents, changes: &Changes) -> Findings;

    /// Where the name at the cursor is defined.
    fn definition(&mut self, at: Cursor) -> Option<Location>;

    /// Each mention of what the name at the cursor stands for, its definition too.
    fn references(&mut self, at: Cursor) -> Vec<Location>;

    /// The name at the cursor, and what there is to say about it in Markdown.
    fn hover(&mut self, at: Cursor) -> Option<(Range<usize>, String)>;

    /// What could stand at the cursor.
    fn complete(&mut self, at: Cursor) -> Vec<CompletionItem>;

    /// What the document defines.
    fn outline(&mut self, document: &Document) -> Vec<DocumentSymbol>;
}

/// What has happened since the last check.
#[derive(Default)]
pub struct Changes {
    /// The documents that were opened or edited.
    pub edited: BTreeSet<PathBuf>,
    /// Whether a file was opened, closed or written, so that the disk may hold something else.
    pub touch_disk: bool,
}

/// The findings of each file, by its [`identity`].
pub type Findings = BTreeMap<PathBuf, Vec<Finding>>;

/// A diagnostic, and what mends it.
#[derive(Clone, PartialEq)]
pub struct Finding {
    /// What the editor shows.
    pub diagnostic: Diagnostic,
    /// The title of a quick fix, and its change to the same file.
    pub fix: Option<(String, TextEdit)>,
}

/// A place in an open document.
#[derive(Clone, Copy)]
pub struct Cursor<'d> {
    /// All that is open.
    pub documents: &'d Documents,
    /// The one that the cursor is in.
    pub document: &'d Document,
    /// The byte of its text that the cursor stands before.
    pub offset: usize,
}

impl Cursor<'_> {
    /// What makes the completions that replace the text from `start` to the cursor, each from its
    /// label, kind and detail.
    pub fn completer(
        self,
        start: usize,
    ) -> impl Fn(&str, CompletionItemKind, &str) -> CompletionItem + use<> {
        let range = self.document.text.range(start..self.offset);
        move |label, kind, detail| CompletionItem {
            label: label.to_owned(),
            kind: Some(kind),
            detail: (!detail.is_empty()).then(|| detail.to_owned()),
            text_edit: Some(CompletionTextEdit::Edit(TextEdit::new(range, label.to_owned()))),
            ..CompletionItem::default()
        }
    }
}

/// An entry of an outline, for the `name` within `extent` of `text`.
pub fn outline_entry(
    text: &Text,
    name: Range<usize>,
    extent: Range<usize>,
    kind: SymbolKind,
    detail: &str,
) -> DocumentSymbol {
    #[expect(deprecated, reason = "the struct has no constructor")]
    DocumentSymbol {
        name: text[name.clone()].to_owned(),
        detail: (!detail.is_empty()).then(|| detail.to_owned()),
        kind,
        range: text.range(extent.start.min(name.start)..extent.end.max(name.end)),
        selection_range: text.range(name),
        tags: None,
        deprecated: None,
        children: None,
    }
}

/// Any text as a block of Markdown in `language`, cut to what fits in a tooltip.
pub fn code_block(language: &str, code: &str) -> String {
    const MOST_CHARACTERS: usize = 2000;
    let cut = code.char_indices().nth(MOST_CHARACTERS);
    let (code, dots) = cut.map_or((code, ""), |(end, _)| (&code[..end], "..."));
    let longest_run = code.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest_run.max(2) + 1);
    format!("{fence}{language}\n{}{dots}\n{fence}", code.trim_end())
}
