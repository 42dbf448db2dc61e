//! The text of generated code, of hook skeletons, of references, and of errors.

use std::fs;
use std::path::{Path, PathBuf};

use expect_test::expect_file;
use ods_gen::{Build, Definitions};

/// The `.td` files in `folder`, sorted. Tests run in the package's folder.
fn cases(folder: &str) -> Vec<PathBuf> {
    let mut paths: Vec<PathBuf> =
        fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "td"));
    paths.sort();
    assert!(!paths.is_empty(), "there are no cases in {folder}");
    paths
}

fn assert_golden(path: impl AsRef<Path>, actual: &str) {
    expect_file![Path::new(env!("CARGO_MANIFEST_DIR")).join(path)].assert_eq(actual);
}

fn load(name: &str) -> Definitions {
    Build::new().file(format!("dialects/{name}.td")).import(name == "Imported").load().unwrap()
}

/// The code below the header, which names the input files.
fn code(text: &str) -> &str {
    text.split_once("\n\n").unwrap().1
}

#[test]
fn generated_code_is_the_golden_and_is_what_was_compiled() {
    for case in cases("dialects") {
        let definitions = load(case.file_stem().unwrap().to_str().unwrap());
        for module in definitions.modules() {
            let (name, rust) = (module.name(), module.rust());
            assert_golden(format!("golden/{name}.rs"), &rust);
            // These two are compiled from their goldens.
            if !["oven", "twins"].contains(&name) {
                let compiled =
                    fs::read_to_string(format!("{}/{name}.rs", env!("OUT_DIR"))).unwrap();
                assert!(
                    code(&compiled) == code(&rust),
                    "the build script generated other code for {name}"
                );
            }
        }
    }
}

#[test]
fn skeletons_hold_every_hook() {
    for name in ["Chores", "Hooks", "Interfaces", "Oven", "Rules", "Values"] {
        for module in load(name).modules() {
            assert_golden(
                format!("golden/{}_skeletons.rs", module.name()),
                &module.hook_skeletons(),
            );
        }
    }
}

#[test]
fn the_reference_lists_every_definition() {
    for name in ["Chores", "Interfaces", "Parts", "Values"] {
        for module in load(name).modules() {
            assert_golden(format!("golden/{}.md", module.name()), &module.docs());
        }
    }
}

#[test]
fn an_import_reports_what_is_unchecked() {
    for module in load("Imported").modules() {
        assert_golden(
            "golden/imported.report",
            &format!("{}\n{}", module.summary(), module.report()),
        );
    }
}

#[test]
fn a_shared_op_name_without_syntax_is_a_warning() {
    assert_golden("golden/twins.stderr", &load("Twins").warnings().join("\n"));
}

/// Each line of a case that must be pointed at ends in `// error`.
#[test]
fn every_mistake_is_reported_at_its_line() {
    for case in cases("errors") {
        let Err(error) = Build::new().file(&case).load() else {
            panic!("{} is accepted", case.display());
        };
        let report = error.to_string();
        let source = fs::read_to_string(&case).unwrap();
        let marked = source.lines().zip(1..).filter(|(line, _)| line.ends_with("// error"));
        let expected: Vec<usize> = marked.map(|(_, number)| number).collect();
        let places = report.lines().filter_map(|line| line.split_once(": error: "));
        let mut reported: Vec<usize> =
            places.map(|(place, _)| place.rsplit(':').nth(1).unwrap().parse().unwrap()).collect();
        reported.sort();
        assert_eq!(reported, expected, "in {}:\n{report}", case.display());
        assert_golden(case.with_extension("stderr"), &format!("{report}\n"));
    }
}

/// The tutorial and the guide to importing have tests of their own.
#[test]
fn the_definitions_in_the_manual_are_sound() {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR"));
    for page in ["formats", "language", "spirv"] {
        let text =
            crate::manual::definitions(&fs::read_to_string(format!("../docs/{page}.md")).unwrap());
        assert!(text.contains("def "), "{page}.md has no definitions");
        let path = folder.join(format!("{page}.md.td"));
        fs::write(&path, text).unwrap();
        let loaded = Build::new().file(path).include("../defs/src/spirv").load();
        assert_eq!(loaded.unwrap().warnings(), [""; 0]);
    }
}
