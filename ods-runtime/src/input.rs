//! IR in either of its formats, which the first bytes tell apart.

use crate::{Bytes, Error, Ir, Location, Name, Op, Result, bytecode, parse_source};

/// Reads and verifies text or bytecode, and gives the module that it is or is wrapped in. Locations
/// and errors name the file `name`.
///
/// # Errors
/// The bytes are not valid IR of the registered dialects.
pub fn parse_bytes(ir: &mut Ir, name: &str, bytes: impl Into<Bytes>) -> Result<Op> {
    let bytes = bytes.into();
    if bytecode::is_bytecode(&bytes) {
        return bytecode::read(ir, name, bytes);
    }
    let text = str::from_utf8(&bytes).map_err(|fault| {
        let (line, column) = position_after(&bytes[..fault.valid_up_to()]);
        Error::new(NOT_UTF8).at(Location::file(Name::new(ir, name), line, column))
    })?;
    parse_source(ir, name, text)
}

pub(crate) const NOT_UTF8: &str = "the text is not UTF-8";

/// The line and column of what follows `text`.
pub(crate) fn position_after(text: &[u8]) -> (u32, u32) {
    let (line, before) = (1..).zip(text.split(|&byte| byte == b'\n')).last().unwrap_or_default();
    (line, before.len() as u32 + 1)
}
