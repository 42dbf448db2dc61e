//! Compiles matrices, pass by pass.

fn main() -> std::process::ExitCode {
    toy::lower::driver().main()
}
