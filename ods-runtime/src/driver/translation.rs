//! Translations between MLIR text and other formats.

use super::Streams;
use super::arguments::Arguments;
use super::output::{render, write_pieces};
use super::source::read_input;
use crate::pass::{PassInfo, Timing};
use crate::{Context, Error, Ir, Op, PrintOptions, Result};

/// One action of a tool like `ods-translate`.
#[derive(Clone, Copy)]
pub struct Translation {
    /// Its flag, without dashes.
    pub name: &'static str,
    /// One line for `--help`.
    pub summary: &'static str,
    /// What it does.
    pub direction: Direction,
}

/// Which side of a translation is MLIR text.
#[derive(Clone, Copy)]
pub enum Direction {
    /// The input: this turns its verified outermost op into the bytes of the output.
    Export(fn(&mut Ir, Op) -> Result<Vec<u8>>),
    /// The input, in a module: the pass or pipeline runs on it, and then it is exported. The flags
    /// that watch passes see each stage, but only `--verify-each` has them verified.
    Compile(&'static PassInfo, fn(&mut Ir, Op) -> Result<Vec<u8>>),
    /// The output: this turns the bytes of the input into a verified op.
    Import(fn(&mut Ir, &[u8]) -> Result<Op>),
}

/// Reads the input with `read`, and prints the op.
pub(super) fn import(
    read: fn(&mut Ir, &[u8]) -> Result<Op>,
    context: Context,
    arguments: &Arguments,
    streams: &mut Streams<'_>,
) -> Result {
    let mut timing = Timing::default();
    let (name, bytes) =
        timing.measure("read", || read_input(arguments.input.as_deref(), streams.stdin))?;
    let mut ir = Ir::new(context);
    let root = timing
        .measure("translate", || read(&mut ir, &bytes))
        .map_err(|error| Error::new(format!("{name}: {error}")))?;
    let options = PrintOptions { assume_verified: true, ..arguments.print };
    let pieces = render(root, &ir, arguments, options, &mut timing)?;
    timing.measure("write", || write_pieces(arguments, &pieces, streams.stdout))?;
    if arguments.timing {
        _ = write!(streams.stderr, "{timing}");
    }
    Ok(())
}
