//! Compares `ods-opt` with an installed `mlir-opt`.
//!
//! Both read each `.mlir` file with the flags of its first `// RUN:` line, and must print the same
//! and refuse the same parts. The wording of errors is not compared. A file with a `// DIFFERS:`
//! line, which says why, is left out.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use walkdir::WalkDir;

use crate::tools::{self, Mlir};
use crate::{Result, root};

pub fn run(arguments: &[String]) -> Result {
    let folder = match arguments {
        [] => {
            crate::kernels::run(&[])?;
            crate::binaries::run()?;
            crate::imports::run()?;
            root().join("ods-opt/tests/cases")
        }
        [flag] if flag == "--binaries" => return crate::binaries::run(),
        [flag] if flag == "--imports" => return crate::imports::run(),
        [flag, rest @ ..] if flag == "--kernels" => return crate::kernels::run(rest),
        [folder] => folder.into(),
        _ => {
            return Err(
                "usage: cargo xtask conformance [DIR | --binaries | --imports | --kernels [FILTER]]".into(),
            );
        }
    };
    let mlir = Mlir::find()?;
    tools::run(&mut tools::cargo(root(), "build -p ods-opt --bin ods-opt"))?;
    let ods_opt = tools::target_dir().join("debug/ods-opt");
    let (mut compared, mut different) = (0, 0);
    for case in files_in(&folder, "mlir")? {
        let text = String::from_utf8_lossy(&fs::read(&case)?).into_owned();
        if text.contains("// DIFFERS:") {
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

/// The files under `folder` with this extension, sorted.
pub fn files_in(folder: &Path, wanted: &str) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in WalkDir::new(folder).follow_links(true).min_depth(1).sort_by_file_name() {
        let path = entry?.into_path();
        if path.is_file() && path.extension().is_some_and(|extension| extension == wanted) {
            files.push(path);
        }
    }
    Ok(files)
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
