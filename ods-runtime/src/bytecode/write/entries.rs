//! Adds each type and attribute to its table when it is first used.

use super::{BUILTIN, RECENT_POINTS, Writer};
use crate::bytecode::format::distinct_number;
use crate::bytecode::numbers::Varints;
use crate::constraints::Spelled;
use crate::text::Identity;
use crate::{Attr, Location, Name, Printer, Type, TypeOrAttr};

/// The encoded attributes or types, end to end.
#[derive(Default)]
pub(super) struct EntryTable {
    pub data: Vec<u8>,
    /// Each entry's size, with whether it is not text.
    sizes: Vec<u8>,
    /// For each run of entries of one dialect: that, their count, and where they start in `sizes`.
    runs: Vec<(usize, usize, usize)>,
    len: u32,
}

impl EntryTable {
    /// Moves the bytes of `out` from `start` on to a new entry, and gives its index.
    fn add(&mut self, out: &mut Vec<u8>, start: usize, dialect: usize, is_encoded: bool) -> u32 {
        match self.runs.last_mut() {
            Some((last, count, _)) if *last == dialect => *count += 1,
            _ => self.runs.push((dialect, 1, self.sizes.len())),
        }
        self.sizes.flagged(out.len() - start, is_encoded);
        self.data.extend_from_slice(&out[start..]);
        out.truncate(start);
        self.len += 1;
        self.len - 1
    }

    /// The section that tells where the entries of the tables lie.
    pub fn sizes(tables: [&Self; 2]) -> Vec<u8> {
        let mut section = Vec::new();
        tables.iter().for_each(|table| section.varint(table.len.into()));
        for table in tables {
            for (index, &(dialect, count, start)) in table.runs.iter().enumerate() {
                let end = table.runs.get(index + 1).map_or(table.sizes.len(), |next| next.2);
                section.count(dialect);
                section.count(count);
                section.extend_from_slice(&table.sizes[start..end]);
            }
        }
        section
    }
}

impl Writer<'_> {
    /// Writes a reference to `ty`.
    #[inline]
    pub fn ty(&mut self, ty: Type) {
        let index = self.type_index(ty);
        self.varint(index.into());
    }

    /// Writes a reference to `attr`.
    #[inline]
    pub fn attr(&mut self, attr: Attr) {
        let index = self.attr_index(attr);
        self.varint(index.into());
    }

    /// Writes a reference to `attr`, or that there is none.
    pub fn optional_attr(&mut self, attr: Option<Attr>) {
        let index = attr.map_or(0, |attr| self.attr_index(attr));
        self.out.flagged(index as usize, attr.is_some());
    }

    /// Writes a reference to `location`.
    pub fn location(&mut self, location: Location) {
        let Some(point) = location.as_point() else {
            return self.attr(location.to_attr(self.context));
        };
        let slot = point.line.wrapping_add(point.column.wrapping_mul(67)) as usize % RECENT_POINTS;
        if self.recent_points[slot].0 != location {
            let start = self.out.len();
            self.builtin_location(&location.kind(self.context));
            self.recent_points[slot] =
                (location, self.attrs.add(&mut self.out, start, BUILTIN, true));
        }
        let index = self.recent_points[slot].1;
        self.varint(index.into());
    }

    /// Writes a reference to `name`, as a string attribute.
    pub(in crate::bytecode) fn name(&mut self, name: Name) {
        let index = self.name_indices.get(&name).copied().unwrap_or_else(|| {
            let index = self.attr_index(Attr::string(self.context, name.as_str(self.context)));
            *self.name_indices.entry(name).or_insert(index)
        });
        self.varint(index.into());
    }

    #[inline]
    pub(super) fn type_index(&mut self, ty: Type) -> u32 {
        self.type_indices.get(&ty).copied().unwrap_or_else(|| self.new_type(ty))
    }

    #[inline]
    pub(super) fn attr_index(&mut self, attr: Attr) -> u32 {
        self.attr_indices.get(&attr).copied().unwrap_or_else(|| self.new_attr(attr))
    }

    fn new_type(&mut self, ty: Type) -> u32 {
        let (start, dialect) = (self.out.len(), self.dialect_of(ty));
        let is_encoded = self.builtin_type(ty) || self.dialects[dialect].1.write_type(ty, self);
        if !is_encoded {
            self.text(start, ty.into());
        }
        let index = self.types.add(&mut self.out, start, dialect, is_encoded);
        *self.type_indices.entry(ty).or_insert(index)
    }

    fn new_attr(&mut self, attr: Attr) -> u32 {
        let (start, dialect) = (self.out.len(), self.dialect_of(attr));
        let is_encoded = self.builtin_attr(attr) || self.dialects[dialect].1.write_attr(attr, self);
        if !is_encoded {
            self.text(start, attr.into());
        }
        let index = self.attrs.add(&mut self.out, start, dialect, is_encoded);
        *self.attr_indices.entry(attr).or_insert(index)
    }

    fn dialect_of(&mut self, subject: impl Spelled) -> usize {
        subject.spelling(self.context).map_or(BUILTIN, |(dialect, _)| self.dialect_index(dialect))
    }

    /// Puts the text of `subject` in place of what was written from `start` on.
    fn text(&mut self, start: usize, subject: TypeOrAttr) {
        let ctx = self.context;
        let text = Printer::embedded(ctx, subject, |identity, printer| match identity {
            Identity::Distinct(attr) => {
                write!(printer, "{}", distinct_number(self.attr_index(attr) as usize));
            }
            Identity::Resource(resource) => {
                let index = self.resources.index(resource, ctx);
                printer.keyword_or_string(&self.resources.all[index].1);
            }
        });
        self.out.truncate(start);
        self.out.extend(text.bytes().chain([0]));
    }
}
