//! Reads MLIR text, verifies it, runs passes on it and prints it.

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    ods_opt::driver().main()
}
