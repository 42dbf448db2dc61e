//! The preprocessor's output: one text, with a map back to the files that it came from.
//!
//! Everything after the preprocessor speaks of a [`Place`] in that text. A place becomes a
//! [`Span`] only when somebody asks, which keeps values small and evaluation free of look-ups.

use std::ops::Range;

use crate::source::{FileId, Span};

/// A range of bytes in [`Unit::text`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Place {
    pub start: u32,
    pub end: u32,
}

impl Place {
    pub fn new(range: Range<usize>) -> Self {
        Self { start: range.start as u32, end: range.end as u32 }
    }

    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    /// From here to the end of `last`, if that lies ahead.
    pub fn to(self, last: Place) -> Place {
        Place { end: last.end.max(self.end), ..self }
    }
}

/// A run of the text that is an unchanged piece of one file.
struct Segment {
    start: u32,
    file: FileId,
    start_in_file: u32,
}

/// A file with its includes spliced in, and without comments, directives and needless blanks.
#[derive(Default)]
pub(super) struct Unit {
    pub text: String,
    segments: Vec<Segment>,
    /// Where each chunk but the first starts.
    cuts: Vec<usize>,
}

impl Unit {
    /// Appends `text`, which stands at `offset` in `file`.
    pub fn push(&mut self, text: &str, file: FileId, offset: usize) {
        let start = self.text.len() as u32;
        let start_in_file = offset as u32;
        let continues = |last: &Segment| {
            last.file == file && last.start_in_file + (start - last.start) == start_in_file
        };
        if !self.segments.last().is_some_and(continues) {
            self.segments.push(Segment { start, file, start_in_file });
        }
        self.text.push_str(text);
    }

    /// Starts a new chunk before `token`, if the last is long enough and this is a good place.
    pub fn cut_before(&mut self, token: &str) {
        const SHORTEST: usize = 4 << 10;
        const LONG: usize = 64 << 10;
        let length = self.text.len() - self.cuts.last().unwrap_or(&0);
        let is_due = length >= SHORTEST
            && match self.text.as_bytes() {
                [.., b';' | b'}'] if matches!(token, "def" | "class") => true,
                // A cut inside a body only costs time: that statement is then parsed alone.
                [.., last] => *last == b';' && length >= LONG,
                [] => false,
            };
        if is_due {
            self.cuts.push(self.text.len());
        }
    }

    /// Whether some of the text comes from `file`.
    pub fn draws_on(&self, file: FileId) -> bool {
        self.segments.iter().any(|segment| segment.file == file)
    }

    pub fn chunk_count(&self) -> usize {
        self.cuts.len() + 1
    }

    pub fn chunk(&self, index: usize) -> Range<usize> {
        let start = index.checked_sub(1).map_or(0, |before| self.cuts[before]);
        start..self.cuts.get(index).copied().unwrap_or(self.text.len())
    }

    /// Where `place` stands in the sources.
    pub fn span(&self, place: Place) -> Span {
        // An empty place sticks to the token before it, which is where something is missing.
        let last = self.point(place.end, place.end.saturating_sub(1));
        if place.start == place.end { last } else { self.point(place.start, place.start).to(last) }
    }

    /// The character of the string at `inside` that holds the byte `offset` of its value; the
    /// empty place at its end if there is none.
    pub fn character(&self, inside: Place, offset: usize, has_escapes: bool) -> Place {
        let text = &self.text[inside.range()];
        // An escape is two bytes that stand for one.
        let mut backslashes = text.match_indices('\\').map(|(at, _)| at);
        let (mut at, mut escaped_until) = (offset, 0);
        while has_escapes && let Some(escape) = backslashes.find(|&next| next >= escaped_until) {
            if escape >= at {
                break;
            }
            (at, escaped_until) = (at + 1, escape + 2);
        }
        let start = (0..=at.min(text.len())).rfind(|&at| text.is_char_boundary(at)).unwrap_or(0);
        let count = if has_escapes && text[start..].starts_with('\\') { 2 } else { 1 };
        let length: usize = text[start..].chars().take(count).map(char::len_utf8).sum();
        let start = inside.start as usize + start;
        Place::new(start..start + length)
    }

    /// The empty span at `offset`, counted in the segment that holds the byte `anchor`.
    fn point(&self, offset: u32, anchor: u32) -> Span {
        let following = self.segments.partition_point(|segment| segment.start <= anchor);
        let segment = &self.segments[following - 1];
        let at = (segment.start_in_file + offset - segment.start) as usize;
        Span::new(segment.file, at..at)
    }
}
