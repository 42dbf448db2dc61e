//! `mix INPUT OUTPUT` does what `apply_rules.cpp` does with MLIR. `cargo xtask bench` makes its crate.

use std::time::Instant;

use ods_runtime::rewrite::Patterns;
use ods_runtime::{Context, Ir};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let paths: Vec<String> = std::env::args().collect();
    let mut context = Context::new();
    ods_defs::register_all(&mut context);
    mix::mix::register(&mut context);
    let mut ir = Ir::new(context);
    let module = ods_runtime::parse_source(&mut ir, &paths[1], &std::fs::read_to_string(&paths[1])?)?;
    let start = Instant::now();
    Patterns::new().add_rules(mix::mix::RULES).apply_greedily(&mut ir, module)?;
    println!("{}", start.elapsed().as_secs_f64());
    Ok(std::fs::write(&paths[2], module.display(&ir))?)
}
