//! Runs random programs before and after each pass on buffers, and compares what they print. The
//! interpreter also finds wrong layouts, races, writes to constants, early frees and leaks.
//!
//! `PROGRAMS=100000 cargo test --release --test bufferize` tries more of them.

mod buffer_programs;
mod deallocation;
mod generator;

use std::sync::Arc;

use ods_opt::bufferize::{Heuristic, Layout, Options, one_shot_bufferize};
use ods_opt::drop_equivalent_buffer_results::drop_equivalent_buffer_results;
use ods_runtime::interpret::Interpreter;
use ods_runtime::prelude::*;
use ods_runtime::{parse_source, verify};

use crate::generator::random_program;

/// What `@main` prints.
fn run(module: Op, ir: &Ir) -> Result<String> {
    let mut interpreter = Interpreter::new(ir);
    interpreter.call_named(module, "main", &[])?;
    Ok(interpreter.take_output())
}

fn options(heuristic: Heuristic) -> Options {
    Options {
        bufferize_function_boundaries: true,
        allow_return_allocs_from_loops: true,
        heuristic,
        ..Options::default()
    }
}

fn context() -> Arc<Context> {
    let mut context = Context::new();
    ods_opt::register_all(&mut context);
    Arc::new(context)
}

/// Has `test` check the programs of every `step`th seed from `first` on.
fn for_seeds(
    first: u64,
    step: usize,
    program: fn(u64) -> String,
    test: impl Fn(u64, &str, &mut Ir) -> Result,
) {
    let count = std::env::var("PROGRAMS").map_or(120, |count| count.parse().unwrap());
    let context = context();
    for seed in (first..count).step_by(step) {
        let (text, mut ir) = (program(seed), Ir::new(Arc::clone(&context)));
        if let Err(error) = test(seed, &text, &mut ir) {
            let position = error.location().and_then(|location| location.position(&ir));
            let line = position.map_or(0, |position| position.line);
            panic!("{text}\nseed {seed}, line {line}: {}", error.message());
        }
    }
}

/// Bufferizes programs on tensors, under the options for each seed.
fn check(first: u64, step: usize, options: impl Fn(u64) -> Options) {
    for_seeds(first, step, random_program, |seed, text, ir| compare(text, &options(seed), ir));
}

fn compare(text: &str, options: &Options, ir: &mut Ir) -> Result {
    let module = parse_source(ir, "program.mlir", text)?;
    let expected = run(module, ir)?;
    ensure!(!expected.is_empty(), "the program prints nothing");
    one_shot_bufferize(module, ir, options)?;
    verify(ir, module)?;
    ensure!(run(module, ir)? == expected, "bufferization changes the values");
    if options.bufferize_function_boundaries && options.dialect_filter.is_empty() {
        let mut types = module.walk(ir).flat_map(|op| op.result_types(ir));
        ensure!(!types.any(|ty| ty.is::<ods_runtime::TensorType>(ir)), "a tensor is left");
    }
    drop_equivalent_buffer_results(module, ir, true)?;
    verify(ir, module)?;
    ensure!(run(module, ir)? == expected, "dropping results changes the values");
    Ok(())
}

#[test]
fn bottom_up() {
    check(0, 1, |_| options(Heuristic::BottomUp));
}

#[test]
fn top_down() {
    check(0, 2, |_| options(Heuristic::TopDown));
}

#[test]
fn from_terminators() {
    check(1, 2, |_| options(Heuristic::BottomUpFromTerminators));
}

#[test]
fn random_orders() {
    check(0, 1, |seed| options(Heuristic::Fuzzer(seed)));
}

#[test]
fn loops_that_keep_their_buffers() {
    check(0, 1, |seed| Options {
        allow_return_allocs_from_loops: false,
        ..options([Heuristic::BottomUp, Heuristic::Fuzzer(seed)][seed as usize % 2])
    });
}

#[test]
fn fixed_layouts() {
    check(0, 3, |seed| Options {
        function_boundary_layout: Some([Layout::Identity, Layout::FullyDynamic][seed as usize % 2]),
        ..options(Heuristic::Fuzzer(!seed))
    });
}

#[test]
fn without_the_analysis() {
    check(1, 3, |seed| Options {
        copy_before_write: seed % 2 == 0,
        no_analysis_func_filter: vec!["f0".into(), "f2".into()],
        ..options(Heuristic::BottomUp)
    });
}

#[test]
fn with_some_ops_left_on_tensors() {
    const DIALECTS: [&str; 8] =
        ["linalg", "vector", "cf", "arith", "bufferization", "func", "scf", "tensor"];
    check(2, 3, |seed| {
        let mut dialects = Vec::from(DIALECTS.map(String::from));
        let left_out = seed as usize % 4;
        dialects.remove(left_out);
        Options {
            bufferize_function_boundaries: seed % 5 > 0,
            allow_unknown_ops: true,
            dialect_filter: dialects,
            ..options(Heuristic::Fuzzer(seed))
        }
    });
}

/// Without its copies, a bufferized program must go wrong: else the checks above could see nothing.
#[test]
fn the_programs_need_their_copies() {
    let context = context();
    let is_exposed = |&seed: &u64| {
        let mut careless = options(Heuristic::BottomUp);
        careless.hooks = careless.hooks.copy(|_, _, _| Ok(()));
        compare(&random_program(seed), &careless, &mut Ir::new(Arc::clone(&context))).is_err()
    };
    assert!((0..20).filter(is_exposed).count() >= 15);
}
