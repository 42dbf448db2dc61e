//! Embeds the `.td` files of the bundled dialects, so that a user's file can include them, and
//! finds those of the ports.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn main() -> io::Result<()> {
    // A package holds what the link leads to. A checkout may have no links, but it has `defs`.
    let root = Path::new(if Path::new("bundled").is_dir() { "bundled" } else { "../defs/src" });
    // As `src` sees it, so that it holds when the checkout moves.
    let ports = if Path::new("ports").is_dir() { "../ports" } else { "../../ports/td" };
    println!("cargo::rustc-env=ODS_PORTS={ports}");
    let mut files = Vec::new();
    find_definitions(root, &mut files)?;
    files.sort();
    let mut entries = String::new();
    for file in files {
        // Not the folders, which change with every Rust file. A new file comes with an `include`.
        println!("cargo::rerun-if-changed={}", file.display());
        let parts: Vec<_> =
            file.iter().skip(root.iter().count()).map(|part| part.to_string_lossy()).collect();
        // Their Rust is written for the module of their dialect.
        let text = fs::read_to_string(&file)?
            .replace("crate::", "ods_defs::")
            .replace("super::", &format!("ods_defs::{}::", parts[0]));
        entries += &format!("    (\"ods_defs/{}\", {text:?}),\n", parts.join("/"));
    }
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("Cargo runs the build script"));
    let (path, table) = (out.join("bundled.rs"), format!("&[\n{entries}]\n"));
    fs::write(path, table)
}

fn find_definitions(folder: &Path, found: &mut Vec<PathBuf>) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if path.is_dir() {
            find_definitions(&path, found)?;
        } else if path.extension().is_some_and(|extension| extension == "td") {
            found.push(path);
        }
    }
    Ok(())
}
