//! Runs the `.mlir` files of a folder as tests, by their `// RUN:` and `// CHECK:` lines.
//!
//! It does what lit and FileCheck do for MLIR, and needs neither. `docs/testing.md` has the syntax.
//!
//! ```no_run
//! ods_lit::Suite::new("tests/cases").program("toy-opt", "target/debug/toy-opt").run();
//! ```

mod file_check;
mod script;
mod short_form;
mod tool;

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::{env, fs, thread};

use walkdir::WalkDir;

pub use self::file_check::file_check;
pub use self::tool::Output;
use self::tool::Tool;

/// Nothing, or why a case fails.
pub type Outcome<T = ()> = Result<T, String>;

/// A folder of cases, and the tools that they run.
pub struct Suite {
    folder: PathBuf,
    /// The first is the driver, for which the short form has flags.
    tools: Vec<(String, Tool)>,
}

impl Suite {
    /// The cases in `folder` and below. Under `cargo test` a relative path starts at the package.
    pub fn new(folder: impl Into<PathBuf>) -> Self {
        Self { folder: folder.into(), tools: Vec::new() }
    }

    /// Lets `name` stand for the program at `path`, such as `env!("CARGO_BIN_EXE_toy-opt")`.
    #[must_use]
    pub fn program(self, name: &str, path: impl Into<PathBuf>) -> Self {
        let path = path.into();
        self.function(name, move |arguments, input| tool::start(&path, arguments, input))
    }

    /// Lets `name` stand for a function of the arguments and the standard input, which saves a process.
    #[must_use]
    pub fn function(
        mut self,
        name: &str,
        function: impl Fn(&[String], &[u8]) -> Output + Send + Sync + 'static,
    ) -> Self {
        self.tools.push((name.to_owned(), Box::new(function)));
        self
    }

    /// Checks all cases, on all cores. If `LIT_FILTER` is set, only those whose names contain it.
    ///
    /// # Panics
    /// There is no such case, or some fail. The message names each, with the cause.
    pub fn run(&self) {
        let (mut cases, filter) = (self.cases(), env::var("LIT_FILTER").unwrap_or_default());
        cases.retain(|case| case.contains(&filter));
        assert!(!cases.is_empty(), "no case has '{filter}' in its name");
        let (pending, failures) = (Mutex::new(cases.iter()), Mutex::new(Vec::new()));
        let next = || pending.lock().expect("no thread panics with the lock").next();
        thread::scope(|scope| {
            for _ in 0..thread::available_parallelism().map_or(1, usize::from) {
                scope.spawn(|| {
                    let failed = |case| Some((case, self.check(case).err()?));
                    let own: Vec<_> =
                        std::iter::from_fn(next).map(String::as_str).filter_map(failed).collect();
                    failures.lock().expect("no thread panics with the lock").extend(own);
                });
            }
        });
        let mut failures = failures.into_inner().expect("no thread has panicked");
        failures.sort();
        let mut report = String::new();
        failures.iter().for_each(|(case, cause)| _ = write!(report, "\n\n---- {case}\n{cause}"));
        assert!(failures.is_empty(), "{} of {} cases fail{report}", failures.len(), cases.len());
    }

    /// The sorted names of the cases: their paths in the folder, without `.mlir`. With
    /// [`check`](Self::check), they let a harness make a test of each.
    ///
    /// # Panics
    /// The folder cannot be read, or has no case.
    pub fn cases(&self) -> Vec<String> {
        let entries = WalkDir::new(&self.folder).sort_by_file_name().into_iter();
        let paths = entries.map(|entry| entry.expect("the cases are readable").into_path());
        let name = |path: PathBuf| {
            let name = path.strip_prefix(&self.folder).ok()?.to_str()?;
            Some(name.strip_suffix(".mlir")?.to_owned())
        };
        let cases: Vec<String> = paths.filter_map(name).collect();
        assert!(!cases.is_empty(), "no .mlir file is in {}", self.folder.display());
        cases
    }

    /// Checks the case called `name`.
    ///
    /// # Errors
    /// It fails.
    pub fn check(&self, name: &str) -> Outcome {
        let path = self.folder.join(format!("{name}.mlir"));
        let text = read(&path)?;
        match &script::run_lines(&text)[..] {
            [] => short_form::check(self, &path, &text, ""),
            [flags]
                if flags.is_empty() || flags.trim_start_matches(['\'', '"']).starts_with('-') =>
            {
                short_form::check(self, &path, &text, flags)
            }
            lines => script::run(self, &path, lines),
        }
    }
}

fn read(path: &Path) -> Outcome<String> {
    let text = fs::read_to_string(path);
    let text = text.map_err(|cause| format!("cannot read {}: {cause}", path.display()))?;
    Ok(text.trim_start_matches('\u{feff}').replace("\r\n", "\n"))
}
