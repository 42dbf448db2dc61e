//! Writes a tool's result. An existing file is replaced whole or not at all.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::Path;

use crate::{Error, Result};

/// Writes `bytes` to the file `path`, or to `stdout` if there is none or it is `-`.
///
/// A reader that closes the pipe early is no error.
pub fn write_output(path: Option<&Path>, bytes: &[u8], stdout: &mut dyn Write) -> Result {
    let (name, outcome) = match path.filter(|&path| path != Path::new("-")) {
        Some(path) => (path, replace_file(path, bytes)),
        None => (
            Path::new("<stdout>"),
            stdout.write_all(bytes).and_then(|()| stdout.flush()),
        ),
    };
    match outcome {
        Err(cause) if cause.kind() != ErrorKind::BrokenPipe => Err(Error::new(format!(
            "cannot write '{}': {cause}",
            name.display()
        ))),
        _ => Ok(()),
    }
}

fn replace_file(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let existing = fs::metadata(path).ok();
    let target = match &existing {
        // A device or a pipe, such as `/dev/null`, must stay what it is.
        Some(metadata) if !metadata.is_file() => return fs::write(path, bytes),
        Some(_) => fs::canonicalize(path)?,
        None => std::path::absolute(path)?,
    };
    let folder = target.parent().unwrap_or(&target);
    let mut file = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    if let Some(metadata) = existing {
        file.as_file().set_permissions(metadata.permissions())?;
    }
    file.write_all(bytes)?;
    file.persist(&target)?;
    Ok(())
}
