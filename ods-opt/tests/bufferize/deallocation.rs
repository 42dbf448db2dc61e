//! Deallocation, and the passes that may come before or after it.

use ods_opt::bufferize::{Heuristic, Hooks, one_shot_bufferize};
use ods_opt::deallocate::{self, deallocate_buffers};
use ods_runtime::interpret::Interpreter;
use ods_runtime::pass::{PassManager, Pipeline};
use ods_runtime::prelude::*;
use ods_runtime::{parse_source, verify};

use crate::{buffer_programs, context, for_seeds, generator, options, run};

const FREE: &str = "buffer-deallocation-pipeline";
const FREE_DYNAMICALLY: &str = "buffer-deallocation-pipeline{private-function-dynamic-ownership}";
const PLACEMENTS: [&str; 5] = [
    "buffer-hoisting",
    "buffer-loop-hoisting",
    "promote-buffers-to-stack",
    "buffer-hoisting,buffer-loop-hoisting,promote-buffers-to-stack",
    "buffer-results-to-out-params{hoist-static-allocs}",
];

fn apply(passes: &str, module: Op, ir: &mut Ir) -> Result {
    let pipeline = Pipeline::parse(&format!("builtin.module({passes})"), ods_opt::PASSES)?;
    PassManager::new().run(&pipeline, module, ir)?;
    verify(ir, module)
}

/// Checks that `@main` prints what is `expected`, and leaves no buffer behind.
fn check_freed(expected: &str, module: Op, ir: &Ir) -> Result {
    let mut interpreter = Interpreter::new(ir);
    interpreter.call_named(module, "main", &[])?;
    ensure!(interpreter.take_output() == expected, "the values have changed");
    interpreter.check_leaks(&[])
}

/// Runs the passes `before` deallocation, then `free`, then those `after` it.
fn check(module: Op, [before, free, after]: [&str; 3], expected: &str, ir: &mut Ir) -> Result {
    if !before.is_empty() {
        apply(before, module, ir)?;
        ensure!(run(module, ir)? == expected, "{before} changes the values");
    }
    for passes in [free, after].into_iter().filter(|passes| !passes.is_empty()) {
        apply(passes, module, ir)?;
        check_freed(expected, module, ir)?;
    }
    Ok(())
}

fn check_on_buffers(step: usize, passes: impl Fn(usize) -> [&'static str; 3]) {
    for_seeds(0, step, buffer_programs::random_program, |seed, text, ir| {
        let module = parse_source(ir, "program.mlir", text)?;
        check(module, passes(seed as usize), &run(module, ir)?, ir)
    });
}

#[test]
fn any_graph_of_blocks_is_freed() {
    check_on_buffers(1, |_| ["", FREE, ""]);
}

/// To a second run, every buffer is freed by hand, under conditions that it cannot see through.
#[test]
fn a_second_run_frees_nothing_twice() {
    let finished = std::cell::Cell::new(0);
    for_seeds(0, 2, buffer_programs::random_program, |_, text, ir| {
        let module = parse_source(ir, "program.mlir", text)?;
        let expected = run(module, ir)?;
        apply(FREE, module, ir)?;
        match apply(FREE_DYNAMICALLY, module, ir) {
            Err(error) if error.message().contains("within a recursion") => return Ok(()),
            outcome => outcome?,
        }
        finished.set(finished.get() + 1);
        check_freed(&expected, module, ir)
    });
    assert!(finished.get() > 20);
}

#[test]
fn private_functions_may_tell_who_owns_their_results() {
    check_on_buffers(2, |_| ["", FREE_DYNAMICALLY, ""]);
}

#[test]
fn allocations_may_move_before_or_after_deallocation() {
    check_on_buffers(1, |seed| [PLACEMENTS[seed % 5], FREE, PLACEMENTS[seed / 5 % 4]]);
}

#[test]
fn bufferized_programs_are_freed() {
    for_seeds(0, 1, generator::random_program, |seed, text, ir| {
        let module = parse_source(ir, "program.mlir", text)?;
        let expected = run(module, ir)?;
        if seed % 2 == 0 {
            apply("eliminate-empty-tensors", module, ir)?;
            ensure!(run(module, ir)? == expected, "eliminating empty tensors changes the values");
        }
        one_shot_bufferize(module, ir, &options(Heuristic::BottomUp))?;
        // Callers cannot allocate a result of dynamic size.
        let placements = &PLACEMENTS[..if text.contains("tensor<?") { 4 } else { 5 }];
        let before = placements.get(seed as usize % 7).unwrap_or(&"");
        check(module, [before, [FREE, FREE_DYNAMICALLY][seed as usize / 2 % 2], ""], &expected, ir)
    });
}

/// Without its frees, a program must fail the check: else the tests above could see nothing.
#[test]
fn the_programs_need_their_frees() {
    let leaks = |&seed: &u64| {
        let mut ir = Ir::new(context());
        let text = buffer_programs::random_program(seed);
        let module = parse_source(&mut ir, "program.mlir", &text).unwrap();
        let expected = run(module, &ir).unwrap();
        let hooks = Hooks::default().deallocate(|_, _| Ok(()));
        deallocate_buffers(module, &mut ir, &deallocate::Options { hooks, ..Default::default() })
            .unwrap();
        check_freed(&expected, module, &ir).is_err()
    };
    assert!((0..10).filter(leaks).count() >= 9);
}
