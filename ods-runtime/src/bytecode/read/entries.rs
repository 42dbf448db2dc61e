//! Decodes the entries of the tables of attributes and types, each when it is first used.
//!
//! An entry counts as if it were written out wherever it is used, as an alias does in text. So what
//! was read can be walked by recursion, and printed in full.

use super::{Reader, checked_index, utf8};
use crate::{Attr, Error, Location, MAX_NESTING, Parser, Result, Type, bail, ensure};

/// Text does not count all levels that bytecode has, such as the dictionary of an op's attributes
/// or the type of `true`. All that it can say is read.
const MAX_DEPTH: u32 = MAX_NESTING + 8;

/// An entry of the table of attributes. Most are points in files, which are never interned.
#[derive(Clone, Copy)]
pub(in crate::bytecode) enum AttrOrLocation {
    Attr(Attr),
    Location(Location),
}

/// What an entry amounts to with all that it refers to written out.
#[derive(Clone, Copy, Default)]
#[repr(Rust, packed(4))] // Nearly every op has an entry, for its location.
pub(super) struct Extent {
    depth: u32,
    bytes: usize,
}

impl Extent {
    pub fn add_bytes(&mut self, bytes: usize) {
        self.bytes = self.bytes.saturating_add(bytes);
    }
}

#[derive(Clone, Copy)]
pub(super) enum Entry<'a, T> {
    Encoded(Encoded<'a>),
    BeingDecoded,
    Decoded(T, Extent),
}

#[derive(Clone, Copy)]
pub(super) struct Encoded<'a> {
    bytes: &'a [u8],
    dialect: u32,
    is_text: bool,
}

/// What tells the two tables apart.
trait Item: Copy {
    const NOUN: &'static str;

    fn table<'r, 'a>(reader: &'r mut Reader<'a>) -> &'r mut Vec<Entry<'a, Self>>;
    fn parse(parser: &mut Parser<'_>) -> Result<Self>;
    fn decode(reader: &mut Reader<'_>, index: usize) -> Result<Self>;
}

impl Item for Type {
    const NOUN: &'static str = "type";

    fn table<'r, 'a>(reader: &'r mut Reader<'a>) -> &'r mut Vec<Entry<'a, Self>> {
        &mut reader.types
    }

    fn parse(parser: &mut Parser<'_>) -> Result<Self> {
        parser.ty()
    }

    fn decode(reader: &mut Reader<'_>, _: usize) -> Result<Self> {
        match &reader.dialects[reader.dialect] {
            dialect if dialect.name == "builtin" => reader.builtin_type(),
            dialect => dialect.encoding.read_type(reader),
        }
    }
}

impl Item for AttrOrLocation {
    const NOUN: &'static str = "attribute";

    fn table<'r, 'a>(reader: &'r mut Reader<'a>) -> &'r mut Vec<Entry<'a, Self>> {
        &mut reader.attrs
    }

    fn parse(parser: &mut Parser<'_>) -> Result<Self> {
        parser.attr().map(Self::Attr)
    }

    fn decode(reader: &mut Reader<'_>, index: usize) -> Result<Self> {
        match &reader.dialects[reader.dialect] {
            dialect if dialect.name == "builtin" => reader.builtin_attr(index),
            dialect => dialect.encoding.read_attr(reader).map(Self::Attr),
        }
    }
}

impl<'a> Reader<'a> {
    /// Reads a reference to a type.
    #[inline]
    pub fn ty(&mut self) -> Result<Type> {
        let index = self.varint()?;
        self.type_at(index)
    }

    #[inline]
    pub(super) fn type_at(&mut self, index: u64) -> Result<Type> {
        self.entry(index)
    }

    /// Reads a reference to an attribute.
    #[inline]
    pub fn attr(&mut self) -> Result<Attr> {
        let index = self.varint()?;
        self.attr_at(index)
    }

    /// Reads what [`Writer::optional_attr`](crate::bytecode::Writer::optional_attr) writes.
    pub fn optional_attr(&mut self) -> Result<Option<Attr>> {
        let (index, is_present) = self.flagged()?;
        is_present.then(|| self.attr_at(index)).transpose()
    }

    #[inline]
    pub(super) fn attr_at(&mut self, index: u64) -> Result<Attr> {
        Ok(match self.entry(index)? {
            AttrOrLocation::Attr(attr) => attr,
            AttrOrLocation::Location(location) => location.to_attr(self.context),
        })
    }

    /// Reads a reference to a location.
    pub fn location(&mut self) -> Result<Location> {
        let index = self.varint()?;
        match self.entry(index)? {
            AttrOrLocation::Location(location) => Ok(location),
            AttrOrLocation::Attr(attr) => {
                Location::from_attr(attr, self.context).ok_or_else(|| {
                    Error::new(format!("expected a location, found {}", attr.display(self.context)))
                })
            }
        }
    }

    /// Reads the section of sizes, which is at hand, and cuts `data` into entries.
    pub(super) fn entry_tables(&mut self, mut data: &'a [u8]) -> Result {
        let (attrs, types) = (self.count()?, self.count()?);
        self.attrs = self.entry_table(attrs, &mut data)?;
        self.types = self.entry_table(types, &mut data)?;
        Ok(())
    }

    fn entry_table<T>(&mut self, len: usize, data: &mut &'a [u8]) -> Result<Vec<Entry<'a, T>>> {
        let mut table = Vec::with_capacity(len);
        while table.len() < len {
            let (dialect, count) = (self.dialect()? as u32, self.count()?);
            ensure!(count <= len - table.len(), "a table has more than its {len} entries");
            for _ in 0..count {
                let (size, is_encoded) = self.flagged()?;
                let bytes = usize::try_from(size).ok().and_then(|size| data.split_off(..size));
                let Some(bytes) = bytes else {
                    bail!("an attribute or a type is longer than its section");
                };
                table.push(Entry::Encoded(Encoded { bytes, dialect, is_text: !is_encoded }));
            }
        }
        Ok(table)
    }

    #[inline(always)]
    fn entry<T: Item>(&mut self, index: u64) -> Result<T> {
        let table = T::table(self);
        let index = checked_index(index, table.len(), T::NOUN)?;
        let (value, extent) = match table[index] {
            Entry::Decoded(value, extent) => (value, extent),
            Entry::Encoded(encoded) => self.decode(index, encoded)?,
            Entry::BeingDecoded => bail!("{} {index} contains itself", T::NOUN),
        };
        self.extent.add_bytes(extent.bytes);
        self.extent.depth = self.extent.depth.max(extent.depth);
        self.reach(extent.depth).map(|()| value)
    }

    #[inline(never)]
    fn decode<T: Item>(&mut self, index: usize, encoded: Encoded<'a>) -> Result<(T, Extent)> {
        T::table(self)[index] = Entry::BeingDecoded;
        let own = Extent { depth: 0, bytes: encoded.bytes.len() };
        let outer = (self.extent, self.dialect);
        (self.extent, self.dialect) = (own, encoded.dialect as usize);
        self.enter()?;
        let value = self.within(encoded.bytes, |reader| {
            let value = if encoded.is_text { reader.text()? } else { T::decode(reader, index)? };
            ensure!(reader.extent.bytes <= reader.limit, "{} {index} expands to too much", T::NOUN);
            Ok(value)
        })?;
        self.leave();
        let extent = Extent { depth: self.extent.depth + 1, ..self.extent };
        (self.extent, self.dialect) = outer;
        T::table(self)[index] = Entry::Decoded(value, extent);
        Ok((value, extent))
    }

    #[inline(never)]
    fn text<T: Item>(&mut self) -> Result<T> {
        let start = self.rest;
        let text = utf8(self.terminated()?)?;
        let rest = std::mem::replace(&mut self.rest, start);
        let (ctx, depth) = (self.context, self.depth.saturating_sub(MAX_DEPTH - MAX_NESTING));
        let parsed = self.embedded.parse(ctx, text, depth, self.is_ours, T::parse);
        let parsed = parsed.map_err(|error| Error::new(format!("{error}, in `{text}`")))?;
        self.spend(parsed.data)?;
        (self.extent.depth, self.rest) = (parsed.depth.saturating_sub(1), rest);
        Ok(parsed.value)
    }

    /// Goes one level deeper, until [`leave`](Self::leave).
    pub(super) fn enter(&mut self) -> Result {
        self.depth += 1;
        self.reach(0)
    }

    pub(super) fn leave(&mut self) {
        self.depth -= 1;
    }

    #[inline]
    fn reach(&self, levels: u32) -> Result {
        ensure!(self.depth + levels <= MAX_DEPTH, "nesting is limited to {MAX_NESTING} levels");
        Ok(())
    }
}
