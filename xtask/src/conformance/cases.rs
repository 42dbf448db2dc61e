//! Compares `ods-opt` with an installed `mlir-opt`.
//!
//! Both read each `.mlir` file with the flags of its first `// RUN:` line, and must print the same
//! and refuse the same parts. The wording of errors is not compared. A file with a `// DIFFERS:`
//! line, which says why, is left out, and so is one that is interpreted.

use std::fs;
use std::path::Path;
use std::process::{Command, Output};

use super::files_in;
use crate::Result;
use crate::tools::{self, Mlir};

pub fn run(folder: &Path) -> Result {
    let mlir = Mlir::find()?;
    let ods_opt = tools::build("ods-opt", "ods-opt")?;
    let (mut compared, mut different) = (0, 0);
    for case in files_in(folder, "mlir")? {
        let text = String::from_utf8_lossy(&fs::read(&case)?).into_owned();
        if text.contains("// DIFFERS:") || text.contains("--interpret") {
            continue;
        }
        let flags = flags_of(&text);
        let run =
            |mut command: Command| command.args(&flags).stdin(fs::File::open(&case)?).output();
        compared += 1;
        let (ours, theirs) = (run(Command::new(&ods_opt))?, run(mlir.command("mlir-opt"))?);
        if let Some(difference) = difference(&ours, &theirs) {
            println!("{}: {difference}", case.display());
            different += 1;
        }
    }
    match (compared, different) {
        (0, _) => Err(format!("no .mlir files in {}", folder.display()).into()),
        (_, 0) => {
            println!("all {compared} files agree with mlir-opt");
            Ok(())
        }
        _ => Err(format!("{different} of {compared} files differ").into()),
    }
}

/// The flags of the first command of the first `// RUN:` line, but for those that name an output
/// file or turn refusals into successes.
fn flags_of(text: &str) -> Vec<String> {
    let line = text.lines().find_map(|line| line.strip_prefix("// RUN:")).unwrap_or_default();
    let words = shlex::split(line).unwrap_or_default().into_iter();
    let is_wanted = |flag: &str| {
        let name = flag.trim_start_matches('-').split('=').next();
        flag.starts_with('-') && !matches!(name, Some("" | "o" | "verify-diagnostics"))
    };
    words.take_while(|word| word != "|").filter(|word| is_wanted(word)).collect()
}

fn difference(ours: &Output, theirs: &Output) -> Option<String> {
    let text = |bytes| String::from_utf8_lossy(bytes);
    let (our_text, their_text) = (text(&ours.stdout), text(&theirs.stdout));
    if ours.status.success() != theirs.status.success() {
        let (who, refusal) =
            if ours.status.success() { ("mlir-opt", theirs) } else { ("ods-opt", ours) };
        return Some(format!(
            "only {who} fails: {}",
            text(&refusal.stderr).lines().next().unwrap_or_default()
        ));
    }
    let mut lines = (1..).zip(our_text.lines().zip(their_text.lines()));
    match lines.find(|(_, (ours, theirs))| ours != theirs) {
        Some((number, (ours, theirs))) => Some(format!(
            "line {number} of the output differs\n  ods-opt:  {ours}\n  mlir-opt: {theirs}"
        )),
        None => (our_text != their_text).then(|| "the outputs differ in length".to_owned()),
    }
}
