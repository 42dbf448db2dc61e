//! Generates the test dialects.

mod random_formats;

use std::env;
use std::path::PathBuf;

use ods_gen::{Build, Error};

fn main() -> Result<(), Error> {
    let files = [
        "Formats",
        "Hooks",
        "Interfaces",
        "Names",
        "Parts",
        "Results",
        "Traits",
        "Values",
    ];
    let mut dialects = Build::new();
    for name in files {
        dialects.file(format!("dialects/{name}.td"));
    }
    dialects.generate()?;
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("Cargo runs the build script"));
    Build::new().file(random_formats::write(&out)).generate()?;
    Build::new().file("dialects/Costs.td").generate()?;
    Build::new().file("bufferize/Depot.td").generate()?;
    checks().generate()?;
    Build::new()
        .include("../defs/src/spirv")
        .file("spirv/Extra.td")
        .generate()?;
    let imports = [
        "constraints/Unknown.td",
        "dialects/Imported.td",
        "porting/Foreign.td",
        "porting/MillRust.td",
    ];
    imports
        .into_iter()
        .try_for_each(|file| Build::new().file(file).import(true).generate())
}

/// `cargo xtask conformance` tries the constraints again as MLIR's own files define them, in C++.
fn checks() -> Build {
    println!("cargo::rerun-if-env-changed=ODS_CHECKS_INCLUDE");
    let mut build = Build::new();
    if let Some(folder) = env::var_os("ODS_CHECKS_INCLUDE") {
        build.include(folder);
    }
    build.file("constraints/Checks.td");
    build
}
