//! Writes a file in one walk over the ops, which fills the tables as it goes.
//!
//! Strings, types and attributes are numbered in the order in which they are finished, so the
//! output depends on the IR alone.

mod entries;
mod ops;
mod pieces;

use std::hash::BuildHasher;
use std::ops::Range;

use hashbrown::HashTable;
use rustc_hash::{FxBuildHasher, FxHashMap};

use self::entries::EntryTable;
pub use self::pieces::Bytecode;
pub(super) use self::pieces::Pieces;
use super::DialectEncoding;
use super::format::{MAGIC, PRODUCER, Section, VERSION, since};
use super::numbers::Varints;
use super::resources::UsedResources;
use crate::{Attr, Context, Ir, Location, Name, Op, Result, Type, ensure};

pub(super) fn file(ir: &Ir, root: Op, version: u64) -> Result<Bytecode> {
    ensure!(version <= VERSION, "bytecode has the versions 0 to {VERSION}, not {version}");
    let mut writer = Writer::new(ir, version);
    let ops::Written { names, properties, appendix } = ops::write(&mut writer, ir, root)?;
    if let Some(appendix) = appendix.into_attr(ir) {
        writer.attr_index(appendix);
    }
    let ops = std::mem::take(&mut writer.out);
    let resources = writer.resource_sections(&ir.external_resources)?;

    let mut file = Pieces::default();
    file.tail.extend(MAGIC);
    file.tail.varint(version);
    file.tail.extend([PRODUCER, env!("CARGO_PKG_VERSION"), "\0"].concat().bytes());
    file.section(Section::Dialects, [writer.dialect_table(&names)]);
    file.section(Section::EntrySizes, [EntryTable::sizes([&writer.attrs, &writer.types])]);
    file.section(Section::Entries, [writer.attrs.data, writer.types.data]);
    file.section(Section::Ops, [ops]);
    resources.append_to(&mut file);
    file.section(Section::Strings, writer.strings.into_strings());
    if version >= since::PROPERTIES {
        file.section(Section::Properties, [properties.into_blobs()]);
    }
    Ok(file.finish())
}

/// Writes the parts of a type, an attribute or the properties of an op as bytecode.
pub struct Writer<'a> {
    context: &'a Context,
    version: u64,
    /// The ops so far, and on top of them each entry that is not finished.
    pub(super) out: Vec<u8>,
    pub(super) strings: Pool,
    dialects: Vec<(&'a str, &'static dyn DialectEncoding)>,
    dialect_indices: FxHashMap<&'a str, usize>,
    attrs: EntryTable,
    types: EntryTable,
    attr_indices: FxHashMap<Attr, u32>,
    type_indices: FxHashMap<Type, u32>,
    name_indices: FxHashMap<Name, u32>,
    /// Some points in files, by line and column. Few come twice, so a table of all would not pay.
    recent_points: Box<[(Location, u32)]>,
    pub(super) resources: UsedResources,
}

/// The first dialect of every file.
const BUILTIN: usize = 0;

const RECENT_POINTS: usize = 4096;

impl<'a> Writer<'a> {
    fn new(context: &'a Context, version: u64) -> Self {
        let mut writer = Self {
            context,
            version,
            out: Vec::new(),
            strings: Pool::default(),
            dialects: Vec::new(),
            dialect_indices: FxHashMap::default(),
            attrs: EntryTable::default(),
            types: EntryTable::default(),
            attr_indices: FxHashMap::default(),
            type_indices: FxHashMap::default(),
            name_indices: FxHashMap::default(),
            recent_points: vec![(Location::UNKNOWN, 0); RECENT_POINTS].into(),
            resources: UsedResources::default(),
        };
        writer.dialect_index("builtin");
        writer
    }

    /// The context that the types and attributes belong to.
    pub fn context(&self) -> &'a Context {
        self.context
    }

    /// The version of the format that is being written.
    pub fn version(&self) -> u64 {
        self.version
    }

    /// Writes a byte that is zero for `false`.
    pub fn bool(&mut self, value: bool) {
        self.out.push(value.into());
    }

    /// Writes bytes after their count.
    pub fn blob(&mut self, bytes: &[u8]) {
        self.out.count(bytes.len());
        self.out.extend_from_slice(bytes);
    }

    /// Writes a reference to the table of strings, which holds each string once.
    pub fn string(&mut self, bytes: &[u8]) {
        self.out.count(self.strings.index(bytes));
    }

    /// Writes the count of `items`, and then each.
    pub fn list<T>(
        &mut self,
        items: impl IntoIterator<Item = T, IntoIter: ExactSizeIterator>,
        mut write: impl FnMut(&mut Self, T),
    ) {
        let items = items.into_iter();
        self.out.count(items.len());
        items.for_each(|item| write(self, item));
    }

    pub(super) fn dialect_index(&mut self, name: &'a str) -> usize {
        *self.dialect_indices.entry(name).or_insert_with(|| {
            self.dialects.push((name, self.context.dialect_encoding(name)));
            self.dialects.len() - 1
        })
    }

    fn dialect_table(&mut self, names: &[ops::ListedName<'_>]) -> Vec<u8> {
        let mut table = Vec::new();
        table.count(self.dialects.len());
        for (name, encoding) in &self.dialects {
            let (name, version) = (self.strings.index(name.as_bytes()), encoding.version());
            if self.version < since::DIALECT_VERSIONS {
                table.count(name);
                continue;
            }
            table.flagged(name, !version.is_empty());
            if !version.is_empty() {
                let start = table.len();
                version.iter().for_each(|&number| table.varint(number));
                pieces::wrap_in_section(&mut table, start, Section::DialectVersion);
            }
        }
        if self.version >= since::OP_NAME_COUNT {
            table.count(names.len());
        }
        for group in names.chunk_by(|first, second| first.dialect == second.dialect) {
            table.count(group[0].dialect);
            table.count(group.len());
            for name in group {
                let index = self.strings.index(name.suffix.as_bytes());
                match self.version {
                    since::PROPERTIES.. => table.flagged(index, name.is_registered),
                    _ => table.count(index),
                }
            }
        }
        table
    }
}

/// Numbers distinct runs of bytes.
#[derive(Default)]
pub(super) struct Pool {
    /// All runs, end to end.
    data: Vec<u8>,
    runs: Vec<Range<usize>>,
    /// The hash and the index of each run.
    table: HashTable<(u64, usize)>,
}

impl Pool {
    pub fn index(&mut self, bytes: &[u8]) -> usize {
        let Self { data, runs, table } = self;
        let hash = FxBuildHasher.hash_one(bytes);
        // Most runs are a few bytes long, too short for a call to compare them.
        let is_known = |&(known, index): &(u64, usize)| {
            known == hash && data[runs[index].clone()].iter().eq(bytes)
        };
        if let Some(&(_, index)) = table.find(hash, is_known) {
            return index;
        }
        table.insert_unique(hash, (hash, runs.len()), |&(hash, _)| hash);
        runs.push(data.len()..data.len() + bytes.len());
        data.extend_from_slice(bytes);
        runs.len() - 1
    }

    fn in_order(&self) -> Vec<&[u8]> {
        self.runs.iter().map(|run| &self.data[run.clone()]).collect()
    }

    /// The sizes from the last to the first, and the strings, each with a final zero.
    fn into_strings(self) -> [Vec<u8>; 2] {
        let (all, mut sizes) = (self.in_order(), Vec::new());
        sizes.count(all.len());
        all.iter().rev().for_each(|string| sizes.count(string.len() + 1));
        let mut data = all.join(&0);
        data.push(0);
        [sizes, data]
    }

    fn into_blobs(self) -> Vec<u8> {
        let (all, mut table) = (self.in_order(), Vec::new());
        table.count(all.len());
        for bytes in all {
            table.count(bytes.len());
            table.extend_from_slice(bytes);
        }
        table
    }
}
