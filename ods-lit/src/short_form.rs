//! Checks a case whose `// RUN:` line has only flags for the driver, or that has none.

use std::panic::catch_unwind;
use std::path::{self, Path};

use expect_test::expect_file;

use crate::{Outcome, Suite, file_check, script};

pub(crate) fn check(suite: &Suite, case: &Path, text: &str, flags: &str) -> Outcome {
    let output = suite.run_driver(flags, text)?;
    if flags.contains("verify-diagnostics") {
        return Ok(());
    }
    suite.run_driver(&format!("--check-passes {flags}"), text)?;
    let golden = path::absolute(case.with_extension("out")).map_err(|cause| cause.to_string())?;
    if text.contains("// CHECK") {
        file_check(&case.to_string_lossy(), text, &output)?;
    } else if golden.exists() || code_lines(&output) != code_lines(text) {
        // It prints the difference, or under `UPDATE_EXPECT` writes the file.
        catch_unwind(|| expect_file![&golden].assert_eq(&output)).map_err(|_| {
            format!("the output is not that of {}; UPDATE_EXPECT=1 writes it", golden.display())
        })?;
    }
    if flags.contains("mlir-print") || flags.contains("-interpret") {
        return Ok(());
    }
    let kept = if flags.contains("no-implicit-module") { "--no-implicit-module" } else { "" };
    check_reads_back(suite, &output, kept)
}

fn check_reads_back(suite: &Suite, output: &str, flags: &str) -> Outcome {
    let flags = format!("{flags} --split-input-file --allow-unregistered-dialect");
    let generic = suite.run_driver(&format!("{flags} --mlir-print-op-generic"), output)?;
    let again = suite.run_driver(&flags, &generic)?;
    match output.lines().zip(again.lines()).find(|(first, second)| first != second) {
        Some((first, second)) => Err(format!("printed\n{first}\nwhich reads back as\n{second}")),
        None if again != output => Err("the output reads back with another length".into()),
        None => Ok(()),
    }
}

impl Suite {
    /// What the first tool prints to both streams, errors first, with these `flags` and this `input`.
    ///
    /// # Errors
    /// It fails, or there is no tool.
    pub fn run_driver(&self, flags: &str, input: &str) -> Outcome<String> {
        let (name, driver) = self.tools.first().ok_or("the suite has no tool to give flags to")?;
        let output = driver(&script::words(flags)?, input.as_bytes());
        let errors = String::from_utf8_lossy(&output.stderr);
        match output.status {
            Some(0) => Ok((errors + String::from_utf8_lossy(&output.stdout)).into_owned()),
            _ => Err(format!("{name} {flags}\n{errors}")),
        }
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
