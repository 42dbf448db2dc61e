//! Compiles the kernels of one file to a SPIR-V binary in another.

use std::{env, fs};

use ods_runtime::prelude::*;

fn main() -> std::result::Result<(), Box<dyn std::error::Error>> {
    let [_, input, output] = &env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: toy-kernel INPUT OUTPUT".into());
    };
    let mut context = Context::new();
    ods_opt::register_all(&mut context);
    toy::register(&mut context);
    let mut ir = Ir::new(context);
    let module = ods_runtime::parse_source(&mut ir, input, &fs::read_to_string(input)?)?;

    toy::lower::lower(module, &mut ir)?;
    let program = ods_opt::kernel::compile(&mut ir, module)?;

    let bytes: Vec<u8> = program.words.iter().flat_map(|word| word.to_le_bytes()).collect();
    fs::write(output, bytes)?;
    for kernel in &program.kernels {
        println!("{}: workgroups of {:?}", kernel.name, kernel.workgroup_size);
        kernel.arguments.iter().for_each(|binding| println!("  {binding:?}"));
    }
    println!("features: {:?}", program.features);
    Ok(())
}
