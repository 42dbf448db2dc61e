//! Times the work on IR: text, the library, passes and binaries.

use std::fs;
use std::process::Command;

use super::race::race;
use super::{Bench, programs};
use crate::{Result, root, tools};

const CORE_CASES: &[&str] = &[
    "affine/roundtrip",
    "arith/every_op",
    "bufferization/ops",
    "cf/every_op",
    "complex/every_op",
    "index/every_op",
    "linalg/roundtrip",
    "math/every_op",
    "memref/ops",
    "scf/every_op",
    "tensor/ops",
    "ub/every_op",
    "vector/ops",
];
const UNREGISTERED: &str = "--allow-unregistered-dialect";
const GENERIC: &str = "--mlir-print-op-generic";
const BUFFERIZE: &str = "--one-shot-bufferize=bufferize-function-boundaries";
const KERNEL_PIPELINE: &str = "--pass-pipeline=builtin.module(convert-gpu-to-spirv,spirv.module(spirv-lower-abi-attrs,spirv-update-vce))";

/// Gives the text of a program with that many functions.
type Program = fn(usize) -> String;

pub fn race_opt(bench: &Bench, case: &str, text: String, flags: &[&str]) -> Result {
    let arguments = opt_arguments(bench, text, flags)?;
    race(case, bench.ours("ods-opt", &arguments), bench.theirs("mlir-opt", &arguments))
}

/// Writes `text` to a file, and gives the arguments that run `flags` on it.
pub fn opt_arguments<'a>(bench: &Bench, text: String, flags: &[&'a str]) -> Result<Vec<&'a str>> {
    bench.write("input.mlir", &text)?;
    Ok([&[UNREGISTERED, "input.mlir", "-o", "output.mlir"], flags].concat())
}

/// The project's cases for the core dialects, as modules without aliases.
fn core_modules(bench: &Bench, flags: &[&str]) -> Result<String> {
    let print = |case: &&str| {
        let mut command = bench
            .ours("ods-opt", &[UNREGISTERED, "--split-input-file", "--mlir-print-local-scope"]);
        tools::output_of(
            command.args(flags).arg(root().join(format!("ods-opt/tests/cases/{case}.mlir"))),
        )
    };
    CORE_CASES.iter().map(print).collect()
}

pub fn text(bench: &Bench) -> Result {
    race_opt(bench, "one line", "func.func private @f(i32) -> i32\n".into(), &[])?;
    for (form, flags) in [("custom", &[][..]), ("generic", &[GENERIC])] {
        let modules = core_modules(bench, flags)?;
        for megabytes in [1, 12, 120] {
            let text = modules.repeat(megabytes * 1_000_000 / modules.len());
            race_opt(bench, &format!("core dialects, {form}, {megabytes} MB"), text, flags)?;
        }
    }
    for count in [500, 5_000] {
        race_opt(bench, &format!("SPIR-V, {count} functions"), programs::shader(count), &[])?;
        let function = programs::tensors(programs::TENSOR_STEPS[0].2, 10 * count);
        race_opt(bench, &format!("one function of {} ops", 40 * count), function, &[])?;
    }
    Ok(())
}

pub fn bytecode(bench: &Bench) -> Result {
    let race_rewrite = |case: &str, text: String| {
        let emit = [UNREGISTERED, "--emit-bytecode", "-o"];
        bench.write("input.mlir", &text)?;
        tools::run(
            &mut bench.ours("ods-opt", &[&emit[..], &["input.mlirbc", "input.mlir"]].concat()),
        )?;
        let arguments = [&emit[..], &["output.mlirbc", "input.mlirbc"]].concat();
        race(case, bench.ours("ods-opt", &arguments), bench.theirs("mlir-opt", &arguments))
    };
    let modules = core_modules(bench, &[])?;
    for megabytes in [1, 12, 120] {
        let text = modules.repeat(megabytes * 1_000_000 / modules.len());
        race_rewrite(&format!("core dialects, {megabytes} MB as text"), text)?;
    }
    race_rewrite("256 MiB of weights", programs::weights(16, 16 << 20))
}

pub fn library(bench: &Bench) -> Result {
    bench.write("build_ir.cpp", &fs::read_to_string(root().join("tests/bench/build_ir.cpp"))?)?;
    for mut compiler in
        bench.compiler(&["-O2", "-DNDEBUG", "build_ir.cpp", "-o", "build_ir", "-lMLIR", "-lLLVM"])
    {
        tools::run(&mut compiler)?;
    }
    for (job, case) in [("build", "build and verify"), ("rewrite", "build, rewrite and verify")] {
        for count in ["100", "100000", "1000000"] {
            let program =
                || bench.prepared(Command::new(bench.folder.join("build_ir")), &[job, count]);
            let theirs = bench.mlir.iter().map(|_| program()).collect();
            race(&format!("{case} {count} ops"), bench.ours("ods-bench", &[job, count]), theirs)?;
        }
    }
    Ok(())
}

pub fn passes(bench: &Bench) -> Result {
    let lowerings = ["arith", "cf", "func", "index", "math", "memref", "scf", "vector"];
    let mut passes: Vec<(String, Program)> = vec![
        ("--cse".into(), programs::lowerable),
        ("--reconcile-unrealized-casts".into(), programs::lowerable),
        ("--map-memref-spirv-storage-class".into(), programs::numeric_spaces),
        (KERNEL_PIPELINE.into(), programs::kernels),
    ];
    passes.extend(
        lowerings
            .map(|dialect| (format!("--convert-{dialect}-to-spirv"), programs::lowerable as _)),
    );
    for (flag, program) in passes {
        let name = if flag == KERNEL_PIPELINE {
            "the three passes for kernels".to_owned()
        } else {
            format!("`{flag}`")
        };
        for count in [1, 500, 5_000] {
            race_opt(bench, &format!("{name}, functions: {count}"), program(count), &[&flag])?;
        }
    }
    Ok(())
}

pub fn bufferize(bench: &Bench) -> Result {
    let at_three_sizes = |shape: &str, feasible: usize, program: &dyn Fn(usize) -> String| {
        let case = |count: usize| format!("{shape}, {} ops", 4 * count);
        race_opt(bench, &case(feasible), program(feasible), &[BUFFERIZE])?;
        [10_000, 100_000].into_iter().try_for_each(|count| {
            let arguments = opt_arguments(bench, program(count), &[BUFFERIZE])?;
            race(&case(count), bench.ours("ods-opt", &arguments), Vec::new())
        })
    };
    for (shape, feasible, step) in programs::TENSOR_STEPS {
        at_three_sizes(shape, feasible, &|count| programs::tensors(step, count))?;
    }
    at_three_sizes("calls", 4_000, &programs::calls)?;
    let layers = programs::tensors(programs::TENSOR_STEPS[2].2, 4_000);
    race_opt(
        bench,
        "`--empty-tensor-to-alloc-tensor`, 16000 ops",
        layers,
        &["--empty-tensor-to-alloc-tensor"],
    )?;
    free_and_place(bench)?;
    let bufferized = {
        bench.write("input.mlir", &programs::calls(4_000))?;
        tools::output_of(&mut bench.ours("ods-opt", &["input.mlir", BUFFERIZE]))?
    };
    race_opt(
        bench,
        "`--drop-equivalent-buffer-results`, 16000 ops",
        bufferized,
        &["--drop-equivalent-buffer-results"],
    )
}

/// The passes that follow bufferization, on layers that each allocate.
fn free_and_place(bench: &Bench) -> Result {
    const DEALLOCATE: &str = "--buffer-deallocation-pipeline";
    let buffers = |count: usize| {
        bench.write("input.mlir", &programs::tensors(programs::TENSOR_STEPS[2].2, count))?;
        tools::output_of(&mut bench.ours("ods-opt", &["input.mlir", BUFFERIZE]))
    };
    for pass in [DEALLOCATE, "--buffer-hoisting", "--promote-buffers-to-stack"] {
        race_opt(bench, &format!("`{pass}`, 16000 ops"), buffers(4_000)?, &[pass])?;
    }
    [10_000, 100_000].into_iter().try_for_each(|count| {
        let arguments = opt_arguments(bench, buffers(count)?, &[DEALLOCATE])?;
        let case = format!("`{DEALLOCATE}`, {} ops", 4 * count);
        race(&case, bench.ours("ods-opt", &arguments), Vec::new())
    })
}

pub fn binary(bench: &Bench) -> Result {
    let race_translate = |case: String, arguments: &[&str]| {
        race(
            &case,
            bench.ours("ods-translate", arguments),
            bench.theirs("mlir-translate", arguments),
        )
    };
    let serialize = ["--no-implicit-module", "--serialize-spirv", "input.mlir", "-o", "shader.spv"];
    let deserialize = ["--deserialize-spirv", "shader.spv", "-o", "output.mlir"];
    let shapes: [(&str, Program); 2] =
        [("entry points", programs::entry_points), ("loops", programs::shader)];
    for count in [1, 500, 5_000] {
        for (shape, program) in shapes {
            bench.write("input.mlir", &program(count))?;
            race_translate(format!("serialize, {shape}: {count}"), &serialize)?;
            race_translate(format!("deserialize, {shape}: {count}"), &deserialize)?;
        }
        bench.write("input.mlir", &programs::kernels(count))?;
        let compile =
            bench.ours("ods-translate", &["--kernel-to-spirv", "input.mlir", "-o", "kernels.spv"]);
        race(&format!("`--kernel-to-spirv`, kernels: {count}"), compile, Vec::new())?;
    }
    Ok(())
}
