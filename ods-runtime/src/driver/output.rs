//! Writes a tool's result.

use std::io::Write;
use std::path::Path;

use ods_output::Output;

use super::arguments::Arguments;
use crate::{Bytes, Error, Ir, Op, PrintOptions, Result};

/// A tool's result, to be written piece after piece.
pub(super) type Pieces = Vec<Bytes>;

/// The text of `root`, and the empty line that ends a tool's output.
pub(super) fn print(root: Op, ir: &Ir, options: PrintOptions) -> Pieces {
    let pieces = root.to_pieces(ir, options).into_iter();
    pieces.map(Bytes::from).chain(["\n".into()]).collect()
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
