//! Runs kernels on Vulkan. The binary that does so says what to install.

use crate::{Result, root, tools};

pub fn run(arguments: &[String]) -> Result {
    let command = "run -p ods-tests --features vulkan --bin run-kernels --";
    tools::run(tools::cargo(root(), command).args(arguments))
}
