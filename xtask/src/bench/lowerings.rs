//! Times the lowerings between the core dialects, on few and many functions and on long chains.

use super::Bench;
use super::ir::{opt_arguments, race_opt};
use super::programs::{loop_nests, lowerable, repeat};
use super::race::race;
use crate::Result;

/// A pass, whether `mlir-opt` has it, and a program with so many functions.
type Lowering = (&'static str, bool, fn(usize) -> String);

const LOWERINGS: &[Lowering] = &[
    ("--lower-affine", true, loop_nests),
    ("--convert-linalg-to-loops", true, loop_nests),
    ("--convert-scf-to-cf", true, |count| functions(LOOPS, count)),
    ("--lift-cf-to-scf", true, lowerable),
    ("--scf-forall-to-for", true, |count| functions(FORALL, count)),
    ("--expand-strided-metadata", true, |count| functions(VIEWS, count)),
    ("--flatten-memref", true, |count| functions(ACCESSES, count)),
    ("--arith-expand", true, |count| functions(NUMBERS, count)),
    ("--math-expand-ops", true, |count| functions(NUMBERS, count)),
    ("--gpu-kernel-outlining", true, |count| functions(LAUNCH, count)),
    ("--vector-unroll", false, |count| functions(VECTORS, count)),
];

/// The name of a chain, and the op that makes each index of it from the one before.
const CHAINS: &[(&str, &str)] = &[
    ("affine.apply", "affine.apply affine_map<(d0) -> ((d0 * 3 + 1) floordiv 2)>(%x$n)"),
    ("affine.min", "affine.min affine_map<(d0)[s0] -> (d0, s0 + $n)>(%x$n)[%n]"),
];

pub fn lowerings(bench: &Bench) -> Result {
    let alone = |case: &str, text: String, flag: &str| {
        let arguments = opt_arguments(bench, text, &[flag])?;
        race(case, bench.ours("ods-opt", &arguments), Vec::new())
    };
    for &(flag, is_in_mlir, program) in LOWERINGS {
        for count in [1, 500, 5_000] {
            let case = format!("`{flag}`, functions: {count}");
            match is_in_mlir {
                true => race_opt(bench, &case, program(count), &[flag])?,
                false => alone(&case, program(count), flag)?,
            }
        }
    }
    // MLIR takes more than linear time on these.
    for (name, step) in CHAINS {
        for (flag, count) in ["--lower-affine", "--canonicalize"]
            .into_iter()
            .flat_map(|flag| [(flag, 4_000), (flag, 40_000)])
        {
            alone(&format!("`{flag}`, chain of `{name}`: {count}"), chain(step, count), flag)?;
        }
    }
    Ok(())
}

fn functions(body: &str, count: usize) -> String {
    let head = "(%m: memref<16x32xf32>, %i: index, %j: index, %x: f32, %y: f32)";
    repeat(&format!("func.func @f$n{head} {{{body}\n  return\n}}\n"), count)
}

fn chain(step: &str, count: usize) -> String {
    format!(
        "func.func @f(%m: memref<?xindex>, %n: index) {{
  affine.for %x0 = 0 to 100 {{{}
    affine.store %x{count}, %m[%x0] : memref<?xindex>
  }}
  return\n}}",
        repeat(&format!("\n    %x$m = {step}"), count)
    )
}

const LOOPS: &str = "
  %total = scf.for %k = %i to %j step %i iter_args(%sum = %x) -> f32 {
    %old = memref.load %m[%i, %k] : memref<16x32xf32>
    %is_less = arith.cmpf olt, %sum, %old : f32
    %next = scf.if %is_less -> f32 { scf.yield %y : f32 } else { scf.yield %old : f32 }
    scf.yield %next : f32
  }
  memref.store %total, %m[%i, %j] : memref<16x32xf32>";

const FORALL: &str = "
  scf.forall (%row, %column) in (%i, 32) {
    %old = memref.load %m[%row, %column] : memref<16x32xf32>
    %new = arith.mulf %old, %x : f32
    memref.store %new, %m[%row, %column] : memref<16x32xf32>
  }";

const VIEWS: &str = "
  %tile = memref.subview %m[%i, %j] [4, 8] [1, 1] : memref<16x32xf32> to memref<4x8xf32, strided<[32, 1], offset: ?>>
  %row = memref.collapse_shape %m [[0, 1]] : memref<16x32xf32> into memref<512xf32>
  %old = memref.load %row[%i] : memref<512xf32>
  memref.store %old, %tile[%i, %j] : memref<4x8xf32, strided<[32, 1], offset: ?>>";

const ACCESSES: &str = "
  %old = memref.load %m[%i, %j] : memref<16x32xf32>
  %new = arith.mulf %old, %x : f32
  memref.store %new, %m[%j, %i] : memref<16x32xf32>";

const NUMBERS: &str = "
  %row = arith.ceildivsi %i, %j : index
  %column = arith.floordivsi %j, %i : index
  %most = arith.maximumf %x, %y : f32
  %curve = math.tanh %most : f32
  %whole = math.round %curve : f32
  memref.store %whole, %m[%row, %column] : memref<16x32xf32>";

const LAUNCH: &str = "
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %i, %gy = %i, %gz = %i) threads(%tx, %ty, %tz) in (%sx = %j, %sy = %j, %sz = %j) {
    memref.store %x, %m[%bx, %tx] : memref<16x32xf32>
    gpu.terminator
  }";

const VECTORS: &str = "
  %row = vector.load %m[%i, %j] : memref<16x32xf32>, vector<8xf32>
  %squares = arith.mulf %row, %row : vector<8xf32>
  %sum = vector.reduction <add>, %squares : vector<8xf32> into f32
  memref.store %sum, %m[%i, %j] : memref<16x32xf32>";
