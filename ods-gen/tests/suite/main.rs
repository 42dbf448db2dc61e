//! Tests of the generator, through its command and its library.
//!
//! `UPDATE_EXPECT=1 cargo test -p ods-gen` rewrites the goldens beside the cases.

mod command;
mod import;
mod library;
mod limits;
mod long;
#[cfg(all(feature = "lsp", unix))]
mod lsp;
mod new;
mod new_crate;
mod places;
mod tablegen;
mod wide;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;

/// A small dialect, with a hook.
const DEMO: &str = r#"include "mlir/IR/OpBase.td"
def Demo : Dialect { let name = "demo"; }
def Demo_PourOp : Op<Demo, "pour"> {
  let description = [{
    Café au lait.
  }];
  let arguments = (ins I32:$cups);
  let assemblyFormat = "$cups attr-dict";
  let hasVerifier = 1;
}
"#;

/// The `.td` files in a folder under `tests`, sorted.
fn cases(folder: &str) -> Vec<PathBuf> {
    let entries = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests").join(folder));
    let mut paths: Vec<_> = entries.unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "td"));
    paths.sort();
    assert!(!paths.is_empty(), "there are no cases in {folder}");
    paths
}

/// A temporary folder that holds `files`.
fn folder_with(files: &[(&str, &str)]) -> TempDir {
    let folder = TempDir::new().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    folder
}

/// What a run of `ods-gen`, or of another command, printed.
struct Run {
    status: Option<i32>,
    stdout: String,
    stderr: String,
}

impl Run {
    fn new(folder: impl AsRef<Path>, arguments: &[&str]) -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_ods-gen"));
        Self::of(command.current_dir(&folder).args(arguments))
    }

    fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { status: output.status.code(), stdout, stderr }
    }

    /// Runs on `case`, from its folder so that messages hold only its name.
    fn on_case(case: &Path, flags: &[&str]) -> Self {
        let name = case.file_name().unwrap().to_str().unwrap();
        Self::new(case.parent().unwrap(), &[&[name], flags].concat())
    }

    /// The output of a run that must succeed.
    #[track_caller]
    fn output(self) -> String {
        assert_eq!(self.status, Some(0), "{}", self.stderr);
        self.stdout
    }

    /// The errors of a run that must be refused.
    #[track_caller]
    fn errors(self) -> String {
        assert_eq!((self.status, self.stdout.as_str()), (Some(1), ""), "{}", self.stderr);
        self.stderr
    }
}
