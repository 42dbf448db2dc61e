//! Reads MLIR text, runs any passes on it, and then runs its `@main`.

fn main() -> std::process::ExitCode {
    ods_opt::driver().running_programs().main()
}
