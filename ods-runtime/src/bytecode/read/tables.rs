//! Reads the tables of strings, dialects and op names.

use super::{Reader, checked_index};
use crate::bytecode::DialectEncoding;
use crate::bytecode::format::{Section, since};
use crate::bytecode::properties::Layout;
use crate::{OpName, Result, bail, ensure};

/// A dialect that the file names.
pub(in crate::bytecode) struct Dialect<'a> {
    pub name: &'a str,
    pub version: Vec<u64>,
    pub encoding: &'static dyn DialectEncoding,
}

/// An op name that the file lists.
pub(super) struct OpKind {
    pub name: OpName,
    pub dialect: usize,
    /// Whether the tool that wrote the file had a definition, and encoded properties by it.
    pub was_registered: bool,
    pub layout: Layout,
}

impl Reader<'_> {
    pub(super) fn string_table(&mut self) -> Result {
        // The sizes are listed from the last string to the first.
        for size in self.list(Self::varint)?.into_iter().rev() {
            let Some((_zero, string)) = self.take(size)?.split_last() else {
                bail!("a string lacks its final zero");
            };
            self.strings.push((string, None));
        }
        Ok(())
    }

    pub(in crate::bytecode) fn dialect(&mut self) -> Result<usize> {
        checked_index(self.varint()?, self.dialects.len(), "dialect")
    }

    pub(super) fn dialect_table(&mut self) -> Result<Vec<OpKind>> {
        for _ in 0..self.count()? {
            let (name, has_version) = self.flagged_since(since::DIALECT_VERSIONS, false)?;
            let (name, mut version) = (self.copied_text_at(name)?, Vec::new());
            if has_version {
                let numbers = self.nested_section(Section::DialectVersion)?;
                self.within(numbers, |reader| {
                    while !reader.rest.is_empty() {
                        version.push(reader.varint()?);
                    }
                    Ok(())
                })?;
            }
            let encoding = self.context.dialect_encoding(name);
            self.dialects.push(Dialect { name, version, encoding });
        }
        if self.version >= since::OP_NAME_COUNT {
            self.varint()?;
        }
        let mut kinds = Vec::new();
        while !self.rest.is_empty() {
            let dialect = self.dialect()?;
            for _ in 0..self.count()? {
                kinds.push(self.op_kind(dialect)?);
            }
        }
        Ok(kinds)
    }

    fn op_kind(&mut self, dialect: usize) -> Result<OpKind> {
        let (name, was_registered) = self.flagged_since(since::PROPERTIES, false)?;
        let name = match (self.dialects[dialect].name, self.copied_text_at(name)?) {
            (whole, "") => whole.to_owned(),
            (prefix, name) => format!("{prefix}.{name}"),
        };
        ensure!(!name.is_empty() && !name.contains('\0'), "{name:?} is no name of an op");
        let known = OpName::new(self.context, &name)?;
        self.spend(name.len() + size_of_val(known.info().attributes))?;
        let layout = Layout::new(known.info(), self.version);
        Ok(OpKind { name: known, dialect, was_registered, layout })
    }
}
