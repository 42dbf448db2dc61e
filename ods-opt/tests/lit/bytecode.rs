//! Runs the `ods-opt` binary on files of bytecode.

use std::fs;

use crate::command_line::{fail, succeed};

pub fn is_rewritten_in_place() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("model.mlirbc");
    let path = path.to_str().unwrap();
    let data = "AB".repeat(10_000);
    let constant = "arith.constant dense_resource<weights> : tensor<10000xi8>";
    let text = format!(
        "%0 = {constant}\n%1 = {constant}\nvector.print str \"\"\n\
         {{-# dialect_resources: {{ builtin: {{ weights: \"0x40000000{data}\" }} }} #-}}"
    );
    succeed(&["--emit-bytecode", "-o", path], &text);
    succeed(&[path, "--emit-bytecode", "--emit-bytecode-version=1", "-o", path], "");
    assert!(fs::read(path).unwrap().starts_with(b"ML\xEFR\x03"));
    assert_eq!(succeed(&[path, "--split-input-file"], ""), succeed(&[], &text));

    let whole = fs::read(path).unwrap();
    fs::write(path, &whole[..100]).unwrap();
    let error = fail(&[path, "-o", path], "");
    assert!(
        error.starts_with(&format!("{path}:0:0: error: in the bytecode at offset ")),
        "{error}"
    );
    assert_eq!(fs::read(path).unwrap(), whole[..100]);
}
