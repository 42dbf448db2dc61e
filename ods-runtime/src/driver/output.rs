//! Writes a tool's result.

use std::io::Write;
use std::path::Path;

use ods_output::Output;

use super::arguments::Arguments;
use crate::pass::Timing;
use crate::{Bytes, Error, Ir, Op, PrintOptions, Result, bytecode};

/// A tool's result, to be written piece after piece.
pub(super) type Pieces = Vec<Bytes>;

/// `root` as bytecode if `arguments` ask for that, or else as text.
pub(super) fn render(
    root: Op,
    ir: &Ir,
    arguments: &Arguments,
    options: PrintOptions,
    timing: &mut Timing,
) -> Result<Pieces> {
    if arguments.emit_bytecode {
        let version = arguments.bytecode_version.unwrap_or(bytecode::VERSION);
        let encoded = timing.measure("encode", || bytecode::write_version(ir, root, version))?;
        return Ok(encoded.into_pieces());
    }
    let pieces = timing.measure("print", || root.to_pieces(ir, options)).into_iter();
    Ok(pieces.map(Bytes::from).collect())
}

/// Writes `bytes` to the file `path`, or to `stdout` if there is none or it is `-`.
///
/// A reader that closes the pipe early is no error.
pub fn write_output(path: Option<&Path>, bytes: &[u8], stdout: &mut dyn Write) -> Result {
    write(Output { path, ..Output::default() }, &[bytes], stdout)
}

/// Writes `pieces` where `arguments` say. IR may be rewritten in place, but not translated.
pub(super) fn write_pieces(
    arguments: &Arguments,
    pieces: &[impl AsRef<[u8]>],
    stdout: &mut dyn Write,
) -> Result {
    let input = arguments.input.as_deref().filter(|_| arguments.translation.is_some());
    let path = arguments.output.as_deref();
    write(Output { path, inputs: input.as_slice(), only_if_changed: false }, pieces, stdout)
}

fn write(output: Output<'_>, pieces: &[impl AsRef<[u8]>], stdout: &mut dyn Write) -> Result {
    let refusal =
        |cause| Error::new(format!("cannot write '{}': {cause}", output.name().display()));
    output.write(pieces, stdout).map_err(refusal)
}
