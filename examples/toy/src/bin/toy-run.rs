//! Compiles matrices to native code, and runs that.

fn main() -> std::process::ExitCode {
    ods_run::main(toy::lower::driver())
}
