//! Text in which byte offsets and the protocol's positions can be turned into each other.

use std::ops::{Deref, Range};

use lsp_types::Position;

/// The text of a file, with `\n` for each kind of line end.
///
/// A position counts UTF-16 code units. One past the end of a line or of the text means that end.
pub struct Text {
    text: String,
    line_starts: Vec<usize>,
}

impl Text {
    /// A byte-order mark becomes a space, which keeps the columns that the editor counts.
    pub fn new(text: impl Into<String>) -> Self {
        let mut text = text.into();
        if text.contains('\r') {
            text = text.replace("\r\n", "\n").replace('\r', "\n");
        }
        if let Some(rest) = text.strip_prefix('\u{feff}') {
            text = format!(" {rest}");
        }
        let later_lines = memchr::memchr_iter(b'\n', text.as_bytes()).map(|at| at + 1);
        Self { line_starts: [0].into_iter().chain(later_lines).collect(), text }
    }

    /// The bytes of the line with this number, counted from 0, without its end.
    pub fn line(&self, number: usize) -> Range<usize> {
        let start = |number: usize| self.line_starts.get(number).copied();
        let end = start(number.saturating_add(1)).map_or(self.len(), |next| next - 1);
        start(number).unwrap_or(self.len())..end
    }

    /// The bytes of the line that holds `offset`.
    pub fn line_around(&self, offset: usize) -> Range<usize> {
        self.line(self.line_number(offset))
    }

    fn line_number(&self, offset: usize) -> usize {
        self.line_starts.partition_point(|&start| start <= offset) - 1
    }

    pub(crate) fn offset(&self, position: Position) -> usize {
        let (line, mut units) = (self.line(position.line as usize), 0);
        let found = self[line.clone()].find(|character: char| {
            units += character.len_utf16();
            units > position.character as usize
        });
        found.map_or(line.end, |at| line.start + at)
    }

    fn position(&self, offset: usize) -> Position {
        let offset = (0..=offset).rfind(|&at| self.is_char_boundary(at)).unwrap_or(0);
        let line = self.line_number(offset);
        let before = &self[self.line_starts[line]..offset];
        let units = if before.is_ascii() { before.len() } else { before.encode_utf16().count() };
        Position::new(line as u32, units as u32)
    }

    /// Where `bytes` stand for the editor.
    pub fn range(&self, bytes: Range<usize>) -> lsp_types::Range {
        lsp_types::Range::new(self.position(bytes.start), self.position(bytes.end))
    }

    /// The text with `new` in place of `range`.
    pub(crate) fn edited(&self, range: lsp_types::Range, new: &str) -> Self {
        let (start, end) = (self.offset(range.start), self.offset(range.end));
        Self::new([&self[..start], new, &self[end.max(start)..]].concat())
    }
}

impl Deref for Text {
    type Target = str;

    fn deref(&self) -> &str {
        &self.text
    }
}
