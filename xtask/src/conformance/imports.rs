//! Counts how many constraints of MLIR's installed dialects an import translates, and tries
//! the translations.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use ods_gen::{Build, ConstraintCounts};

use super::files_in;
use crate::tools::{self, Mlir};
use crate::{Result, root};

/// The share of the constraints that must need no hook.
const TARGET: f64 = 0.95;

/// Prints the counts of each dialect and their sum, which must reach the target.
pub fn run() -> Result {
    let include = Mlir::find()?.include;
    // Several files may define one op.
    let mut ops = BTreeMap::new();
    for file in outermost_files(&include.join("mlir/Dialect"))? {
        let mut build = Build::new();
        build.file(&file).include(&include).include(file.parent().unwrap_or(&include));
        for module in build.import(true).load()?.modules() {
            ops.extend(module.constraint_counts().map(|(op, counts)| (op.to_owned(), counts)));
        }
    }
    let mut dialects = BTreeMap::<_, Vec<_>>::new();
    for (op, counts) in &ops {
        dialects.entry(op.split('.').next()).or_default().push(*counts);
    }
    for (dialect, counts) in dialects {
        let ConstraintCounts { total, translated } = counts.into_iter().sum();
        println!("{:>16}: {translated} of {total}", dialect.unwrap_or_default());
    }
    let ConstraintCounts { total, translated } = ops.into_values().sum();
    let share = translated as f64 / total as f64;
    println!(
        "{translated} of {total} constraints on operands, results and attributes are translated: {:.1}%",
        100.0 * share
    );
    if share < TARGET {
        return Err(format!("the target is {}%", 100.0 * TARGET).into());
    }
    // The tests of constraints then run on what MLIR's own C++ for them translates to.
    let mut tests = tools::cargo(root(), "test --package ods-tests --test suite constraints::");
    tools::run(tests.env("ODS_CHECKS_INCLUDE", include))
}

/// The `.td` files under `folder` that define ops, or include files that do, and that no other includes.
pub fn outermost_files(folder: &Path) -> Result<Vec<PathBuf>> {
    let files = files_in(folder, "td")?;
    let texts: Vec<String> =
        files.iter().map(fs::read_to_string).collect::<std::io::Result<_>>()?;
    let included: Vec<_> = texts
        .iter()
        .flat_map(|text| text.lines())
        .filter_map(|line| line.strip_prefix("include \"")?.split('"').next())
        .collect();
    let is_included = |file: &PathBuf| included.iter().any(|path| file.ends_with(path));
    let has_ops = |text: &str| {
        ["let arguments", "let results", "Op<", "Ops.td\""].iter().any(|sign| text.contains(sign))
    };
    let wanted =
        files.iter().zip(&texts).filter(|(file, text)| !is_included(file) && has_ops(text));
    Ok(wanted.map(|(file, _)| file.clone()).collect())
}
