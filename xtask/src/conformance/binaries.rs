//! Checks the binaries of the project's SPIR-V cases with `spirv-val`: as they are written, and as
//! they are written again after they were read.
//!
//! A case with a `// NOT VALIDATED:` line, which says why, is left out.

use std::fs;
use std::process::Command;

use super::files_in;
use crate::{Result, root, tools};

pub fn run() -> Result {
    tools::output_of(Command::new("spirv-val").arg("--version"))
        .or(Err("`spirv-val` is not installed. On Debian, install `spirv-tools`"))?;
    let translate = tools::build("ods-opt", "ods-translate")?;
    let folder = tempfile::tempdir()?;
    let mut count = 0;
    for read_back in files_in(&root().join("ods-opt/tests/spirv_binary/cases"), "out")? {
        let case = read_back.with_extension("mlir");
        if fs::read_to_string(&case)?.contains("// NOT VALIDATED:") {
            continue;
        }
        for module in [case, read_back] {
            let binary = folder.path().join(module.file_name().unwrap_or_default());
            let mut serialize = Command::new(&translate);
            tools::run(serialize.arg(module).args(["--serialize-spirv", "-o"]).arg(&binary))?;
            tools::run(Command::new("spirv-val").arg(&binary))?;
            count += 1;
        }
    }
    if count == 0 {
        return Err("there are no SPIR-V cases".into());
    }
    println!("all {count} binaries are valid");
    Ok(())
}
