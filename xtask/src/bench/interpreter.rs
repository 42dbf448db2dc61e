//! Times the interpreter and `--check-passes`, which MLIR does not have.

use super::Bench;
use super::race::race;
use crate::Result;

/// A loop whose body has ten ops, with its terminator.
const SCALAR_LOOP: &str = "func.func @main(%trips: index) -> (i32, f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %seed = arith.constant 17 : i32
  %factor = arith.constant 1103515245 : i32
  %half = arith.constant 0.5 : f32
  %r:2 = scf.for %i = %c0 to %trips step %c1 iter_args(%x = %seed, %mean = %half) -> (i32, f32) {
    %n = arith.index_cast %i : index to i32
    %product = arith.muli %x, %factor : i32
    %sum = arith.addi %product, %n : i32
    %high = arith.shrui %sum, %seed : i32
    %mixed = arith.xori %sum, %high : i32
    %is_less = arith.cmpi slt, %mixed, %x : i32
    %scaled = arith.mulf %mean, %half : f32
    %raised = arith.addf %scaled, %half : f32
    %next = arith.select %is_less, %scaled, %raised : f32
    scf.yield %mixed, %next : i32, f32
  }
  return %r#0, %r#1 : i32, f32
}";

/// Fills a tensor element by element, which must not take quadratic time.
const INSERTIONS: &str = "func.func @main(%size: index) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %empty = tensor.empty(%size) : tensor<?xindex>
  %full = scf.for %i = %c0 to %size step %c1 iter_args(%t = %empty) -> tensor<?xindex> {
    %next = tensor.insert %i into %t[%i] : tensor<?xindex>
    scf.yield %next : tensor<?xindex>
  }
  %second = tensor.extract %full[%c1] : tensor<?xindex>
  return %second : index
}";

const SMALL_FUNCTION: &str = "func.func @f$n(%a: i32, %b: i32, %x: f32) -> (i32, f32) {
  %zero = arith.constant 0 : i32
  %number = arith.constant $n : i32
  %same = arith.addi %a, %zero : i32
  %product = arith.muli %same, %number : i32
  %again = arith.muli %same, %number : i32
  %is_safe = arith.cmpi ne, %b, %zero : i32
  %share = scf.if %is_safe -> i32 {
    %quotient = arith.divui %product, %b : i32
    scf.yield %quotient : i32
  } else {
    scf.yield %again : i32
  }
  %real = arith.sitofp %share : i32 to f32
  %sum = arith.addf %real, %x : f32
  return %share, %sum : i32, f32
}
";

pub fn interpreter(bench: &Bench) -> Result {
    for (case, program, size) in [
        ("a loop of 10 million scalar ops", SCALAR_LOOP, "1000000"),
        ("a loop of 100 million scalar ops", SCALAR_LOOP, "10000000"),
        ("100,000 insertions into one tensor", INSERTIONS, "100000"),
        ("1,000,000 insertions into one tensor", INSERTIONS, "1000000"),
    ] {
        bench.write("input.mlir", program)?;
        race(
            case,
            bench.ours("ods-run", &["input.mlir", "--interpret", "--arg", size]),
            Vec::new(),
        )?;
    }
    for count in [500, 5_000] {
        bench.write("input.mlir", &super::programs::repeat(SMALL_FUNCTION, count))?;
        for (pass, flag) in [
            ("--canonicalize", "--canonicalize"),
            ("nested --cse", "--pass-pipeline=builtin.module(func.func(cse))"),
        ] {
            let checked = bench.ours("ods-opt", &["input.mlir", "--check-passes", flag]);
            race(&format!("`--check-passes`, {pass}, functions: {count}"), checked, Vec::new())?;
        }
    }
    Ok(())
}
