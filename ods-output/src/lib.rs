//! Writes a command's result, by the one set of rules that `ods-gen` and the drivers share.
//!
//! A file is replaced whole or not at all, wherever its folder allows that. Whatever else the path
//! names, be it a link, a device or an open descriptor, stays what it is.

use std::fs::{self, File};
use std::hash::{BuildHasher, RandomState};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

/// How many symbolic links in a row Linux follows.
const MOST_LINKS: usize = 40;

/// Where a result goes.
#[derive(Clone, Copy, Debug, Default)]
pub struct Output<'a> {
    /// The file; standard output if there is none or it is `-`.
    pub path: Option<&'a Path>,
    /// The files that the result must not take the place of.
    pub inputs: &'a [&'a Path],
    /// Whether a file that holds the result already is left alone, so that it stays old.
    pub only_if_changed: bool,
}

/// What a path leads to.
enum Destination {
    Stdout,
    Stderr,
    /// A device, a pipe, or a file that the caller of the command holds open.
    Stream,
    /// A file, or the place for one. The path is no symbolic link.
    File(PathBuf),
}

impl Output<'_> {
    /// Writes `pieces`, one after another. A reader that closes its pipe early is no error.
    ///
    /// # Errors
    /// The file is read-only, is one of the inputs, or cannot be written.
    pub fn write(&self, pieces: &[impl AsRef<[u8]>], stdout: &mut dyn Write) -> io::Result<()> {
        let pieces: Vec<&[u8]> = pieces.iter().map(AsRef::as_ref).collect();
        let outcome = match self.file().map_or(Ok(Destination::Stdout), destination)? {
            Destination::Stdout => write_all(&pieces, stdout),
            Destination::Stderr => write_all(&pieces, &mut io::stderr()),
            Destination::Stream => {
                write_all(&pieces, &mut File::options().append(true).open(self.name())?)
            }
            Destination::File(path) => self.write_file(&path, &pieces),
        };
        outcome.or_else(|cause| (cause.kind() == ErrorKind::BrokenPipe).then_some(()).ok_or(cause))
    }

    /// The path, for a message.
    pub fn name(&self) -> &Path {
        self.file().unwrap_or(Path::new("<stdout>"))
    }

    fn file(&self) -> Option<&Path> {
        self.path.filter(|&path| path != Path::new("-"))
    }

    fn write_file(&self, path: &Path, pieces: &[&[u8]]) -> io::Result<()> {
        let Ok(existing) = fs::metadata(path) else {
            return Draft::beside(path)?.fill(pieces)?.replace(path);
        };
        let identity = fs::canonicalize(path)?;
        if self.inputs.iter().flat_map(fs::canonicalize).any(|input| input == identity) {
            return Err(io::Error::other("it is one of the inputs"));
        }
        if self.only_if_changed && fs::read(path).is_ok_and(|old| old == pieces.concat()) {
            return Ok(());
        }
        // Renaming asks only the folder for permission.
        if existing.permissions().readonly() {
            return Err(io::Error::new(ErrorKind::PermissionDenied, "it is read-only"));
        }
        File::options().write(true).open(path)?;
        let replaced = Draft::beside(path).and_then(|draft| {
            draft.file.set_permissions(existing.permissions())?;
            draft.fill(pieces)?.replace(path)
        });
        match replaced {
            Err(cause) if is_refusal_of_folder(&cause) => {
                // A piece may be a part of this very file, which is mapped.
                let copy = pieces.concat();
                write_all(&[&copy], &mut File::create(path)?)
            }
            outcome => outcome,
        }
    }
}

/// Whether the folder takes no new file, or keeps this one in its place, as it does a mount point.
fn is_refusal_of_folder(cause: &io::Error) -> bool {
    use ErrorKind::{PermissionDenied, ReadOnlyFilesystem, ResourceBusy};
    matches!(cause.kind(), PermissionDenied | ReadOnlyFilesystem | ResourceBusy)
}

fn write_all(pieces: &[&[u8]], output: &mut dyn Write) -> io::Result<()> {
    pieces.iter().try_for_each(|piece| output.write_all(piece))?;
    output.flush()
}

/// Follows links one by one: the last may dangle, and `/dev/stdout` leads through a descriptor.
fn destination(path: &Path) -> io::Result<Destination> {
    let descriptors = fs::canonicalize("/dev/fd").ok();
    let mut path = std::path::absolute(path)?;
    for _ in 0..=MOST_LINKS {
        let folder = fs::canonicalize(path.parent().unwrap_or(&path))?;
        if descriptors.as_ref() == Some(&folder) {
            return Ok(match path.file_name().and_then(|number| number.to_str()) {
                Some("1") => Destination::Stdout,
                Some("2") => Destination::Stderr,
                _ => Destination::Stream,
            });
        }
        match fs::read_link(&path) {
            Ok(target) => path = folder.join(target),
            Err(_) if path.exists() && !path.is_file() => return Ok(Destination::Stream),
            Err(_) => return Ok(Destination::File(path)),
        }
    }
    Err(io::Error::other("its symbolic links form a loop"))
}

/// A new file, which is removed again unless it has replaced another.
///
/// By hand, since `tempfile` and what it needs would be a twentieth of a user's first build.
struct Draft {
    path: PathBuf,
    file: File,
}

impl Draft {
    fn beside(target: &Path) -> io::Result<Self> {
        let path = target.with_file_name(format!(".tmp{:x}", RandomState::new().hash_one(())));
        Ok(Self { file: File::create_new(&path)?, path })
    }

    fn fill(mut self, pieces: &[&[u8]]) -> io::Result<Self> {
        write_all(pieces, &mut self.file).map(|()| self)
    }

    fn replace(self, target: &Path) -> io::Result<()> {
        fs::rename(&self.path, target)
    }
}

impl Drop for Draft {
    fn drop(&mut self) {
        _ = fs::remove_file(&self.path);
    }
}
