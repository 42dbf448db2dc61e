//! Remembers the text of each type and attribute, so that it is worked out once.
//!
//! An entry also records which entries inside it have to do with aliases. A use of something that may
//! get an alias is a hole, since only the whole file decides its name.

use std::borrow::Cow;

use rustc_hash::FxHashMap;

use super::aliases::{Visit, suggested_alias};
use super::parts::Shift;
use super::{Printer, PrinterMark};
use crate::{Attr, Resource, TypeOrAttr};

/// Longer text costs more to keep than to print again.
const LONGEST_REMEMBERED: usize = 1024;

/// Which of its spellings a type or an attribute is printed in.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Form {
    Full,
    /// Without the type of an `i64` or `f64` number, which is the default.
    WithoutDefaultType,
    WithoutType,
    /// Only the body: without `!dialect.name`, or the `loc(..)` around a location.
    Stripped,
}

/// Text with holes in it.
#[derive(Clone, Default)]
pub(super) struct Fragment {
    pub(super) text: String,
    /// Each hole with its offset in the text, in order.
    pub(super) holes: Vec<(usize, Hole)>,
}

#[derive(Clone, Copy)]
pub(super) enum Hole {
    /// The name of the entry's alias if it gets one, and else its text.
    Alias(EntryId),
    /// The number of a distinct attribute.
    Distinct(Attr),
    /// The name of a resource.
    Resource(Resource),
    /// The part with this index, which another printer wrote.
    Part(u32),
}

impl Fragment {
    #[inline]
    fn append(&mut self, other: &Self) {
        if !other.holes.is_empty() {
            let start = self.text.len();
            self.holes.extend(other.holes.iter().map(|&(offset, hole)| (start + offset, hole)));
        }
        self.text.push_str(&other.text);
    }

    /// Follows the entries that the holes name to their place in another memo.
    pub(super) fn shift_entries(&mut self, shift: Shift) {
        for (_, hole) in &mut self.holes {
            if let Hole::Alias(id) = hole {
                id.shift(shift);
            }
        }
    }

    fn since(&self, mark: PrinterMark) -> Self {
        let holes =
            self.holes[mark.holes..].iter().map(|&(offset, hole)| (offset - mark.text, hole));
        Self { text: self.text[mark.text..].to_owned(), holes: holes.collect() }
    }
}

#[derive(Clone, Copy)]
pub(super) struct EntryId(u32);

impl EntryId {
    pub(super) fn shift(&mut self, shift: Shift) {
        self.0 += shift.0;
    }
}

pub(super) struct Entry {
    pub(super) subject: TypeOrAttr,
    pub(super) fragment: Fragment,
    pub(super) alias: Option<Cow<'static, str>>,
    pub(super) children: Box<[EntryId]>,
    /// The number of levels down to the deepest alias, this one included; 0 if there is none.
    pub(super) depth: u32,
}

#[derive(Default)]
pub(super) struct Memo {
    entries: Vec<Entry>,
    known: FxHashMap<(TypeOrAttr, Form), EntryId>,
}

impl Memo {
    /// Adds the entries of `other`, and tells by how much their ids shift.
    pub(super) fn append(&mut self, mut other: Self) -> Shift {
        let shift = Shift(self.entries.len() as u32);
        for entry in &mut other.entries {
            entry.fragment.shift_entries(shift);
            entry.children.iter_mut().for_each(|id| id.shift(shift));
        }
        self.entries.append(&mut other.entries);
        shift
    }
}

impl std::ops::Index<EntryId> for Memo {
    type Output = Entry;

    fn index(&self, id: EntryId) -> &Entry {
        &self.entries[id.0 as usize]
    }
}

impl Printer<'_> {
    /// Prints a type or an attribute, or leaves a hole for its alias.
    #[inline]
    pub(super) fn print(&mut self, subject: TypeOrAttr, form: Form) {
        match self.memo.known.get(&(subject, form)) {
            // Inside a recursive type, a type's text depends on what encloses it.
            Some(&id) if self.enclosing.is_empty() => self.place(id),
            _ => self.print_new(subject, form),
        }
    }

    pub(super) fn leave_hole(&mut self, hole: Hole) {
        self.output.holes.push((self.output.text.len(), hole));
    }

    /// Writes the text of a type or an attribute, even if it has an alias.
    pub(super) fn spell(&mut self, subject: TypeOrAttr, form: Form) {
        match subject {
            TypeOrAttr::Type(ty) => self.spell_type(ty, form),
            TypeOrAttr::Attr(attr) => self.spell_attr(attr, form),
        }
    }

    #[inline]
    fn place(&mut self, id: EntryId) {
        let entry = &self.memo[id];
        if entry.depth > 0 {
            self.visits.push(Visit::new(id));
        }
        if entry.alias.is_some() {
            self.leave_hole(Hole::Alias(id))
        } else {
            self.output.append(&entry.fragment)
        }
    }

    fn print_new(&mut self, subject: TypeOrAttr, form: Form) {
        let mark = self.mark();
        self.spell(subject, form);
        self.remember(subject, form, mark);
    }

    /// Makes an entry of what was printed since `mark`.
    fn remember(&mut self, subject: TypeOrAttr, form: Form, mark: PrinterMark) {
        let alias = self.is_file.then(|| suggested_alias(self.context, subject)).flatten();
        let text = &self.output.text[mark.text..];
        // Text with line breaks depends on the indentation.
        let keeps_text = alias.is_some()
            || self.enclosing.is_empty()
                && text.len() <= LONGEST_REMEMBERED
                && !text.contains('\n');
        let children: Box<[_]> =
            self.visits.drain(mark.visits..).map(|visit| visit.entry).collect();
        if !keeps_text && children.is_empty() {
            return;
        }
        let depth = children
            .iter()
            .map(|&child| self.memo[child].depth + 1)
            .max()
            .unwrap_or(alias.is_some().into());
        let fragment = if keeps_text { self.output.since(mark) } else { Fragment::default() };
        let id = EntryId(self.memo.entries.len() as u32);
        self.memo.entries.push(Entry { subject, fragment, alias, children, depth });
        if !keeps_text {
            return self.visits.push(Visit::new(id));
        }
        if self.enclosing.is_empty() {
            self.memo.known.insert((subject, form), id);
        }
        self.roll_back(mark);
        self.place(id);
    }
}
