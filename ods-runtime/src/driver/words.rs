//! The words of a command line, with each `@FILE` replaced by the words in that file.

use std::ffi::OsString;
use std::fs;
use std::path::Path;

use crate::{Error, Result, ensure};

/// The most files that one command line may name, directly or not. It also ends a cycle.
const MOST_FILES: usize = 1000;

pub(super) struct Words {
    /// The next is the last.
    pending: Vec<OsString>,
    files: usize,
}

impl Words {
    pub fn new(words: impl IntoIterator<Item = OsString>) -> Self {
        let mut pending = Vec::from_iter(words);
        pending.reverse();
        Self { pending, files: 0 }
    }

    /// The next word as it is: the value of a flag may be a symbol's name.
    pub fn next_value(&mut self) -> Option<OsString> {
        self.pending.pop()
    }

    /// The next word. As for LLVM's tools, `@NAME` stays if there is no such file.
    pub fn next(&mut self) -> Result<Option<OsString>> {
        while let Some(word) = self.pending.pop() {
            match word.to_str().and_then(|word| word.strip_prefix('@')).map(Path::new) {
                Some(path) if path.exists() => self.open(path)?,
                _ => return Ok(Some(word)),
            }
        }
        Ok(None)
    }

    fn open(&mut self, path: &Path) -> Result {
        let name = path.display();
        self.files += 1;
        ensure!(
            self.files <= MOST_FILES,
            "over {MOST_FILES} files of flags; does '{name}' name itself?"
        );
        let text = fs::read_to_string(path)
            .map_err(|cause| Error::new(format!("cannot read '{name}': {cause}")))?;
        let words = shlex::split(&text.trim_start_matches('\u{feff}').replace("\r\n", "\n"));
        let words = words.ok_or_else(|| Error::new(format!("'{name}' has an open quote")))?;
        self.pending.extend(words.into_iter().rev().map(OsString::from));
        Ok(())
    }
}
