//! Tasks for working on ods, run as `cargo xtask TASK`.

mod bench;
mod conformance;
mod grammars;
mod install;
mod portability;
mod regenerate;
mod tools;

use std::path::Path;
use std::process::ExitCode;

const USAGE: &str = "usage: cargo xtask TASK

  regenerate [--check] [NAME]...  rewrite the committed code and docs, or those of the named
                                  folders; with --check, only fail if any is stale
  conformance [DIR | --imports]   count the constraints of MLIR's dialects that an import
                                  translates, and compare ods-opt with an installed mlir-opt on
                                  our cases; or only compare under DIR, or only count
  conformance --kernels [FILTER]  only run kernels on Vulkan, which plain conformance does first
  conformance --bytecode [NAME].. only send the examples of imported dialects to mlir-opt and back
  conformance --binaries          only check SPIR-V binaries with spirv-val, which it does next
  bench [GROUP]...                time everything, beside MLIR if it is installed
  fuzz TARGET [SECONDS [SEED]]    feed mutated inputs to one of the parsers
  portability                     check the libraries for Windows, macOS and WebAssembly, and with
                                  each feature alone
  install-check                   do the main job outside the checkout, from the packaged crates
                                  and from the last commit";

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let outcome = match arguments.split_first() {
        Some((task, rest)) if task == "regenerate" => regenerate::run(rest),
        Some((task, rest)) if task == "conformance" => conformance::run(rest),
        Some((task, rest)) if task == "bench" => bench::run(rest),
        Some((task, [program, rest @ ..])) if task == bench::MEASURE => {
            bench::print_cost(program, rest)
        }
        Some((task, rest)) if task == "fuzz" => {
            tools::run(tools::cargo(root(), "run --profile fuzz -p ods-fuzz --").args(rest))
        }
        Some((task, [])) if task == "portability" => portability::run(),
        Some((task, rest)) if task == "install-check" => install::run(rest),
        _ => Err(USAGE.into()),
    };
    if let Err(error) = &outcome {
        eprintln!("{error}");
    }
    if outcome.is_ok() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

/// The root of the workspace.
fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("this crate is a folder of the workspace")
}
