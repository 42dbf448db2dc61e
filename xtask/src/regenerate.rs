//! Rewrites the generated files that are committed, or checks that they are current.
//!
//! A module's folder that holds `.td` files gets a `generated.rs`. In `defs`, the folder's name
//! is that of its dialect, which also gets a page in `docs/dialects`. This needs only `ods-gen`,
//! so it works while the committed code is broken. After a change to a grammar, run it twice.

use std::fs;
use std::path::{Path, PathBuf};

use ods_gen::Build;

use crate::{Result, grammars, root};

const DIALECTS: &str = "defs/src";
/// Classes and hooks that several dialects use; nothing is generated from it alone.
const SHARED: &str = "defs/src/shared";
const SOURCE_TREES: [&str; 3] = ["ods-runtime/src", DIALECTS, "ods-opt/src"];

pub fn run(arguments: &[String]) -> Result {
    let (flags, names): (Vec<_>, Vec<_>) = arguments.iter().partition(|word| *word == "--check");
    let mut folders = Vec::new();
    for tree in SOURCE_TREES {
        find_modules(&root().join(tree), &mut folders);
    }
    folders.retain(|folder| !folder.ends_with(SHARED));
    if let Some(name) =
        names.iter().find(|name| !folders.iter().any(|folder| folder.ends_with(name)))
    {
        return Err(format!("error: no folder called `{name}` holds definitions").into());
    }
    folders.retain(|folder| names.is_empty() || names.iter().any(|name| folder.ends_with(name)));

    for name in grammars::NAMES {
        let stem = root().join(grammars::FOLDER).join(name);
        let parser = grammars::parser(name, &fs::read_to_string(stem.with_extension("pest"))?)?;
        update(&stem.with_extension("rs"), &parser, !flags.is_empty())?;
    }

    // One broken dialect does not hold back the others.
    let failures = folders.iter().filter_map(|folder| refresh(folder, !flags.is_empty()).err());
    let failures: Vec<_> = failures.map(|failure| failure.to_string()).collect();
    if failures.is_empty() { Ok(()) } else { Err(failures.join("\n").into()) }
}

/// What is in `folder`, sorted; nothing if it is no folder.
fn entries(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut paths: Vec<_> = entries.map(|entry| entry.path()).collect();
    paths.sort();
    paths
}

fn definition_files(folder: &Path) -> Vec<PathBuf> {
    let is_definition =
        |path: &PathBuf| path.extension().is_some_and(|extension| extension == "td");
    entries(folder).into_iter().filter(is_definition).collect()
}

/// Collects the outermost module folders with definitions; those further in are their includes.
fn find_modules(folder: &Path, found: &mut Vec<PathBuf>) {
    if folder.join("mod.rs").exists() && !definition_files(folder).is_empty() {
        found.push(folder.to_owned());
    } else {
        entries(folder).iter().for_each(|entry| find_modules(entry, found));
    }
}

fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// The definition files in `folder` that none of the others includes.
fn roots(folder: &Path) -> Result<Vec<PathBuf>> {
    let files = definition_files(folder);
    let texts = files.iter().map(fs::read_to_string).collect::<std::io::Result<String>>()?;
    let is_included = |file: &PathBuf| {
        let (name, module) = (name_of(file), name_of(folder));
        [format!("include \"{name}\""), format!("include \"{module}/{name}\"")]
            .iter()
            .any(|line| texts.contains(line))
    };
    Ok(files.into_iter().filter(|file| !is_included(file)).collect())
}

fn refresh(folder: &Path, only_check: bool) -> Result {
    let is_dialect = folder.parent().is_some_and(|parent| parent.ends_with(DIALECTS));
    let mut build = Build::new();
    build.include(root().join(DIALECTS));
    for file in roots(folder)? {
        build.file(file);
    }
    if is_dialect {
        build.dialect(name_of(folder));
    }
    let definitions = build.load()?;
    definitions.warnings().iter().for_each(|warning| eprintln!("{warning}"));
    let [module] = definitions.modules().collect::<Vec<_>>()[..] else {
        return Err(format!("error: `{}` must define exactly one module", folder.display()).into());
    };
    update(&folder.join("generated.rs"), &module.rust(), only_check)?;
    if is_dialect {
        update(
            &root().join(format!("docs/dialects/{}.md", module.name())),
            &module.docs(),
            only_check,
        )?;
    }
    Ok(())
}

fn update(path: &Path, text: &str, only_check: bool) -> Result {
    // Git may check the file out with other line ends.
    if fs::read_to_string(path).is_ok_and(|old| old.lines().eq(text.lines())) {
        return Ok(());
    }
    let shown = path.strip_prefix(root())?.display();
    if only_check {
        return Err(format!("error: `{shown}` is stale: run `cargo xtask regenerate`").into());
    }
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    fs::write(path, text)?;
    eprintln!("wrote {shown}");
    Ok(())
}

#[test]
fn committed_files_are_current() {
    run(&["--check".to_owned()]).unwrap_or_else(|error| panic!("{error}"));
}
