//! Times the language servers from an edit to its diagnostics. `tblgen-lsp-server` checks only
//! TableGen, and `mlir-lsp-server` asks for the whole text at each edit.

#[path = "../../../tests/editor.rs"]
mod editor;

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use self::editor::Editor;
use super::race::report;
use super::{Bench, generator};
use crate::Result;

const EDITS: usize = 21;

const FUNCTION: &str = "func.func @f_N(%a: i32, %b: i32) -> i32 {
  %sum = arith.addi %a, %b : i32
  %less = arith.cmpi slt, %sum, %b : i32
  %picked = arith.select %less, %sum, %a : i32
  return %picked : i32
}
";

pub fn editors(bench: &Bench) -> Result {
    let include = generator::include(bench);
    let definitions = |case: &str, path: &Path, flags: &[&str]| {
        let ours = bench.ours("ods-gen", &[&["lsp"], flags].concat());
        let folder = format!("--tablegen-extra-dir={include}");
        compare(case, path, ours, bench.theirs("tblgen-lsp-server", &[&folder]))
    };
    for count in [50, 3000] {
        let name = format!("editors/{count}/Sample.td");
        bench.write(&name, &generator::sample(count))?;
        definitions(&format!("edit a dialect of {count} ops"), &bench.folder.join(name), &[])?;
    }
    if let Some(mlir) = &bench.mlir {
        let path = mlir.include.join("mlir/Dialect/SPIRV/IR/SPIRVOps.td");
        definitions("edit MLIR's SPIR-V", &path, &["-I", &include, "--import"])?;
    }
    for count in [200, 20_000] {
        let function = |number| FUNCTION.replace("_N", &format!("{number}"));
        bench.write("editors/edited.mlir", &(0..count).map(function).collect::<String>())?;
        compare(
            &format!("edit IR of {} ops", count * 5),
            &bench.folder.join("editors/edited.mlir"),
            bench.ours("ods-opt", &["--lsp"]),
            bench.theirs("mlir-lsp-server", &[]),
        )?;
    }
    Ok(())
}

fn compare(case: &str, path: &Path, ours: Command, theirs: Vec<Command>) -> Result {
    let theirs = theirs.into_iter().find(|server| Path::new(server.get_program()).exists());
    let theirs = theirs.map(|server| latency(server, path)).transpose()?;
    report(case, latency(ours, path)?, theirs);
    Ok(())
}

/// The median of the seconds that `server` takes to check the file after a key is typed.
fn latency(mut server: Command, path: &Path) -> Result<f64> {
    let mut editor = Editor::start(server.stderr(Stdio::null()));
    let mut buffer = editor.open(path, &fs::read_to_string(path)?);
    // A server that stops at an error would have less to do.
    if let Some(error) = editor.wait_for(&buffer).iter().find(|found| found["severity"] == 1) {
        return Err(format!("{server:?} finds an error: {error}").into());
    }
    let mut times = [0.0; EDITS].map(|_| {
        let (message, start) = (editor.change(&mut buffer, 0..0, " "), Instant::now());
        editor.write(&message);
        editor.wait_for(&buffer);
        start.elapsed().as_secs_f64()
    });
    editor.shut_down();
    times.sort_by(f64::total_cmp);
    Ok(times[EDITS / 2])
}
