//! Translates between MLIR text and SPIR-V binaries.

fn main() -> std::process::ExitCode {
    ods_opt::translator().main()
}
