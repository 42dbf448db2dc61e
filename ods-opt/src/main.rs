//! Reads MLIR text, verifies it, runs passes on it and prints it.

fn main() -> std::process::ExitCode {
    ods_opt::driver().main()
}
