//! Reads a file: its sections, its tables, and then its ops.
//!
//! Every count is checked against the bytes that are left, and all that is copied out of shared
//! tables against one allowance, so time and memory grow with the file alone. A method that fails
//! leaves the reader where it failed, which gives the error its offset.

mod entries;
mod ops;
mod tables;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

pub(super) use self::entries::AttrOrLocation;
use self::entries::{Entry, Extent};
use self::tables::Dialect;
use super::appendix::Appendix;
use super::format::{MAGIC, PADDING, PRODUCER, Section, VERSION, since};
use crate::text::Embedded;
use crate::{
    Attr, Bytes, Context, Error, Ir, Location, MAX_EXPANSION, Name, Op, Resource, Result,
    StringAttr, Type, bail, ensure,
};

/// Reads the ops of the file `bytes` into the body of `module`.
pub(super) fn file(ir: &mut Ir, module: Op, name: &str, bytes: &Bytes) -> Result {
    let context = ir.context().clone();
    let place = Location::file(Name::new(&context, name), 0, 0);
    let mut reader = Reader::new(&context, bytes);
    reader.file(ir, module).map_err(|error| {
        let offset = reader.offset();
        Error::new(format!("in the bytecode at offset {offset}: {error}")).at(place)
    })?;
    for dialect in reader.dialects.iter().filter(|dialect| !dialect.version.is_empty()) {
        let upgraded = dialect.encoding.upgrade(ir, module, dialect.name, &dialect.version);
        upgraded.map_err(|error| error.at(place))?;
    }
    Ok(())
}

/// Reads the parts of a type, an attribute or the properties of an op from bytecode.
pub struct Reader<'a> {
    context: &'a Context,
    pub(super) file: &'a Bytes,
    /// What is left of the part of the file that is being read.
    pub(super) rest: &'a [u8],
    version: u64,
    /// Whether this crate wrote the file.
    is_ours: bool,
    /// Each string, and its attribute once that is made.
    strings: Vec<(&'a [u8], Option<Attr>)>,
    names: FxHashMap<Attr, Name>,
    pub(super) dialects: Vec<Dialect<'a>>,
    /// The dialect whose hook is running.
    dialect: usize,
    attrs: Vec<Entry<'a, AttrOrLocation>>,
    types: Vec<Entry<'a, Type>>,
    pub(super) resources: Vec<Resource>,
    pub(super) embedded: Embedded,
    /// How many regions and entries are open.
    depth: u32,
    /// What the entry that is being decoded amounts to so far.
    extent: Extent,
    /// The most that one entry can amount to, and the first value of `allowance`.
    limit: usize,
    /// How much may still be copied out of the tables.
    allowance: usize,
}

impl<'a> Reader<'a> {
    fn new(context: &'a Context, file: &'a Bytes) -> Self {
        let limit = file.len().saturating_mul(16).saturating_add(MAX_EXPANSION);
        Self {
            context,
            file,
            rest: file,
            version: VERSION,
            is_ours: false,
            strings: Vec::new(),
            names: FxHashMap::default(),
            dialects: Vec::new(),
            dialect: 0,
            attrs: Vec::new(),
            types: Vec::new(),
            resources: Vec::new(),
            embedded: Embedded::default(),
            depth: 0,
            extent: Extent::default(),
            limit,
            allowance: limit,
        }
    }

    /// The context in which types and attributes are made.
    pub fn context(&self) -> &'a Context {
        self.context
    }

    /// The version of the format that the file has.
    pub fn version(&self) -> u64 {
        self.version
    }

    /// The version that the file gives the dialect whose hook is running; empty for none.
    pub fn dialect_version(&self) -> &[u64] {
        &self.dialects[self.dialect].version
    }

    pub(super) fn dialect_name(&self) -> &'a str {
        self.dialects[self.dialect].name
    }

    /// Reads a byte that is zero for `false`.
    pub fn bool(&mut self) -> Result<bool> {
        self.byte().map(|byte| byte != 0)
    }

    /// Reads bytes that follow their count.
    pub fn blob(&mut self) -> Result<&'a [u8]> {
        let size = self.varint()?;
        self.take(size)
    }

    /// Reads a reference to the table of strings. The string need not be UTF-8.
    pub fn string(&mut self) -> Result<&'a [u8]> {
        self.string_index().map(|index| self.strings[index].0)
    }

    /// Reads a count, and then so many items. Each takes at least one byte.
    pub fn list<T>(
        &mut self,
        mut item: impl FnMut(&mut Self) -> Result<T>,
    ) -> Result<SmallVec<[T; 4]>> {
        let mut items = SmallVec::new();
        for _ in 0..self.count()? {
            items.push(item(self)?);
        }
        Ok(items)
    }

    #[inline]
    pub(super) fn byte(&mut self) -> Result<u8> {
        self.rest.split_off_first().copied().ok_or_else(cut_short)
    }

    #[inline]
    pub(super) fn take(&mut self, size: u64) -> Result<&'a [u8]> {
        usize::try_from(size)
            .ok()
            .and_then(|size| self.rest.split_off(..size))
            .ok_or_else(cut_short)
    }

    /// Reads the number of items that follow.
    #[inline]
    pub(super) fn count(&mut self) -> Result<usize> {
        let count = self.varint()?;
        ensure!(
            count <= self.rest.len() as u64,
            "{count} items do not fit in the bytes that are left"
        );
        Ok(count as usize)
    }

    /// Reads an index into a table of `len` items, each a `what`.
    #[inline]
    pub(super) fn index(&mut self, len: usize, what: &str) -> Result<usize> {
        checked_index(self.varint()?, len, what)
    }

    fn string_index(&mut self) -> Result<usize> {
        let index = self.index(self.strings.len(), "string")?;
        self.extent.add_bytes(self.strings[index].0.len());
        Ok(index)
    }

    /// Reads a reference to a string, as an attribute.
    pub(super) fn string_attr(&mut self) -> Result<Attr> {
        let index = self.string_index()?;
        let (bytes, attr) = &mut self.strings[index];
        Ok(*attr.get_or_insert_with(|| *StringAttr::from_bytes(self.context, bytes, Type::NONE)))
    }

    /// Reads a reference to a string attribute, as a name.
    pub(super) fn name(&mut self) -> Result<Name> {
        let attr = self.attr()?;
        if let Some(&name) = self.names.get(&attr) {
            return Ok(name);
        }
        let string: StringAttr = self.cast(attr, "a string")?;
        let name = Name::new(self.context, utf8(string.bytes(self.context))?);
        Ok(*self.names.entry(*string).or_insert(name))
    }

    /// Reads a reference to a string of which the caller keeps a copy.
    pub(super) fn copied_text(&mut self) -> Result<&'a str> {
        let index = self.varint()?;
        self.copied_text_at(index)
    }

    fn copied_text_at(&mut self, index: u64) -> Result<&'a str> {
        let (bytes, _) = self.strings[checked_index(index, self.strings.len(), "string")?];
        self.spend(bytes.len())?;
        utf8(bytes)
    }

    /// Counts `amount` items that are copied out of something that the file holds only once.
    pub(super) fn spend(&mut self, amount: usize) -> Result {
        ensure!(amount <= self.allowance, "what the file shares expands to too much");
        self.allowance -= amount;
        Ok(())
    }

    /// Has `read` read all of `bytes`, which are a part of the file.
    #[inline]
    pub(super) fn within<T>(
        &mut self,
        bytes: &'a [u8],
        read: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let outer = std::mem::replace(&mut self.rest, bytes);
        let value = read(self)?;
        self.expect_end()?;
        self.rest = outer;
        Ok(value)
    }

    fn expect_end(&self) -> Result {
        ensure!(self.rest.is_empty(), "{} bytes are left over", self.rest.len());
        Ok(())
    }

    fn offset(&self) -> usize {
        self.rest.as_ptr().addr() - self.file.as_ptr().addr()
    }

    pub(super) fn align(&mut self, alignment: u64) -> Result {
        ensure!(alignment.is_power_of_two(), "the alignment {alignment} is no power of two");
        let padding = self.take((self.offset() as u64).wrapping_neg() % alignment)?;
        ensure!(padding.iter().all(|&byte| byte == PADDING), "expected padding");
        Ok(())
    }

    /// Reads the bytes before a zero, and the zero.
    fn terminated(&mut self) -> Result<&'a [u8]> {
        let end = memchr::memchr(0, self.rest).ok_or_else(cut_short)?;
        Ok(&self.take(end as u64 + 1)?[..end])
    }

    /// Reads a section's id and contents.
    fn section(&mut self) -> Result<(usize, &'a [u8])> {
        let (id, size) = (self.byte()?, self.varint()?);
        if id & Section::IS_ALIGNED != 0 {
            let alignment = self.varint()?;
            self.align(alignment)?;
        }
        let id = checked_index((id & !Section::IS_ALIGNED).into(), Section::COUNT, "section")?;
        Ok((id, self.take(size)?))
    }

    /// Reads a section inside another.
    fn nested_section(&mut self, expected: Section) -> Result<&'a [u8]> {
        let (id, bytes) = self.section()?;
        ensure!(id == expected as usize, "expected a section of {}", expected.name());
        Ok(bytes)
    }

    fn header(&mut self) -> Result {
        ensure!(self.rest.starts_with(&MAGIC), "this is not MLIR's bytecode");
        self.take(MAGIC.len() as u64)?;
        self.version = self.varint()?;
        let producer = self.terminated()?;
        self.is_ours = producer.starts_with(PRODUCER.as_bytes());
        ensure!(
            self.version <= VERSION,
            "'{}' wrote version {}, and the newest that can be read is {VERSION}; write it with --emit-bytecode-version={VERSION}",
            producer.escape_ascii(),
            self.version
        );
        Ok(())
    }

    fn file(&mut self, ir: &mut Ir, module: Op) -> Result {
        self.header()?;
        let mut sections = [None; Section::COUNT];
        while !self.rest.is_empty() {
            let (id, bytes) = self.section()?;
            ensure!(sections[id].replace(bytes).is_none(), "section {id} comes twice");
        }
        let section = |id: Section| match sections[id as usize] {
            Some(bytes) => Ok(bytes),
            None => bail!("the section of {} is missing; is the file cut short?", id.name()),
        };
        self.within(section(Section::Strings)?, Self::string_table)?;
        let kinds = self.within(section(Section::Dialects)?, Self::dialect_table)?;
        let entries = section(Section::Entries)?;
        self.within(section(Section::EntrySizes)?, |reader| reader.entry_tables(entries))?;
        if section(Section::Resources).or(section(Section::ResourceSizes)).is_ok() {
            let (sizes, data) = (section(Section::ResourceSizes)?, section(Section::Resources)?);
            ir.external_resources = self.within(sizes, |reader| reader.resource_sections(data))?;
        }
        let mut properties = SmallVec::new();
        if self.version >= since::PROPERTIES {
            properties = self.within(section(Section::Properties)?, |r| r.list(Self::blob))?;
        }
        self.within(section(Section::Ops)?, |reader| {
            ops::read(reader, ir, module, &kinds, &properties)
        })?;
        if self.is_ours && self.version < since::PROPERTIES {
            Appendix::apply(self.attr_at(self.attrs.len().saturating_sub(1) as u64)?, module, ir)?;
        }
        Ok(())
    }
}

#[cold]
fn cut_short() -> Error {
    Error::new("the data is cut short")
}

#[inline]
fn checked_index(index: u64, len: usize, what: &str) -> Result<usize> {
    ensure!(index < len as u64, "there is no {what} {index}, only {len} of them");
    Ok(index as usize)
}

fn utf8(bytes: &[u8]) -> Result<&str> {
    str::from_utf8(bytes).map_err(|_| Error::new("a name or a text is not UTF-8"))
}
