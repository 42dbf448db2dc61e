//! Imports each of MLIR's installed dialects, and sends the examples of its ops to `mlir-opt` and
//! back as bytecode.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use ods_gen::Build;

use super::examples::{Example, GENERIC, valid_examples};
use super::imports::outermost_files;
use crate::tools::{self, Mlir};
use crate::{Result, root};

/// The share of the examples that must survive both ways.
const TARGET: f64 = 0.9;

/// What one dialect is imported from.
#[derive(Default)]
struct Import {
    files: Vec<PathBuf>,
    ops: BTreeSet<String>,
}

/// Tries the dialects that are `wanted`, or else all.
pub fn run(wanted: &[String]) -> Result {
    let (mlir, ods_gen) = (Mlir::find()?, tools::build("ods-gen", "ods-gen")?);
    let (mut total, mut survivors) = (0, 0);
    for (dialect, import) in imports(&mlir)? {
        if !wanted.is_empty() && !wanted.contains(&dialect) {
            continue;
        }
        let definitions = build_of(&mlir, &import.files).dialect(&dialect).load()?;
        let own = definitions.modules().find(|module| module.name() == dialect);
        let examples = valid_examples(&mlir, &own.map(|module| module.docs()).unwrap_or_default())?;
        if examples.is_empty() {
            continue;
        }
        let driver = build_driver(&mlir, &ods_gen, &dialect, &import.files)?;
        let lost = Trip { mlir: &mlir, driver: &driver }.lost(&examples)?;
        println!("{dialect:>16}: {} of {}", examples.len() - lost.len(), examples.len());
        lost.iter().for_each(|fault| println!("{:18}{fault}", ""));
        total += examples.len();
        survivors += examples.len() - lost.len();
    }
    let share = survivors as f64 / total.max(1) as f64;
    println!("{survivors} of {total} examples survive as bytecode: {:.1}%", 100.0 * share);
    if share < TARGET { Err(format!("the target is {}%", 100.0 * TARGET).into()) } else { Ok(()) }
}

/// The folders in which the includes of `files` are found.
fn include_folders<'a>(mlir: &'a Mlir, files: &'a [PathBuf]) -> impl Iterator<Item = &'a Path> {
    [&*mlir.include].into_iter().chain(files.iter().filter_map(|file| file.parent()))
}

fn build_of(mlir: &Mlir, files: &[PathBuf]) -> Build {
    let mut build = Build::new();
    files.iter().fold(build.import(true), Build::file);
    include_folders(mlir, files).fold(&mut build, Build::include);
    build
}

fn imports(mlir: &Mlir) -> Result<BTreeMap<String, Import>> {
    let mut found = Vec::new();
    for file in outermost_files(&mlir.include.join("mlir/Dialect"))? {
        for module in build_of(mlir, std::slice::from_ref(&file)).load()?.modules() {
            let ops: BTreeSet<_> =
                module.constraint_counts().map(|(op, _)| op.to_owned()).collect();
            found.push((module.name().to_owned(), file.clone(), ops));
        }
    }
    // A file is left out if larger ones have all its ops.
    found.sort_by_key(|(.., ops)| std::cmp::Reverse(ops.len()));
    let mut imports = BTreeMap::<String, Import>::new();
    for (dialect, file, ops) in found.into_iter().filter(|(.., ops)| !ops.is_empty()) {
        let import = imports.entry(dialect).or_default();
        if !ops.is_subset(&import.ops) {
            import.files.push(file);
            import.ops.extend(ops);
        }
    }
    Ok(imports)
}

/// Builds what `ods-gen new` writes for `dialect`, and gives the path of its binary.
fn build_driver(mlir: &Mlir, ods_gen: &Path, dialect: &str, files: &[PathBuf]) -> Result<PathBuf> {
    let (home, name) = (tools::target_dir().join("conformance"), format!("{dialect}-opt"));
    let folder = home.join(&name);
    if folder.exists() {
        fs::remove_dir_all(&folder)?;
    }
    let mut new = Command::new(ods_gen);
    new.arg("new").arg(&folder).args(files).args(["--import", "--dialect", dialect]);
    new.arg("--ods-path").arg(root());
    new.args(include_folders(mlir, files).flat_map(|folder| [Path::new("-I"), folder]));
    tools::output_of(&mut new)?;
    let mut build = tools::cargo(&folder, "build --config profile.dev.debug=false --target-dir");
    tools::output_of(build.arg(home.join("target")).env("CARGO_INCREMENTAL", "0"))?;
    Ok(home.join("target/debug").join(name))
}

struct Trip<'a> {
    mlir: &'a Mlir,
    driver: &'a Path,
}

impl Trip<'_> {
    /// What goes wrong with each example that does not survive. Most do, so they travel together.
    fn lost(&self, examples: &[Example]) -> Result<Vec<String>> {
        let text: String = examples.iter().map(|example| &example.text[..]).collect();
        Ok(match (self.both_ways(text.as_bytes()), examples) {
            (Ok(()), _) => Vec::new(),
            (Err(fault), [only]) => vec![format!("{}: {fault}", only.op)],
            (Err(_), _) => {
                let (first, second) = examples.split_at(examples.len() / 2);
                [self.lost(first)?, self.lost(second)?].concat()
            }
        })
    }

    /// Checks each direction alone, so that a mistake cannot undo itself.
    fn both_ways(&self, text: &[u8]) -> Result {
        let run = |mut command: Command, flags: &[&str], input: &[u8]| -> Result<Vec<u8>> {
            let output = tools::filter(command.args(GENERIC).args(flags), input)?;
            let errors = String::from_utf8_lossy(&output.stderr);
            let error: String = errors.chars().take_while(|&c| c != '\n').take(200).collect();
            if output.status.success() { Ok(output.stdout) } else { Err(error.into()) }
        };
        let ours = |flags, input: &[u8]| run(Command::new(self.driver), flags, input);
        let theirs = |flags, input: &[u8]| run(self.mlir.command("mlir-opt"), flags, input);
        let (emit, expected) = (&["--emit-bytecode"][..], theirs(&[], text)?);
        let written = ours(emit, text).and_then(|file| theirs(&[], &file));
        if written.map_err(|fault| format!("writing: {fault}"))? != expected {
            return Err("mlir-opt reads other IR than was written".into());
        }
        let read = ours(&[], &theirs(emit, text)?).and_then(|text| theirs(&[], &text));
        if read.map_err(|fault| format!("reading: {fault}"))? != expected {
            return Err("other IR is read than mlir-opt wrote".into());
        }
        Ok(())
    }
}
