//! Compares ods with the tools of MLIR, SPIR-V and Vulkan that are installed.

mod binaries;
mod bytecode;
mod cases;
mod examples;
mod fields;
mod grammar;
mod imports;
mod meanings;
mod objects;

use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use crate::{Result, root, tools};

const USAGE: &str = "usage: cargo xtask conformance [DIR | --binaries | --bytecode [DIALECT].. | --fields | --grammar | --imports | --kernels [FILTER] | --meanings | --objects]";

pub fn run(arguments: &[String]) -> Result {
    match arguments {
        [] => {
            kernels(&[])?;
            binaries::run()?;
            fields::run()?;
            grammar::run()?;
            imports::run()?;
            bytecode::run(&[])?;
            meanings::run()?;
            objects::run()?;
            cases::run(&root().join("ods-opt/tests/cases"))
        }
        [flag] if flag == "--binaries" => binaries::run(),
        [flag] if flag == "--fields" => fields::run(),
        [flag] if flag == "--grammar" => grammar::run(),
        [flag, rest @ ..] if flag == "--bytecode" => bytecode::run(rest),
        [flag] if flag == "--imports" => imports::run(),
        [flag] if flag == "--meanings" => meanings::run(),
        [flag] if flag == "--objects" => objects::run(),
        [flag, rest @ ..] if flag == "--kernels" => kernels(rest),
        [folder] => cases::run(Path::new(folder)),
        _ => Err(USAGE.into()),
    }
}

/// Runs kernels on Vulkan. The binary that does so says what to install.
fn kernels(arguments: &[String]) -> Result {
    let command = "run -p ods-tests --features vulkan --bin run-kernels --";
    tools::run(tools::cargo(root(), command).args(arguments))
}

/// The files under `folder` with this extension, sorted.
fn files_in(folder: &Path, wanted: &str) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in WalkDir::new(folder).follow_links(true).min_depth(1).sort_by_file_name() {
        let path = entry?.into_path();
        if path.is_file() && path.extension().is_some_and(|extension| extension == wanted) {
            files.push(path);
        }
    }
    Ok(files)
}
