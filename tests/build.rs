//! Generates the test dialects.

use ods_gen::{Build, Error};

fn main() -> Result<(), Error> {
    let files = [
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
    Build::new().file("dialects/Costs.td").generate()?;
    Build::new().file("constraints/Checks.td").generate()?;
    Build::new()
        .file("constraints/Unknown.td")
        .import(true)
        .generate()?;
    Build::new()
        .file("dialects/Imported.td")
        .import(true)
        .generate()
}
