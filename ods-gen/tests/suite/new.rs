//! The files that `ods-gen new` writes.

use std::fs;

use expect_test::expect_file;

use crate::{DEMO, Run, folder_with};

#[test]
fn a_new_crate_has_a_build_script_a_driver_and_hooks() {
    let folder = folder_with(&[("demo-opt/Demo.td", DEMO)]);
    Run::new(&folder, &["new", "demo-opt", "demo-opt/Demo.td", "-I", "demo-opt"]).output();
    let read = |name| fs::read_to_string(folder.path().join("demo-opt").join(name)).unwrap();
    let names = ["Cargo.toml", "build.rs", "src/lib.rs", "src/main.rs", "src/demo/mod.rs"];
    expect_file!["../new_crate.txt"]
        .assert_eq(&names.map(|name| format!("==> {name}\n{}", read(name))).concat());
    assert!(read("src/demo/hooks.rs").contains("Verify for PourOp"));
}

#[test]
fn an_imported_dialect_gets_no_skeletons() {
    let folder = folder_with(&[("Demo.td", DEMO)]);
    Run::new(&folder, &["new", "demo", "Demo.td", "--import", "--dialect", "demo"]).output();
    let script = fs::read_to_string(folder.path().join("demo/build.rs")).unwrap();
    assert!(script.contains(".dialect(\"demo\")") && script.contains(".import(true)"), "{script}");
    let hooks = fs::read_to_string(folder.path().join("demo/src/demo/hooks.rs")).unwrap();
    assert!(hooks.contains("use ods_runtime::{self as rt, prelude::*};"), "{hooks}");
    assert!(hooks.ends_with("impl Hooks for DemoDialect {}\n"), "{hooks}");
}

#[test]
fn a_refused_run_writes_nothing() {
    let folder =
        folder_with(&[("Demo.td", DEMO), ("broken.td", "def"), ("taken/src/lib.rs", "mine")]);
    for (arguments, cause) in [
        (["new", "taken", "Demo.td"].as_slice(), "exists already"),
        (&["new", "fresh", "broken.td"], "broken.td:1:4"),
        (&["new", "3d", "Demo.td"], "cannot name a crate"),
        (&["new", "fresh", "Demo.td", "--ods-path", "taken"], "no checkout of ods"),
    ] {
        let errors = Run::new(&folder, arguments).errors();
        assert!(errors.contains(cause), "{errors}");
    }
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 3);
    assert_eq!(fs::read_dir(folder.path().join("taken")).unwrap().count(), 1);
}
