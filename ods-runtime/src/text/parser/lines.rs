//! Turns byte offsets into lines and columns.
//!
//! Offsets are asked for nearly in order, so only the text since the last one is searched.

use std::cell::Cell;

use memchr::{memchr_iter, memrchr};

pub(super) struct Lines(Cell<Cursor>);

#[derive(Clone, Copy)]
struct Cursor {
    /// No line ends between `line_start` and here.
    offset: usize,
    line_start: usize,
    line: u32,
}

impl Lines {
    pub(super) fn new(first_line: u32) -> Self {
        Self(Cell::new(Cursor { offset: 0, line_start: 0, line: first_line }))
    }

    pub(super) fn position(&self, text: &[u8], offset: usize) -> (u32, u32) {
        let mut cursor = self.0.get();
        if offset < cursor.line_start {
            let newlines = memchr_iter(b'\n', &text[offset..cursor.line_start]).count();
            let line_start = memrchr(b'\n', &text[..offset]).map_or(0, |newline| newline + 1);
            cursor = Cursor { offset, line_start, line: cursor.line.wrapping_sub(newlines as u32) };
        } else if offset > cursor.offset {
            for newline in memchr_iter(b'\n', &text[cursor.offset..offset]) {
                cursor.line = cursor.line.wrapping_add(1);
                cursor.line_start = cursor.offset + newline + 1;
            }
            cursor.offset = offset;
        }
        self.0.set(cursor);
        (cursor.line, u32::try_from(offset - cursor.line_start + 1).unwrap_or(u32::MAX))
    }
}
