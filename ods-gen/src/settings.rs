//! The settings of a build script, which it leaves in `OUT_DIR` for the language server.
//!
//! Each line is a keyword, and for most a space and a value. Paths are absolute.

use std::hash::BuildHasher;
use std::path::{self, Path, PathBuf};
use std::{fs, io};

use rustc_hash::FxBuildHasher;

use crate::Build;

/// How the name of such a file ends.
pub(crate) const EXTENSION: &str = "ods-build";

impl Build {
    /// Writes the settings to `folder`, beside those of the script's other builds.
    pub(crate) fn save_settings(&self, folder: &Path) -> io::Result<()> {
        let stem =
            format!("{:016x}", FxBuildHasher.hash_one((&self.files, &self.options.dialects)));
        let line = |keyword: &str, path: &PathBuf| {
            path::absolute(path).map(|path| format!("{keyword} {}\n", path.display()))
        };
        let mut text = String::new();
        for (keyword, paths) in [("file", &self.files), ("include", &self.include_dirs)] {
            text.extend(paths.iter().flat_map(|path| line(keyword, path)));
        }
        for (number, (path, source)) in self.sources.iter().enumerate() {
            let copy = folder.join(format!("{stem}.{number}.td"));
            fs::write(&copy, source)?;
            text.extend([line("source", path)?, line("copy", &copy)?]);
        }
        text.extend(self.options.dialects.iter().map(|name| format!("dialect {name}\n")));
        text.extend(self.options.import.then_some("import\n"));
        text.extend(self.options.ports.then_some("ports\n"));
        fs::write(folder.join(stem).with_extension(EXTENSION), text)
    }

    /// The build whose settings are `text`.
    #[cfg(feature = "lsp")]
    pub(crate) fn from_settings(text: &str) -> Self {
        let (mut build, mut source) = (Self::new(), "");
        for line in text.lines() {
            match line.split_once(' ').unwrap_or((line, "")) {
                ("file", path) => _ = build.file(path),
                ("include", path) => _ = build.include(path),
                ("source", path) => source = path,
                ("copy", path) => {
                    _ = build.source(source, fs::read_to_string(path).unwrap_or_default());
                }
                ("dialect", name) => _ = build.dialect(name),
                ("import", _) => _ = build.import(true),
                ("ports", _) => _ = build.ports(true),
                _ => {}
            }
        }
        build
    }
}
