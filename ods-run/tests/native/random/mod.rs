//! Seeded random programs print the same as native code and in the interpreter.
//!
//! `PROGRAMS=10000 cargo test --release --test native random` tries more of them.

#[path = "../../../../ods-opt/tests/bufferize/buffer_programs.rs"]
mod buffers;
mod loops;
mod numbers;
#[path = "../../../../ods-opt/tests/bufferize/generator/mod.rs"]
mod tensors;

use crate::{Outcome, run};

/// A name, and what writes the program for a seed.
type Generator = (&'static str, fn(u64) -> String);

const NUMBERS: Generator = ("numbers", numbers::random_program);
const LOOPS: Generator = ("loops", loops::random_program);
const TENSORS: Generator = ("tensors", tensors::random_program);
const BUFFERS: Generator = ("buffers", buffers::random_program);
pub const GENERATORS: [Generator; 4] = [NUMBERS, LOOPS, TENSORS, BUFFERS];

pub fn count(usual: u64) -> u64 {
    std::env::var("PROGRAMS").map_or(usual, |count| count.parse().unwrap())
}

/// Has `native` run the programs of the first seeds. One that fails is saved in the target folder.
pub fn compare((name, program): Generator, count: u64, native: impl Fn(&str, u64) -> Outcome) {
    let fault = |seed: u64| {
        let text = program(seed);
        // The sign of a NaN is left open.
        let [expected, found] = [run(&text, &["--interpret"]), native(&text, seed)]
            .map(|(status, printed, errors)| (status, printed.replace("-nan", "nan"), errors));
        if expected == found && expected.0 == Some(0) && !expected.1.is_empty() {
            return None;
        }
        let file = format!("{}/{name}-{seed}.mlir", env!("CARGO_TARGET_TMPDIR"));
        std::fs::write(&file, text).unwrap();
        let lines = expected.1.lines().zip(found.1.lines()).find(|(a, b)| a != b);
        Some(format!(
            "{file}: interpreted and native: {lines:?} {:?} {}{}",
            found.0, expected.2, found.2
        ))
    };
    let faults: Vec<String> = (0..count).filter_map(fault).collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

fn compare_in_memory(generator: Generator) {
    compare(generator, count(12), |text, seed| {
        run(text, if seed % 4 == 3 { &["--unchecked"] } else { &[] })
    });
}

#[test]
fn numbers_of_all_types_and_shapes_in_control_flow() {
    compare_in_memory(NUMBERS);
}

#[test]
fn loops_over_views_that_may_overlap() {
    compare_in_memory(LOOPS);
}

#[test]
fn tensors_and_their_slices() {
    compare_in_memory(TENSORS);
}

#[test]
fn buffers_in_graphs_of_blocks() {
    compare_in_memory(BUFFERS);
}
