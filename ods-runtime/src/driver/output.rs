//! Writes a tool's result. An existing file is replaced whole or not at all.

use std::fs::{self, File};
use std::hash::{BuildHasher, RandomState};
use std::io::{self, ErrorKind, Write};
use std::path::Path;

use crate::{Error, Ir, Op, PrintOptions, Result};

/// A tool's result, to be written piece after piece.
pub(super) type Pieces = Vec<Vec<u8>>;

/// The text of `root`, and the empty line that ends a tool's output.
pub(super) fn print(root: Op, ir: &Ir, options: PrintOptions) -> Pieces {
    let pieces = root.to_pieces(ir, options).into_iter();
    pieces.map(String::into_bytes).chain([b"\n".into()]).collect()
}

/// Writes `bytes` to the file `path`, or to `stdout` if there is none or it is `-`.
///
/// A reader that closes the pipe early is no error.
pub fn write_output(path: Option<&Path>, bytes: &[u8], stdout: &mut dyn Write) -> Result {
    write_pieces(path, &[bytes], stdout)
}

/// As [`write_output`], for bytes that lie in several pieces.
pub(super) fn write_pieces(
    path: Option<&Path>,
    pieces: &[impl AsRef<[u8]>],
    stdout: &mut dyn Write,
) -> Result {
    let write = |output: &mut dyn Write| {
        let mut pieces = pieces.iter().map(AsRef::as_ref);
        pieces.try_for_each(|piece| output.write_all(piece))?;
        output.flush()
    };
    let (name, outcome) = match path.filter(|&path| path != Path::new("-")) {
        Some(path) => (path, replace_file(path, write)),
        None => (Path::new("<stdout>"), write(stdout)),
    };
    match outcome {
        Err(cause) if cause.kind() != ErrorKind::BrokenPipe => {
            Err(Error::new(format!("cannot write '{}': {cause}", name.display())))
        }
        _ => Ok(()),
    }
}

fn replace_file(path: &Path, write: impl Fn(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let existing = fs::metadata(path).ok();
    let target = match &existing {
        // A device or a pipe, such as `/dev/null`, must stay what it is.
        Some(metadata) if !metadata.is_file() => return write(&mut File::create(path)?),
        Some(_) => fs::canonicalize(path)?,
        None => std::path::absolute(path)?,
    };
    // By hand, since `tempfile` and what it needs would be a twentieth of a user's first build.
    let draft = target.with_file_name(format!(".tmp{:x}", RandomState::new().hash_one(())));
    let mut file = File::create_new(&draft)?;
    let written = existing
        .map_or(Ok(()), |metadata| file.set_permissions(metadata.permissions()))
        .and_then(|()| write(&mut file));
    drop(file);
    written.and_then(|()| fs::rename(&draft, &target)).inspect_err(|_| _ = fs::remove_file(&draft))
}
