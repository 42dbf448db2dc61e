//! Feeds seeded mutations of the project's test inputs to each of its parsers.
//!
//! An input may be refused. A panic is a fault, and so is accepted IR that does not read back.

mod binary;
mod bytecode;
mod definitions;
mod ir;
mod mutation;
mod ports;

use std::fs;
use std::panic::{self, AssertUnwindSafe};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use fastrand::Rng;

/// One parser, with inputs for it.
pub trait Target {
    /// The extension of its files.
    fn extension(&self) -> &'static str;

    /// A new input.
    fn mutant(&self, rng: &mut Rng) -> Vec<u8>;

    /// Runs the parser and what follows it on `file`. An `Err` describes a fault.
    fn check(&self, file: &Path) -> Result<Verdict, String>;
}

/// What a parser rightly says of an input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// It is valid.
    Accepted,
    /// It gets an error.
    Refused,
}

/// Makes a target, which reads its seeds.
pub type NewTarget = fn() -> Box<dyn Target>;

/// The targets, by name.
pub const TARGETS: &[(&str, NewTarget)] = &[
    ("tablegen", || Box::new(definitions::Definitions::whole())),
    ("formats", || Box::new(definitions::Definitions::formats())),
    ("snippets", || Box::new(definitions::Definitions::snippets())),
    ("rules", || Box::new(definitions::Definitions::rules())),
    ("passes", || Box::new(definitions::Definitions::passes())),
    ("overlays", || Box::new(definitions::Definitions::overlays())),
    ("ports", || Box::new(ports::Ported::new())),
    ("text", || Box::new(ir::Text::new())),
    ("bytecode", || Box::new(bytecode::Bytecode::new())),
    ("binary", || Box::new(binary::Binary::new())),
];

/// Shared by all threads, since the generator runs on one of its own.
static LAST_PANIC: Mutex<String> = Mutex::new(String::new());

fn last_panic() -> MutexGuard<'static, String> {
    LAST_PANIC.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Keeps panics quiet, and lets [`run`] say where they happened.
pub fn capture_panics() {
    panic::set_hook(Box::new(|panic| *last_panic() = panic.to_string()));
}

/// Checks `input`. It is first written to `file`, so it is there after a crash or a hang.
pub fn run(target: &dyn Target, input: &[u8], file: &Path) -> Result<Verdict, String> {
    fs::write(file, input).expect("the scratch file is writable");
    panic::catch_unwind(AssertUnwindSafe(|| target.check(file)))
        .unwrap_or_else(|_| Err(format!("panic: {}", last_panic())))
}

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// The texts of the files with this extension under some folders of the workspace, in a fixed order.
fn read_all(folders: &[&str], extension: &str) -> Vec<String> {
    let walk = |folder: &&str| walkdir::WalkDir::new(root().join(folder)).sort_by_file_name();
    let paths =
        folders.iter().flat_map(walk).map(|entry| entry.expect("seeds are readable").into_path());
    let files = paths.filter(|path| path.extension().is_some_and(|found| found == extension));
    files.map(|path| fs::read_to_string(path).expect("a seed is text")).collect()
}
