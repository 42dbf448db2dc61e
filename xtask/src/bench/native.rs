//! Times `ods-run` from a file to its printed values, beside `mlir-opt` and `mlir-runner`.

use super::Bench;
use super::race::race;
use crate::Result;

const LOWERING: &str = "input.mlir -o llvm.mlir --one-shot-bufferize=bufferize-function-boundaries \
    --convert-linalg-to-loops --expand-strided-metadata --lower-affine --convert-scf-to-cf \
    --convert-vector-to-llvm --convert-to-llvm --reconcile-unrealized-casts";

const SMALL: &str = "func.func @main() {
  %c1 = arith.constant 1 : index
  %a = arith.constant dense<[[1, 2], [3, 4]]> : tensor<2x2xi64>
  %b = linalg.matmul ins(%a, %a : tensor<2x2xi64>, tensor<2x2xi64>) outs(%a : tensor<2x2xi64>) -> tensor<2x2xi64>
  %x = tensor.extract %b[%c1, %c1] : tensor<2x2xi64>
  vector.print %x : i64
  return
}";

const CALLS: &str = "func.func @fibonacci(%n: i64) -> i64 {
  %c1 = arith.constant 1 : i64
  %is_small = arith.cmpi sle, %n, %c1 : i64
  %r = scf.if %is_small -> i64 {
    scf.yield %n : i64
  } else {
    %m = arith.subi %n, %c1 : i64
    %k = arith.subi %m, %c1 : i64
    %a = func.call @fibonacci(%m) : (i64) -> i64
    %b = func.call @fibonacci(%k) : (i64) -> i64
    %sum = arith.addi %a, %b : i64
    scf.yield %sum : i64
  }
  return %r : i64
}
func.func @main() {
  %n = arith.constant 38 : i64
  %r = call @fibonacci(%n) : (i64) -> i64
  vector.print %r : i64
  return
}";

const PRODUCT: &str = "linalg.matmul ins(%a, %b : !a, !b) outs(%c : !c)";
const RUNNING_SUM: &str = "affine.for %i = 1 to 5000 {
    %before = affine.load %c[%i - 1] : !c
    %term = affine.load %a[%i] : !a
    %sum = arith.addi %before, %term : i64
    affine.store %sum, %c[%i] : !c
  }";

/// Each is a name, the shapes of three memrefs of ones, an op on them, and how often that runs.
#[rustfmt::skip]
const LOOPS: &[(&str, [&str; 3], &str, u32)] = &[
    ("matrix products of size 64", ["64x64xf32"; 3], PRODUCT, 2_000),
    ("matrix products of size 512", ["512x512xf32"; 3], PRODUCT, 4),
    ("matrix products of size 300, on integers", ["300x300xi32"; 3], PRODUCT, 20),
    ("matrix times vector", ["500x500xf32", "500xf32", "500xf32"],
     "linalg.matvec ins(%a, %b : !a, !b) outs(%c : !c)", 1_000),
    ("convolutions", ["1x66x66x16xf32", "3x3x16x32xf32", "1x64x64x32xf32"],
     "linalg.conv_2d_nhwc_hwcf ins(%a, %b : !a, !b) outs(%c : !c)", 20),
    ("elementwise sums", ["100x100xf32"; 3], "linalg.add ins(%a, %c : !a, !c) outs(%c : !c)", 50_000),
    ("copies", ["200x200xf32"; 3], "memref.copy %a, %c : !a to !c", 50_000),
    ("dot products", ["5000xf64", "5000xf64", "f64"],
     "linalg.dot ins(%a, %b : !a, !b) outs(%c : !c)", 40_000),
    ("running sums", ["5000xi64"; 3], RUNNING_SUM, 40_000),
];

fn repeated(shapes: [&str; 3], op: &str, rounds: u32) -> String {
    let element = shapes[2].rsplit('x').next().unwrap_or_default();
    let (mut types, mut buffers) = (String::new(), String::new());
    for (name, shape) in ["a", "b", "c"].into_iter().zip(shapes) {
        types += &format!("!{name} = memref<{shape}>\n");
        buffers += &format!("%{name} = memref.alloc() : !{name}\n");
        buffers += &format!("linalg.fill ins(%one : {element}) outs(%{name} : !{name})\n");
    }
    let one = if element.starts_with('f') { "1.0" } else { "1" };
    let place = vec!["0"; shapes[2].matches('x').count()].join(", ");
    format!(
        "{types}func.func @main() {{
          %one = arith.constant {one} : {element}
          {buffers}affine.for %round = 0 to {rounds} {{ {op} }}
          %x = affine.load %c[{place}] : !c
          vector.print %x : {element}
          return
        }}"
    )
}

pub fn native(bench: &Bench) -> Result {
    let loops =
        LOOPS.iter().map(|&(name, shapes, op, rounds)| (name, repeated(shapes, op, rounds)));
    let others = [("a small program", SMALL), ("recursive calls", CALLS)];
    let library = bench.mlir.as_ref().map(|mlir| mlir.libraries.join("libmlir_c_runner_utils.so"));
    let library = format!("--shared-libs={}", library.unwrap_or_default().display());
    for (name, program) in
        others.map(|(name, text)| (name, text.to_owned())).into_iter().chain(loops)
    {
        bench.write("input.mlir", &program)?;
        for level in ["-O0", "-O3"] {
            let runner = ["llvm.mlir", level, "-e", "main", "--entry-point-result=void", &library];
            let mut theirs = bench.theirs("mlir-opt", &LOWERING.split(' ').collect::<Vec<_>>());
            theirs.extend(bench.theirs("mlir-runner", &runner));
            let ours = bench.ours("ods-run", &["input.mlir"]);
            race(&format!("{name}, beside `mlir-runner {level}`"), ours, theirs)?;
        }
    }
    Ok(())
}
