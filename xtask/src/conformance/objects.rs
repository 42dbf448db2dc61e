//! Runs the object files of `ods-run` for AArch64 in an emulator, beside the interpreter.

use std::process::Command;

use crate::{Result, root, tools};

const INSTALL: &str = "a compiler and an emulator for AArch64 are not installed. On Debian, install \
                       `qemu-user gcc-aarch64-linux-gnu libc6-dev-arm64-cross`";

pub fn run() -> Result {
    for program in ["aarch64-linux-gnu-gcc", "qemu-aarch64"] {
        tools::output_of(Command::new(program).arg("--version")).or(Err(INSTALL))?;
    }
    tools::run(&mut tools::cargo(root(), "test --workspace --test native on_aarch64 -- --ignored"))
}
