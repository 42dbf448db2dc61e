//! Times the generator: on the command line, as a build script runs it, and in a user's crate.

use std::fs;
use std::process::Command;

use super::Bench;
use super::race::{race, race_after};
use crate::{Result, tools};

const UPSTREAM: [(&str, &str); 3] = [
    ("arith", "mlir/Dialect/Arith/IR/ArithOps.td"),
    ("spirv", "mlir/Dialect/SPIRV/IR/SPIRVOps.td"),
    ("tosa", "mlir/Dialect/Tosa/IR/TosaOps.td"),
];

const DIALECT: &str = r#"
include "mlir/IR/OpBase.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"
def Sample_Dialect : Dialect { let name = "sample"; let cppNamespace = "::mlir::sample"; }
"#;

/// The traits and bodies that the ops of the sample dialect take in turn. `N` is an op's number.
const OPS: [(&str, &str); 3] = [
    (
        "Pure, SameOperandsAndResultType",
        r#"let arguments = (ins AnyFloat:$lhs, AnyFloat:$rhs, OptionalAttr<I32Attr>:$digits);
           let results = (outs AnyFloat:$result);
           let assemblyFormat = "$lhs `,` $rhs (`digitsN` $digits^)? attr-dict `:` type($result)";"#,
    ),
    (
        "AttrSizedOperandSegments",
        r#"let arguments = (ins Variadic<AnyTensor>:$inputs, Optional<Index>:$size, StrAttr:$label);
           let results = (outs Variadic<AnyTensor>:$outputs);
           let assemblyFormat = "$label `(` $inputs `)` (`sizeN` $size^)? attr-dict `:` functional-type($inputs, $outputs)";"#,
    ),
    (
        r#"AllTypesMatch<["from", "to"]>"#,
        r#"let arguments = (ins MemRefOf<[F32, I32]>:$from, AnyMemRef:$to, UnitAttr:$eager);
           let assemblyFormat = "(`eagerN` $eager^)? $from `into` $to attr-dict `:` type($from)";"#,
    ),
];

const SAMPLE_IN_CPP: &str = r#"
#include "mlir/Bytecode/BytecodeOpInterface.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/OpImplementation.h"
#include "mlir/Interfaces/InferTypeOpInterface.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"
#define GET_OP_CLASSES
#include "decls.inc"
#define GET_OP_CLASSES
#include "defs.inc"
"#;

/// The least that any generator on the same libraries costs to build.
const BASELINE: &str = r#"
[package]
name = "baseline"
edition = "2024"
[dependencies]
pest = { version = "2", default-features = false }
prettyplease = "0.3"
syn = { version = "3", features = ["full"] }
[workspace]
"#;

/// A dialect of `count` ops, no two with the same format, that both generators read.
pub fn sample(count: usize) -> String {
    let op = |(number, (traits, body)): (usize, &(&str, &str))| {
        let body = body.replace("N`", &format!("{number}`"));
        format!(
            "def Sample_Step{number}Op : Op<Sample_Dialect, \"step{number}\", [{traits}]> {{ {body} }}\n"
        )
    };
    DIALECT.to_owned() + &OPS.iter().cycle().take(count).enumerate().map(op).collect::<String>()
}

/// What C++ needs for the ops in `file`: their declarations and their definitions.
fn tblgen(bench: &Bench, file: &str) -> Vec<Command> {
    let mut commands = Vec::new();
    for (backend, output) in [("-gen-op-decls", "decls.inc"), ("-gen-op-defs", "defs.inc")] {
        commands.extend(
            bench.theirs("mlir-tblgen", &[backend, file, "-o", output, "-I", &include(bench)]),
        );
    }
    commands
}

pub fn include(bench: &Bench) -> String {
    bench.mlir.iter().map(|mlir| mlir.include.display().to_string()).collect()
}

/// The build script of a crate that `ods-gen new` makes with `arguments`, as Cargo runs it.
fn build_script(bench: &Bench, arguments: &[&str]) -> Result<Command> {
    let folder = bench.new_crate("scripted", arguments)?;
    // Only the script is wanted, so the crate needs no code and no other dependencies.
    let manifest = fs::read_to_string(folder.join("Cargo.toml"))?;
    fs::write(
        folder.join("Cargo.toml"),
        manifest.replace("[dependencies]", "[target.none.dependencies]"),
    )?;
    fs::write(folder.join("src/lib.rs"), "")?;
    let mut cargo =
        tools::cargo(&folder, "build --lib --message-format json --target-dir ../scripts");
    let messages = tools::output_of(&mut cargo)?;
    let script = messages.lines().rev().find_map(|line| {
        let message: serde_json::Value = serde_json::from_str(line).ok()?;
        let is_script = message["target"]["kind"][0] == "custom-build";
        let is_own = message["manifest_path"].as_str()?.contains("scripted");
        Some(message["filenames"][0].as_str().filter(|_| is_script && is_own)?.to_owned())
    });
    let mut script = Command::new(script.ok_or("Cargo has built no script")?);
    script.current_dir(&folder).env("OUT_DIR", &folder);
    Ok(script)
}

pub fn generate(bench: &Bench) -> Result {
    let both_builds = |case: &str, file: &str, flags: &[&str]| {
        let arguments = [&[file], flags].concat();
        let command = bench.ours("ods-gen", &[&arguments[..], &["-o", "generated.rs"]].concat());
        race(case, command, tblgen(bench, file))?;
        race(
            &format!("{case}, in `build.rs`"),
            build_script(bench, &arguments)?,
            tblgen(bench, file),
        )
    };
    for count in [6, 300, 3000] {
        bench.write("Sample.td", &sample(count))?;
        both_builds(&format!("{count} ops"), "Sample.td", &[])?;
    }
    let include = include(bench);
    for (dialect, file) in UPSTREAM.into_iter().filter(|_| bench.mlir.is_some()) {
        let file = format!("{include}/{file}");
        both_builds(
            &format!("MLIR's {dialect}"),
            &file,
            &["--import", "--dialect", dialect, "-I", &include],
        )?;
        let dump = [&file, "--dump-json", "-o", "records.json", "-I", &include];
        race(
            &format!("MLIR's {dialect} as JSON"),
            bench.ours("ods-gen", &dump),
            bench.theirs("llvm-tblgen", &dump),
        )?;
    }
    Ok(())
}

pub fn user_crate(bench: &Bench) -> Result {
    let build = |name: &str| {
        let mut cargo = tools::cargo(&bench.folder.join(name), "build");
        cargo.env_remove("CARGO_TARGET_DIR");
        cargo
    };
    let remove = |folder: &str| _ = fs::remove_dir_all(bench.folder.join(folder));

    bench.write("baseline/Cargo.toml", BASELINE)?;
    bench.write("baseline/src/main.rs", "fn main() {}")?;
    bench.write("Sample.td", &sample(6))?;
    bench.new_crate("sample", &["Sample.td"])?;
    for name in ["sample", "baseline"] {
        tools::output_of(&mut tools::cargo(&bench.folder.join(name), "fetch"))?;
    }
    let clean = |_| {
        remove("sample/target");
        remove("baseline/target");
        Ok(())
    };
    let case = "clean build, beside `syn`, `prettyplease` and `pest` alone";
    race_after(case, clean, build("sample"), vec![build("baseline")])?;

    bench.write("sample.cpp", SAMPLE_IN_CPP)?;
    for count in [6, 50, 300] {
        bench.write("Sample.td", &sample(count))?;
        tools::output_of(&mut build("sample"))?;
        let mut theirs = tblgen(bench, "Sample.td");
        theirs.extend(bench.compiler(&["-c", "sample.cpp"]));
        let add_an_op = |round: usize| bench.write("Sample.td", &sample(count + round + 1));
        race_after(
            &format!("rebuild after an edit, {count} ops"),
            add_an_op,
            build("sample"),
            theirs,
        )?;
    }
    Ok(())
}
