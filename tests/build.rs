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
    Build::new().file("constraints/Checks.td").generate()?;
    Build::new()
        .file("constraints/Unknown.td")
        .import(true)
        .generate()?;
    Build::new().file("bufferize/Depot.td").generate()?;
    Build::new()
        .file("dialects/Imported.td")
        .import(true)
        .generate()
}
