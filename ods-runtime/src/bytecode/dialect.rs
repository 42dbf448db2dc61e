//! The hooks of a dialect that has an encoding or versions of its own.

use rustc_hash::FxHashMap;

use super::{Reader, Writer};
use crate::{Attr, Context, Error, Ir, Op, OpState, Result, Type, ensure};

/// What a dialect does differently in bytecode, for [`Context::set_dialect_encoding`].
///
/// Without it, types and attributes are written as their text, and properties as their definitions
/// say. Each method's default does the same.
pub trait DialectEncoding: Sync {
    /// Encodes `ty`, or gives `false` to have it written as text.
    fn write_type(&self, _ty: Type, _writer: &mut Writer<'_>) -> bool {
        false
    }

    /// Decodes what [`write_type`](Self::write_type) encodes.
    fn read_type(&self, reader: &mut Reader<'_>) -> Result<Type> {
        Err(own_encoding(reader.dialect_name(), "types"))
    }

    /// Encodes `attr`, or gives `false` to have it written as text.
    fn write_attr(&self, _attr: Attr, _writer: &mut Writer<'_>) -> bool {
        false
    }

    /// Decodes what [`write_attr`](Self::write_attr) encodes.
    fn read_attr(&self, reader: &mut Reader<'_>) -> Result<Attr> {
        Err(own_encoding(reader.dialect_name(), "attributes"))
    }

    /// Encodes all properties of an op whose definition leaves that to C++.
    fn write_properties(&self, op: Op, ir: &Ir, _writer: &mut Writer<'_>) -> Result {
        Err(Error::new(format!(
            "has properties that dialect '{}' encodes in its own way; write text instead, or give the dialect a `DialectEncoding`",
            op.dialect_name(ir)
        )))
    }

    /// Fills the slots of `state` from what [`write_properties`](Self::write_properties) encodes.
    fn read_properties(&self, state: &mut OpState, reader: &mut Reader<'_>) -> Result {
        let what = format!("the properties of '{}'", state.info().name);
        Err(own_encoding(reader.dialect_name(), &what))
    }

    /// The numbers of the version that is written, such as major and minor. Empty for no version.
    fn version(&self) -> &[u64] {
        &[]
    }

    /// Brings the ops in `root` up to date, before they are verified. It is called if the file
    /// gives the dialect a version.
    fn upgrade(&self, _ir: &mut Ir, _root: Op, dialect: &str, version: &[u64]) -> Result {
        ensure!(
            version == self.version(),
            "dialect '{dialect}' has the version {version:?} in this file, which needs a `DialectEncoding` to upgrade it; {EXPORT_TEXT}"
        );
        Ok(())
    }
}

/// The way out when a file cannot be decoded.
pub(super) const EXPORT_TEXT: &str =
    "or export text instead, with --mlir-print-op-generic of the tool that wrote it";

fn own_encoding(dialect: &str, what: &str) -> Error {
    Error::new(format!(
        "dialect '{dialect}' encodes {what} in its own way; give it a `DialectEncoding`, {EXPORT_TEXT}"
    ))
}

struct Standard;

impl DialectEncoding for Standard {}

#[derive(Default)]
pub(crate) struct Encodings(FxHashMap<&'static str, &'static dyn DialectEncoding>);

impl Context {
    /// Gives the dialect called `dialect` its own encoding in bytecode.
    pub fn set_dialect_encoding(
        &mut self,
        dialect: &'static str,
        encoding: &'static dyn DialectEncoding,
    ) {
        self.encodings.0.insert(dialect, encoding);
    }

    pub(super) fn dialect_encoding(&self, dialect: &str) -> &'static dyn DialectEncoding {
        self.encodings.0.get(dialect).copied().unwrap_or(&Standard)
    }
}
