//! Reads MLIR text, runs any passes on it, and then runs its `@main`.

// With the system's allocator, a quarter of the time goes to page faults.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    ods_run::main(ods_opt::driver())
}
