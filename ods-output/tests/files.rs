//! What becomes of each kind of thing that an output's path can name.
#![cfg(unix)]

use std::fs::{self, File, Permissions};
use std::io;
use std::os::fd::AsRawFd;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::{Path, PathBuf};

use ods_output::Output;
use tempfile::TempDir;

/// A folder, and the file in it that holds "old".
fn folder() -> (TempDir, PathBuf) {
    let folder = TempDir::new().unwrap();
    let file = folder.path().join("file");
    fs::write(&file, "old").unwrap();
    (folder, file)
}

/// Writes "new", and gives what went to standard output.
fn write(path: &Path, inputs: &[&Path]) -> io::Result<Vec<u8>> {
    let mut stdout = Vec::new();
    Output { path: Some(path), inputs, ..Output::default() }.write(&["ne", "w"], &mut stdout)?;
    Ok(stdout)
}

fn text(path: &Path) -> String {
    fs::read_to_string(path).unwrap()
}

fn set_mode(path: &Path, mode: u32) {
    fs::set_permissions(path, Permissions::from_mode(mode)).unwrap();
}

#[test]
fn a_file_is_replaced_and_keeps_its_mode() {
    let (folder, file) = folder();
    set_mode(&file, 0o640);
    write(&file, &[]).unwrap();
    assert_eq!(text(&file), "new");
    assert_eq!(fs::metadata(&file).unwrap().permissions().mode() & 0o777, 0o640);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn a_descriptor_is_written_to_and_not_replaced() {
    assert_eq!(write(Path::new("/dev/stdout"), &[]).unwrap(), b"new");
    let (_folder, file) = folder();
    let open = File::options().append(true).open(&file).unwrap();
    write(Path::new(&format!("/dev/fd/{}", open.as_raw_fd())), &[]).unwrap();
    assert_eq!(text(&file), "oldnew");
}

#[test]
fn a_link_stays_one_even_if_it_dangles() {
    let (folder, _) = folder();
    for target in ["file", "absent"] {
        let link = folder.path().join(format!("to-{target}"));
        symlink(target, &link).unwrap();
        write(&link, &[]).unwrap();
        assert!(link.is_symlink());
        assert_eq!(text(&folder.path().join(target)), "new");
    }
    let link = folder.path().join("loop");
    symlink("loop", &link).unwrap();
    assert_eq!(write(&link, &[]).unwrap_err().to_string(), "its symbolic links form a loop");
}

#[test]
fn an_input_and_a_read_only_file_are_refused() {
    let (folder, file) = folder();
    let link = folder.path().join("link");
    symlink("file", &link).unwrap();
    assert_eq!(write(&link, &[&file]).unwrap_err().to_string(), "it is one of the inputs");
    set_mode(&file, 0o444);
    assert_eq!(write(&file, &[]).unwrap_err().to_string(), "it is read-only");
    assert_eq!(text(&file), "old");
}

#[test]
fn a_writable_file_is_written_in_a_read_only_folder() {
    let (folder, file) = folder();
    set_mode(folder.path(), 0o555);
    let outcome = write(&file, &[]);
    set_mode(folder.path(), 0o755);
    outcome.unwrap();
    assert_eq!(text(&file), "new");
}
