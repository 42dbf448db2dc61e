//! Lets other printers write parts of a text, on other threads.

use std::ops::Range;

use super::{Printer, PrinterMark};

impl Printer<'_> {
    /// A printer for text that is to stand at this one's indentation.
    pub(in crate::text) fn helper(&self) -> Self {
        Self {
            is_file: self.is_file,
            indentation: self.indentation,
            ..Self::new(self.context)
        }
    }

    /// Takes over the entries of a `helper` that is done, so that its text can be appended.
    pub(in crate::text) fn adopt(&mut self, helper: &mut Self) {
        let shift = self.memo.append(std::mem::take(&mut helper.memo));
        helper.output.shift_entries(shift);
        for visit in &mut helper.visits {
            visit.entry.shift(shift);
        }
        self.output.text.reserve(helper.output.text.len());
    }

    /// Writes what an adopted `helper` printed between two marks.
    pub(in crate::text) fn append(&mut self, helper: &Self, part: Range<PrinterMark>) {
        let Range { start, end } = part;
        let length = self.output.text.len();
        let holes = helper.output.holes[start.holes..end.holes].iter();
        self.output
            .holes
            .extend(holes.map(|&(offset, hole)| (length + offset - start.text, hole)));
        self.write(&helper.output.text[start.text..end.text]);
        self.visits
            .extend_from_slice(&helper.visits[start.visits..end.visits]);
    }
}
