//! Runs `ods-opt` on each `.mlir` file under `tests/cases`, with the flags of its `// RUN:` line.
//!
//! - With `--verify-diagnostics`, the `expected-*` comments must be met.
//! - Otherwise the output must be that of the `.out` file beside the case. A case with no such
//!   file must print as it is written, apart from comments, blank lines and the outer module.
//!   `UPDATE_EXPECT=1` writes the `.out` files.
//! - Its passes must also get through `--check-passes`, unless it says `--check-passes=false`.
//! - Whatever is printed without `--mlir-print-*` flags must read back, through generic form too.

mod bytecode;
mod command_line;
mod size;

use std::fs;
use std::path::{Path, PathBuf};

use expect_test::expect_file;
use libtest_mimic::{Arguments, Failed, Trial};
use ods_runtime::driver::Streams;
use walkdir::WalkDir;

const CASES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cases");

fn main() {
    let cases = cases_in(Path::new(CASES));
    assert!(!cases.is_empty(), "no cases in {CASES}");
    let trials = cases.into_iter().map(|case| {
        let name =
            case.strip_prefix(CASES).expect("a case is in the folder of cases").with_extension("");
        Trial::test(name.display().to_string(), move || check(&case))
    });
    libtest_mimic::run(
        &Arguments::from_args(),
        trials.chain(command_line::trials()).chain(size::trials()).collect(),
    )
    .exit();
}

fn cases_in(folder: &Path) -> Vec<PathBuf> {
    let entries = WalkDir::new(folder).sort_by_file_name().into_iter();
    let paths = entries.map(|entry| entry.expect("the cases are readable").into_path());
    paths.filter(|path| path.extension().is_some_and(|extension| extension == "mlir")).collect()
}

fn check(case: &Path) -> Result<(), Failed> {
    let text = fs::read_to_string(case)?;
    let flags = text.lines().find_map(|line| line.strip_prefix("// RUN:")).unwrap_or_default();
    let output = run(flags, &text)?;
    if !flags.contains("verify-diagnostics") {
        run(&format!("--check-passes {flags}"), &text)?;
    }
    let golden = case.with_extension("out");
    if !flags.contains("verify-diagnostics")
        && (golden.exists() || code_lines(&output) != code_lines(&text))
    {
        expect_file![golden].assert_eq(&output);
    }
    if flags.contains("mlir-print")
        || flags.contains("--interpret")
        || flags.contains("verify-diagnostics")
    {
        return Ok(());
    }
    check_reads_back(
        &output,
        if flags.contains("no-implicit-module") { "--no-implicit-module" } else { "" },
    )
}

fn check_reads_back(output: &str, flags: &str) -> Result<(), Failed> {
    let flags = format!("{flags} --split-input-file --allow-unregistered-dialect");
    let again = run(&flags, &run(&format!("{flags} --mlir-print-op-generic"), output)?)?;
    match output.lines().zip(again.lines()).find(|(first, second)| first != second) {
        Some((first, second)) => {
            Err(format!("printed\n{first}\nwhich reads back as\n{second}").into())
        }
        None if again != output => Err("the output reads back with another length".into()),
        None => Ok(()),
    }
}

/// What `ods-opt` prints to both streams, if it succeeds.
fn run(flags: &str, input: &str) -> Result<String, Failed> {
    let words = shlex::split(&format!("ods-opt {flags}")).ok_or("the flags have an open quote")?;
    let (mut stdout, mut stderr) = (Vec::new(), Vec::new());
    let streams =
        Streams { stdin: &mut input.as_bytes(), stdout: &mut stdout, stderr: &mut stderr };
    match ods_opt::driver().run(words, streams) {
        true => Ok(String::from_utf8([stderr, stdout].concat())?),
        false => Err(format!("ods-opt {flags}\n{}", String::from_utf8(stderr)?).into()),
    }
}

/// The trimmed lines that hold code, without the modules that the parser adds.
fn code_lines(text: &str) -> Vec<&str> {
    let mut is_in_module = false;
    let code = text.lines().filter(|&line| {
        let is_border = line == if is_in_module { "}" } else { "module {" };
        is_in_module ^= is_border;
        !is_border
    });
    code.map(str::trim).filter(|line| !line.is_empty() && !line.starts_with("//")).collect()
}
