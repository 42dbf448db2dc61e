//! Does the main job outside the checkout, from the packaged crates and from a git URL.
//!
//! Each way, `ods-gen` is installed and makes a crate, which has it as a build dependency.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use crate::tools::{self, cargo};
use crate::{Result, root};

const CRATES: [&str; 10] = [
    "ods-lit",
    "ods-lsp",
    "ods-output",
    "ods-tablegen",
    "ods-gen",
    "ods-runtime",
    "ods-defs",
    "ods-ports",
    "ods-opt",
    "ods-run",
];
const VERSION: &str = env!("CARGO_PKG_VERSION");

const DIALECT: &str = r#"
include "mlir/Interfaces/InferTypeOpInterface.td"
def Demo_Dialect : Dialect { let name = "demo"; }
def Demo_TwiceOp : Op<Demo_Dialect, "twice", [SameOperandsAndResultType]> {
  let arguments = (ins I32:$input);
  let results = (outs I32:$output);
  let assemblyFormat = "$input attr-dict";
}
include "mlir/Dialect/Arith/IR/ArithOps.td"
include "mlir/IR/PatternBase.td"
def : Pat<(Demo_TwiceOp $x), (Arith_AddIOp $x, $x)>;
"#;
const PROGRAM: &str = r#"func.func @f(%a: i32) { %b = "demo.twice"(%a) : (i32) -> i32  return }"#;

pub fn run(arguments: &[String]) -> Result {
    if !arguments.is_empty() {
        return Err("usage: cargo xtask install-check".into());
    }
    from_packages(tempfile::tempdir()?.path())?;
    from_git(tempfile::tempdir()?.path())?;
    println!("the packaged crates and the last commit both install and work");
    Ok(())
}

fn from_packages(folder: &Path) -> Result {
    let selection: String = CRATES.map(|name| format!(" -p {name}")).concat();
    tools::run(&mut cargo(root(), &format!("package --allow-dirty --no-verify{selection}")))?;
    let mut patches = String::from("[patch.crates-io]\n");
    for name in CRATES {
        let archive = tools::target_dir().join(format!("package/{name}-{VERSION}.crate"));
        tools::run(Command::new("tar").current_dir(folder).arg("-xzf").arg(archive))?;
        patches += &format!("{name} = {{ path = \"{name}-{VERSION}\" }}\n");
    }
    // Every crate under the folder now takes the packages for the published ones.
    fs::create_dir(folder.join(".cargo"))?;
    fs::write(folder.join(".cargo/config.toml"), patches)?;
    for name in ["ods-gen", "ods-opt"] {
        install(folder, &["--path", &format!("{name}-{VERSION}")])?;
    }
    new_crate(folder)?;
    check_programs(folder)
}

fn from_git(folder: &Path) -> Result {
    let url = format!("file://{}", root().display());
    let commit =
        tools::output_of(Command::new("git").current_dir(root()).args(["rev-parse", "HEAD"]))?;
    install(folder, &["--git", &url, "--rev", commit.trim(), "ods-gen", "ods-opt"])?;
    let manifest = new_crate(folder)?.join("Cargo.toml");
    let source = format!("git = {url:?}, rev = {:?},", commit.trim());
    let from_git =
        fs::read_to_string(&manifest)?.replace("{ version", &format!("{{ {source} version"));
    fs::write(manifest, from_git)?;
    check_programs(folder)
}

/// Cargo, with one build folder for all that happens under `folder`.
fn cargo_in(folder: &Path, arguments: &str) -> Command {
    let mut cargo = cargo(folder, arguments);
    cargo.env("CARGO_TARGET_DIR", folder.join("target"));
    cargo
}

fn install(folder: &Path, source: &[&str]) -> Result {
    tools::run(cargo_in(folder, "install --debug --root .").args(source))
}

fn installed(folder: &Path, name: &str) -> Command {
    let mut command =
        Command::new(folder.join("bin").join(name).with_extension(env::consts::EXE_EXTENSION));
    command.current_dir(folder);
    command
}

fn new_crate(folder: &Path) -> Result<PathBuf> {
    fs::write(folder.join("Demo.td"), DIALECT)?;
    tools::run(installed(folder, "ods-gen").args(["new", "demo", "Demo.td"]))?;
    Ok(folder.join("demo"))
}

fn check_programs(folder: &Path) -> Result {
    fs::write(folder.join("input.mlir"), PROGRAM)?;
    let mut user_driver = cargo_in(folder, "run --manifest-path demo/Cargo.toml -- input.mlir");
    let mut ods_opt = installed(folder, "ods-opt");
    ods_opt.args(["input.mlir", "--allow-unregistered-dialect"]);
    for (command, expected) in
        [(&mut user_driver, "%0 = demo.twice %arg0"), (&mut ods_opt, "func.func @f(%arg0: i32)")]
    {
        let printed = tools::output_of(command)?;
        if !printed.contains(expected) {
            return Err(format!("{command:?} did not print `{expected}`:\n{printed}").into());
        }
    }
    Ok(())
}
