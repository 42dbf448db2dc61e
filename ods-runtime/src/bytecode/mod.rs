//! The IR in MLIR's binary format.
//!
//! [`read`] takes versions 0 to 6, and [`write()`] gives any of them. An op's properties are
//! encoded from its definition, and a dialect's types and attributes as their text, unless it has a
//! [`DialectEncoding`]. The data of resources is shared with the input and the output, not copied.

mod appendix;
mod builtin_attributes;
mod builtin_types;
mod dialect;
mod format;
mod numbers;
mod properties;
mod read;
mod resources;
mod use_order;
mod write;

pub use dialect::DialectEncoding;
pub(crate) use dialect::Encodings;
pub use format::{MAGIC, VERSION};
pub use properties::{PropertyEncoding, SlotEncoding};
pub use read::Reader;
pub use write::{Bytecode, Writer};

use crate::top_level::{self, TopLevel};
use crate::{Bytes, Ir, Op, Result, verify};

/// Whether `bytes` start as bytecode does.
pub fn is_bytecode(bytes: &[u8]) -> bool {
    bytes.starts_with(&MAGIC)
}

/// Reads and verifies bytecode, and gives the module that it is or is wrapped in. Errors name the
/// file `name`. Resources go on referring to `bytes`, which can be a mapped file.
///
/// # Errors
/// The bytes are not valid IR of the registered dialects.
pub fn read(ir: &mut Ir, name: &str, bytes: impl Into<Bytes>) -> Result<Op> {
    let module = read_unverified(ir, name, &bytes.into(), TopLevel::Module)?;
    verify(ir, module).inspect_err(|_| ir.erase(module)).map(|()| module)
}

pub(crate) fn read_unverified(ir: &mut Ir, name: &str, bytes: &Bytes, top: TopLevel) -> Result<Op> {
    top_level::read(ir, name, top, |ir, module| read::file(ir, module, name, bytes))
}

/// Encodes `root` and all inside it, in the newest version of the format.
///
/// # Errors
/// An op uses a value from outside `root`, or has properties whose encoding is not known.
pub fn write(ir: &Ir, root: Op) -> Result<Bytecode> {
    write_version(ir, root, VERSION)
}

/// As [`write()`], in a version that older tools read.
///
/// # Errors
/// As for `write`, or there is no such version.
pub fn write_version(ir: &Ir, root: Op, version: u64) -> Result<Bytecode> {
    write::file(ir, root, version)
}
