//! Lets other printers write parts of a text, on other threads.
//!
//! A part is never copied into the text around it, which only has a hole for it.

use super::Printer;
use super::aliases::Visit;
use super::memo::{Fragment, Hole};

/// Text that a helper printed.
pub(in crate::text) struct Part {
    fragment: Fragment,
    visits: Vec<Visit>,
}

/// By how much the entries of a helper moved when they were adopted.
#[derive(Clone, Copy)]
pub(in crate::text) struct Shift(pub(super) u32);

impl Printer<'_> {
    /// A printer for text that is to stand at this one's indentation.
    pub(in crate::text) fn helper(&self) -> Self {
        let Self { is_file, large_data, indentation, .. } = *self;
        Self { is_file, large_data, indentation, ..Self::new(self.context) }
    }

    /// Hands out all that was printed since the last part.
    pub(in crate::text) fn take_part(&mut self) -> Part {
        // The copy has no spare room, and the buffers serve for the next part.
        let fragment = self.output.clone();
        self.output.text.clear();
        self.output.holes.clear();
        Part { fragment, visits: std::mem::take(&mut self.visits) }
    }

    /// Takes over the entries that the parts of `helper` refer to.
    pub(in crate::text) fn adopt(&mut self, helper: Self) -> Shift {
        self.memo.append(helper.memo)
    }

    /// Writes a part of a helper that was adopted with `shift`.
    pub(in crate::text) fn part(&mut self, mut part: Part, shift: Shift) {
        part.fragment.shift_entries(shift);
        for visit in &mut part.visits {
            visit.entry.shift(shift);
        }
        self.visits.append(&mut part.visits);
        self.leave_hole(Hole::Part(self.parts.len() as u32));
        self.parts.push(part.fragment);
    }
}
