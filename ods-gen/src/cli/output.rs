//! Writes the command's result. A file is replaced whole, and only if its text changes.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use crate::Error;

/// Writes to `path`, or to standard output if there is none or it is `-`.
pub(super) fn write(path: Option<&PathBuf>, text: &str) -> Result<(), Error> {
    let path = path.map(PathBuf::as_path).filter(|&path| path != Path::new("-"));
    let outcome = match path {
        Some(path) => replace(path, text.as_bytes()),
        None => io::stdout().write_all(text.as_bytes()),
    };
    // A reader that stops early has all that it wants.
    let failure = outcome.err().filter(|cause| cause.kind() != ErrorKind::BrokenPipe);
    failure.map_or(Ok(()), |cause| {
        Err(Error::io("write", path.unwrap_or(Path::new("<stdout>")), cause))
    })
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let Ok(existing) = fs::metadata(path) else {
        return draft(path, bytes)?.persist(path).map(drop).map_err(Into::into);
    };
    if !existing.is_file() {
        return fs::write(path, bytes);
    }
    if existing.len() != bytes.len() as u64 || fs::read(path)? != bytes {
        // Through a symbolic link, it is the target that is replaced.
        let target = fs::canonicalize(path)?;
        let file = draft(&target, bytes)?;
        file.as_file().set_permissions(existing.permissions())?;
        file.persist(target)?;
    }
    Ok(())
}

/// A temporary file beside `path` that holds `bytes`.
fn draft(path: &Path, bytes: &[u8]) -> io::Result<tempfile::NamedTempFile> {
    let folder = path.parent().unwrap_or(path);
    let mut file = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    file.write_all(bytes)?;
    Ok(file)
}
