//! Reads, verifies, transforms and prints IR.

fn main() -> std::process::ExitCode {
    ods_runtime::driver::Driver::new()
        .dialects(ods_defs::register_all)
        .dialects(toy::register)
        .dialects(toy::attach_models)
        .passes(toy::PASSES)
        .main()
}
