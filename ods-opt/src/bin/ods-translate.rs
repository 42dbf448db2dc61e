//! Translates between MLIR text and SPIR-V binaries.

// With the system's allocator, a quarter of the time goes to page faults.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    ods_opt::translator().main()
}
