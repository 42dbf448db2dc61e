//! Generates the test dialects.

mod manual;
mod random_formats;

use std::env;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

use ods_gen::{Build, Error};

fn main() -> Result<(), Error> {
    let files = [
        "Fields",
        "Formats",
        "Hooks",
        "Interfaces",
        "Names",
        "Parts",
        "Pretty",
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
    generate_written(&random_formats::write(&out))?;
    for page in
        ["declared-passes", "formats", "hand-written-syntax", "interpreter", "language", "rules"]
    {
        let (source, path) = (format!("../docs/{page}.md"), out.join(format!("{page}.md.td")));
        println!("cargo::rerun-if-changed={source}");
        fs::write(&path, manual::definitions(&fs::read_to_string(source).unwrap())).unwrap();
        generate_written(&path)?;
    }
    Build::new().file("dialects/Algebra.td").generate()?;
    Build::new().file("dialects/Chores.td").generate()?;
    Build::new().file("dialects/Rules.td").generate()?;
    Build::new().file("dialects/Abacus.td").generate()?;
    Build::new().file("dialects/Lowering.td").generate()?;
    Build::new().file("dialects/Costs.td").generate()?;
    Build::new().file("bufferize/Depot.td").generate()?;
    Build::new().file("bytecode/Ledger.td").generate()?;
    Build::new().include("porting/upstream").file("porting/Vault.td").generate()?;
    checks().generate()?;
    Build::new().include("../defs/src/spirv").file("spirv/Extra.td").generate()?;
    Build::new().file("ports/Kiln.td").file("ports/KilnOverlay.td").import(true).generate()?;
    Build::new().include("ports").file("ports/Simplify.td").import(true).ports(true).generate()?;
    let imports = [
        "constraints/Unknown.td",
        "dialects/Imported.td",
        "porting/Foreign.td",
        "porting/MillRust.td",
        "porting/Unported.td",
    ];
    imports.into_iter().try_for_each(|file| Build::new().file(file).import(true).generate())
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

/// Generates from a file that this script has written.
fn generate_written(path: &Path) -> Result<(), Error> {
    // Cargo is told of the file, and would run the script again if it were newer than this run.
    let file = File::options().write(true).open(path);
    file.and_then(|file| file.set_modified(UNIX_EPOCH)).unwrap();
    Build::new().file(path).generate()
}
