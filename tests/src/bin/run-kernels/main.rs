//! Compiles kernels, checks the binaries with `spirv-val`, runs them on Vulkan and compares the numbers
//! with plain Rust. `cargo xtask conformance --kernels [FILTER]` starts it.

mod arithmetic;
mod binary;
mod device;
mod kernels;

use std::process::{Command, ExitCode};
use std::sync::Mutex;

use device::Device;
use libtest_mimic::{Arguments, Trial};

fn main() -> ExitCode {
    if Command::new("spirv-val").arg("--version").output().is_err() {
        eprintln!("spirv-val is missing: install the package spirv-tools");
        return ExitCode::FAILURE;
    }
    match Device::open() {
        Ok(device) => {
            println!("kernels run on {}", device.name);
            binary::DEVICE.get_or_init(|| Mutex::new(device));
        }
        Err(cause) => {
            eprintln!(
                "Vulkan does not start ({cause}): install the packages libvulkan1 and mesa-vulkan-drivers"
            );
            return ExitCode::FAILURE;
        }
    }
    let trials = kernels::trials().into_iter().chain(arithmetic::trials()).collect();
    libtest_mimic::run(&Arguments::from_args(), trials).exit_code()
}

/// A trial that fails if `check` panics.
fn trial(name: impl Into<String>, check: impl FnOnce() + Send + 'static) -> Trial {
    Trial::test(name, move || {
        check();
        Ok(())
    })
}
