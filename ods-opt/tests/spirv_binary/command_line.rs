//! Runs the `ods-translate` binary.

use std::fs;
use std::path::Path;
use std::process::Command;

use expect_test::expect;
use ods_opt::spirv_binary::to_bytes;

use crate::{binary_of, case_text, text_of};

/// The exit status, and standard output followed by standard error.
fn translate(folder: &Path, flags: &str) -> (i32, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_ods-translate"));
    let output = command.args(flags.split(' ')).current_dir(folder).output().unwrap();
    (
        output.status.code().unwrap(),
        String::from_utf8([output.stdout, output.stderr].concat()).unwrap(),
    )
}

#[test]
fn files_go_both_ways_and_survive_errors() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, text) = (folder.path(), case_text("shader"));
    let binary = binary_of(&text).unwrap();
    fs::write(folder.join("in.mlir"), &text).unwrap();
    for flags in [
        "in.mlir --serialize-spirv -o out.spv",
        "-no-implicit-module -serialize-spirv in.mlir -o out.spv",
    ] {
        assert_eq!(translate(folder, flags), (0, String::new()));
        assert_eq!(fs::read(folder.join("out.spv")).unwrap(), to_bytes(&binary));
    }
    assert_eq!(translate(folder, "--deserialize-spirv out.spv"), (0, text_of(&binary).unwrap()));

    fs::write(folder.join("bad.mlir"), "\n  spirv.module Logical GLSL450 {}\n").unwrap();
    let refused = [
        "bad.mlir --serialize-spirv -o out.spv",
        "in.mlir --deserialize-spirv -o out.spv",
        "in.mlir -o out.spv",
        "in.mlir --serialize-spirv --deserialize-spirv",
    ];
    let outcomes = refused.map(|flags| translate(folder, flags));
    assert!(outcomes.iter().all(|&(status, _)| status == 1));
    expect![[r#"
        bad.mlir:2:3: error: 'spirv.module' op must say which version it `requires`, as in `requires #spirv.vce<v1.3, [Shader], []>`
          spirv.module Logical GLSL450 {}
          ^
        ods-translate: error: in.mlir: word 0: this is no SPIR-V binary: it lacks the magic number
        ods-translate: error: no translation is named; '--help' lists them
        ods-translate: error: '--deserialize-spirv' cannot be used together with '--serialize-spirv'
    "#]].assert_eq(&outcomes.map(|(_, message)| message).concat());
    assert_eq!(fs::read(folder.join("out.spv")).unwrap(), to_bytes(&binary));
}
