//! The targets in the generator: TableGen as a whole, formats, snippets, rules, passes and overlays.

use std::ops::Range;
use std::path::Path;

use fastrand::Rng;
use ods_gen::Build;
use regex_lite::Regex;

use crate::mutation::Mutator;
use crate::{Target, Verdict, read_all, root};

const DIALECTS: &[&str] =
    &["tests/dialects", "tests/constraints", "defs/src/cf", "defs/src/func", "defs/src/scf"];
const OTHERS: &[&str] = &["ods-gen/tests/tablegen", "tests/errors"];

/// Mutates chosen parts of `.td` files.
pub struct Definitions {
    files: Vec<String>,
    /// The index of a file, and a part of it.
    parts: Vec<(usize, Range<usize>)>,
    mutator: Mutator,
    /// The files that a mutant is imported with, as their overlay.
    imported: &'static [&'static str],
}

impl Definitions {
    pub fn whole() -> Self {
        Self::new(&[DIALECTS, OTHERS].concat(), r"(?s)(.+)")
    }

    pub fn formats() -> Self {
        Self::new(DIALECTS, r#"(?s)assemblyFormat\s*=\s*(?:"([^"]*)"|\[\{(.*?)\}\];)"#)
    }

    pub fn snippets() -> Self {
        Self::new(DIALECTS, r#""([^"\n]*(?:\$_|::|\(\))[^"\n]*)"|\[\{([^`]*?\$_[^`]*?)\}\]"#)
    }

    pub fn rules() -> Self {
        Self::new(DIALECTS, r"(?s)\bPat(?:tern)?<(\(.*?)>[^<>;]*;")
    }

    pub fn passes() -> Self {
        let folders = ["tests/dialects", "ods-runtime/src/transforms"];
        Self::new(&folders, r"(?s)Pass<(.*?)\n\}|Option<(.*?)>[,\]]")
    }

    pub fn overlays() -> Self {
        let mut target = Self::new(&["ports/td", "tests/ports"], r"(?ms)^ *(def : .*?;)$");
        target.parts.retain(|(file, _)| target.files[*file].contains("ods/Overlay.td"));
        Self { imported: &["tests/ports/Kiln.td", "tests/ports/Ported.td"], ..target }
    }

    /// The parts are what the groups of `pattern` match.
    fn new(folders: &[&str], pattern: &str) -> Self {
        let (files, pattern) =
            (read_all(folders, "td"), Regex::new(pattern).expect("the pattern is valid"));
        let mut parts = Vec::new();
        for (index, file) in files.iter().enumerate() {
            for groups in pattern.captures_iter(file) {
                parts.extend(groups.iter().skip(1).flatten().map(|part| (index, part.range())));
            }
        }
        let mutator = Mutator::new(parts.iter().map(|(index, part)| &files[*index][part.clone()]));
        Self { files, parts, mutator, imported: &[] }
    }
}

impl Target for Definitions {
    fn extension(&self) -> &'static str {
        "td"
    }

    fn mutant(&self, rng: &mut Rng) -> Vec<u8> {
        let (index, part) = self.parts[rng.usize(..self.parts.len())].clone();
        let mut text = self.files[index].clone();
        text.replace_range(part.clone(), &self.mutator.mutate(&self.files[index][part], rng));
        text.into()
    }

    fn check(&self, file: &Path) -> Result<Verdict, String> {
        let mut build = Build::new();
        for folder in DIALECTS.iter().chain(&["defs/src", "ods-gen/tests/tablegen/ok"]) {
            build.include(root().join(folder));
        }
        // The length decides, so that a saved input gets the same run.
        let import = file.metadata().is_ok_and(|file| file.len() % 2 == 0);
        for imported in self.imported {
            build.file(root().join(imported));
        }
        match build.file(file).import(import || !self.imported.is_empty()).load() {
            Ok(definitions) => {
                // Emitting parses the Rust that it writes, and panics if that fails.
                for module in definitions.modules() {
                    _ = (module.rust(), module.hook_skeletons(), module.docs(), module.report());
                }
                Ok(Verdict::Accepted)
            }
            Err(error) if error.to_string().contains(".td:") => Ok(Verdict::Refused),
            Err(error) => Err(format!("an error has no place: {error}")),
        }
    }
}
