//! `ods-bench-check CHECKS INPUT` does what `FileCheck CHECKS --input-file INPUT` does.

use std::error::Error;
use std::fs;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().collect();
    let [_, checks, input] = &arguments[..] else {
        return Err("usage: ods-bench-check CHECKS INPUT".into());
    };
    Ok(ods_lit::file_check(checks, &fs::read_to_string(checks)?, &fs::read_to_string(input)?)?)
}
