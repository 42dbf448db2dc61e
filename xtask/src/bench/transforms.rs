//! Times the general passes, on IR that grows in each of the ways that could make them quadratic.

use super::Bench;
use super::ir::{opt_arguments, race_opt};
use super::programs::{lowerable, repeat};
use super::race::{race, race_clocked};
use crate::Result;

const FOLD_AWAY: &[&str] = &["--inline", "--sccp", "--canonicalize", "--cse", "--symbol-dce"];

/// The name of a shape, the passes for it, and its text at some size.
type Shape = (&'static str, &'static [&'static str], fn(usize) -> String);

const SHAPES: &[Shape] = &[
    ("`--canonicalize`, functions", &["--canonicalize"], lowerable),
    ("`--sccp`, functions", &["--sccp"], lowerable),
    ("`--loop-invariant-code-motion`, functions", &["--loop-invariant-code-motion"], lowerable),
    ("`--canonicalize`, length of a chain", &["--canonicalize"], chain),
    (
        "`--mem2reg --sccp --canonicalize`, diamonds",
        &["--mem2reg", "--sccp", "--canonicalize"],
        diamonds,
    ),
    ("inline and fold, call depth", FOLD_AWAY, call_chain),
    ("inline and fold, calls of a loop of blocks", FOLD_AWAY, many_calls),
];

pub fn transforms(bench: &Bench) -> Result {
    for &(name, flags, program) in SHAPES {
        // MLIR's inliner takes more than linear time.
        let (feasible, larger) = match flags == FOLD_AWAY {
            true => (200, &[2_000, 20_000][..]),
            false => (2_000, &[20_000][..]),
        };
        race_opt(bench, &format!("{name}: {feasible}"), program(feasible), flags)?;
        for &size in larger {
            let arguments = opt_arguments(bench, program(size), flags)?;
            race(&format!("{name}: {size}"), bench.ours("ods-opt", &arguments), Vec::new())?;
        }
    }
    for pass in ["cse", "canonicalize"] {
        let pipeline = format!("--pass-pipeline=builtin.module(func.func({pass}))");
        let arguments = opt_arguments(bench, lowerable(5_000), &[&pipeline, "--mlir-timing"])?;
        let alone = [&arguments[..], &["--mlir-disable-threading"]].concat();
        let case = format!("`{pass}` alone on 5000 functions, beside itself on one thread");
        let seconds = |report: &str| {
            let row = report.lines().find(|line| line.ends_with(pass))?;
            row.split_whitespace().next()?.parse().ok()
        };
        race_clocked(
            &case,
            bench.ours("ods-opt", &arguments),
            Some(bench.ours("ods-opt", &alone)),
            seconds,
        )?;
    }
    Ok(())
}

fn chain(count: usize) -> String {
    let step = "
  %sum$n = arith.addi %x$n, %one : i32
  %x$m = arith.muli %sum$n, %one : i32";
    format!(
        "func.func @f(%x0: i32) -> i32 {{\n  %one = arith.constant 1 : i32{}\n  return %x{count} : i32\n}}",
        repeat(step, count)
    )
}

/// A counter in memory, and one conditional branch on a constant and one on an argument for each step.
fn diamonds(count: usize) -> String {
    let step = "
^head$n:
  cf.cond_br %yes, ^test$n, ^head$m
^test$n:
  cf.cond_br %c, ^add$n, ^head$m
^add$n:
  %old$n = memref.load %cell[] : memref<i32>
  %new$n = arith.muli %old$n, %x : i32
  memref.store %new$n, %cell[] : memref<i32>
  cf.br ^head$m";
    format!(
        "func.func @f(%c: i1, %x: i32) -> i32 {{
  %yes = arith.constant true
  %cell = memref.alloca() : memref<i32>
  memref.store %x, %cell[] : memref<i32>
  cf.br ^head0{}
^head{count}:
  %last = memref.load %cell[] : memref<i32>
  return %last : i32\n}}",
        repeat(step, count)
    )
}

fn call_chain(count: usize) -> String {
    let link = "
func.func private @f$m(%x: i32) -> i32 {
  %y = call @f$n(%x) : (i32) -> i32
  %z = arith.muli %y, %x : i32
  return %z : i32
}";
    format!(
        "func.func private @f0(i32) -> i32{}
func.func @main(%x: i32) -> i32 {{
  %y = call @f{count}(%x) : (i32) -> i32
  return %y : i32\n}}",
        repeat(link, count)
    )
}

fn many_calls(count: usize) -> String {
    format!(
        "func.func private @grow(%x: i32, %end: i32) -> i32 {{
  cf.br ^again(%x : i32)
^again(%now: i32):
  %next = arith.muli %now, %x : i32
  %more = arith.cmpi slt, %next, %end : i32
  cf.cond_br %more, ^again(%next : i32), ^done
^done:
  return %next : i32
}}
func.func @main(%x0: i32, %end: i32) -> i32 {{{}
  return %x{count} : i32\n}}",
        repeat("\n  %x$m = call @grow(%x$n, %end) : (i32, i32) -> i32", count)
    )
}
