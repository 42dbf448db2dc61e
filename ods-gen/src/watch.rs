//! Tells Cargo when to run a build script again.
//!
//! An include means another file as soon as one appears at a path that was tried before. Cargo
//! takes a missing path for a changed one, and would run the script on every build. It does pass
//! over dangling links in a folder, so it is given a folder of links to those paths.

use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};

/// Has Cargo watch the `files` that were read, and the paths at which there was none. The folder
/// `links` is for this alone.
pub fn watch<'p>(
    files: &[&Path],
    missing: impl Iterator<Item = &'p Path>,
    links: &Path,
) -> io::Result<()> {
    // Nothing can appear in a folder before the folder does.
    let outermost = |path: &'p Path| {
        let named = path.ancestors().filter(|path| !path.as_os_str().is_empty());
        named.take_while(|path| !path.exists()).last()
    };
    let missing: BTreeSet<&Path> = missing.filter_map(outermost).collect();
    let stand_ins = stand_ins(&missing, links)?;
    for path in files.iter().copied().chain(stand_ins.iter().map(PathBuf::as_path)) {
        println!("cargo::rerun-if-changed={}", path.display());
    }
    Ok(())
}

#[cfg(unix)]
fn stand_ins(missing: &BTreeSet<&Path>, links: &Path) -> io::Result<Vec<PathBuf>> {
    use std::fs::{self, File};

    // Links that are newer than this run count as a change once they lead anywhere.
    _ = fs::remove_dir_all(links);
    fs::create_dir(links)?;
    for (number, path) in missing.iter().enumerate() {
        std::os::unix::fs::symlink(std::path::absolute(path)?, links.join(number.to_string()))?;
    }
    File::open(links)?.set_modified(std::time::UNIX_EPOCH)?;
    Ok(vec![links.to_owned()])
}

/// Without links, the folders around the paths are watched, but none that each build changes.
#[cfg(not(unix))]
fn stand_ins(missing: &BTreeSet<&Path>, links: &Path) -> io::Result<Vec<PathBuf>> {
    let folders = missing.iter().flat_map(std::path::absolute);
    let folders = folders.filter_map(|path| path.parent().map(Path::to_owned));
    Ok(folders.filter(|folder| !links.starts_with(folder)).collect())
}
