//! Times a user's driver for imported dialects, beside the tools of the projects that they are from.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use super::programs::repeat;
use super::race::race;
use super::{Bench, generator};
use crate::{Result, tools};

const MLIR_FILES: [&str; 4] = [
    "mlir/Dialect/LLVMIR/LLVMOps.td",
    "mlir/Dialect/LLVMIR/LLVMTypes.td",
    "mlir/Dialect/LLVMIR/LLVMAttrDefs.td",
    "mlir/Dialect/Tosa/IR/TosaOps.td",
];

const LLVM: &str = "
llvm.func @f$n(%table: !llvm.ptr, %count: i64) -> f32 {
  %zero = llvm.mlir.constant(0 : i64) : i64
  %one = llvm.mlir.constant(1 : i64) : i64
  %start = llvm.mlir.constant($n.5 : f32) : f32
  llvm.br ^test(%zero, %start : i64, f32)
^test(%i: i64, %sum: f32):
  %goes_on = llvm.icmp \"slt\" %i, %count : i64
  llvm.cond_br %goes_on, ^add, ^done
^add:
  %place = llvm.getelementptr %table[%i, 1] : (!llvm.ptr, i64) -> !llvm.ptr, !llvm.struct<(i32, f32)>
  %item = llvm.load %place : !llvm.ptr -> f32
  %more = llvm.fadd %sum, %item : f32
  %next = llvm.add %i, %one : i64
  llvm.br ^test(%next, %more : i64, f32)
^done:
  llvm.return %sum : f32
}";

const TOSA: &str = "
func.func @f$n(%x: tensor<8x16xf32>, %bias: tensor<1x16xf32>) -> tensor<8x1xf32> {
  %sum = tosa.add %x, %bias : (tensor<8x16xf32>, tensor<1x16xf32>) -> tensor<8x16xf32>
  %bent = tosa.tanh %sum : (tensor<8x16xf32>) -> tensor<8x16xf32>
  %most = tosa.maximum %bent, %x : (tensor<8x16xf32>, tensor<8x16xf32>) -> tensor<8x16xf32>
  %total = tosa.reduce_sum %most {axis = 1 : i32} : (tensor<8x16xf32>) -> tensor<8x1xf32>
  return %total : tensor<8x1xf32>
}";

/// One layer of a model, as JAX exports it.
const LAYER: &str = "
  %bias$n = stablehlo.constant dense<$n.5> : tensor<f32>
  %product$n = stablehlo.dot_general %x$n, %weights, contracting_dims = [1] x [0], precision = [DEFAULT, DEFAULT] : (tensor<8x16xf32>, tensor<16x16xf32>) -> tensor<8x16xf32>
  %spread$n = stablehlo.broadcast_in_dim %bias$n, dims = [] : (tensor<f32>) -> tensor<8x16xf32>
  %sum$n = stablehlo.add %product$n, %spread$n : tensor<8x16xf32>
  %x$m = stablehlo.tanh %sum$n : tensor<8x16xf32>";

/// Reads, verifies and prints as the driver does. It leaves out `jax`, whose start is slow.
const JAXLIB: &str = "
from jaxlib.mlir import ir
from jaxlib.mlir.dialects import func, stablehlo
from jaxlib.mlir._mlir_libs import _jax_mlir_ext
registry = ir.DialectRegistry()
_jax_mlir_ext.register_dialects(registry)
context = ir.Context()
context.append_dialect_registry(registry)
stablehlo.register_dialect(context)
module = ir.Module.parse(open('input.mlir').read(), context)
open('output.mlir', 'w').write(module.operation.get_asm(assume_verified=True))
";

const ARGUMENTS: [&str; 3] = ["input.mlir", "-o", "output.mlir"];

pub fn imports(bench: &Bench) -> Result {
    if bench.mlir.is_none() {
        return Ok(());
    }
    let stablehlo = env::var_os("STABLEHLO").map(PathBuf::from);
    let driver = build_driver(bench, stablehlo.as_ref())?;
    let ours = || bench.prepared(Command::new(&driver), &ARGUMENTS);
    for (dialect, function) in [("llvm", LLVM), ("tosa", TOSA)] {
        for count in [1, 5000, 50_000] {
            bench.write("input.mlir", &repeat(function, count))?;
            let case = format!("`{dialect}`, functions: {count}");
            race(&case, ours(), bench.theirs("mlir-opt", &ARGUMENTS))?;
        }
    }
    if stablehlo.is_none() {
        eprintln!("To race `jaxlib`, install it, and set STABLEHLO to a checkout of StableHLO");
        return Ok(());
    }
    for layers in [10, 20_000, 200_000] {
        bench.write("input.mlir", &model(layers))?;
        let jaxlib = bench.prepared(Command::new("python3"), &["-c", JAXLIB]);
        race(&format!("StableHLO beside `jaxlib`, layers: {layers}"), ours(), vec![jaxlib])?;
    }
    Ok(())
}

/// Makes the crate as a user would, and gives its optimized binary.
fn build_driver(bench: &Bench, stablehlo: Option<&PathBuf>) -> Result<PathBuf> {
    let include = generator::include(bench);
    let mut arguments: Vec<PathBuf> = ["--import", "-I", &include].map(PathBuf::from).into();
    arguments.extend(MLIR_FILES.map(|file| Path::new(&include).join(file)));
    if let Some(checkout) = stablehlo {
        let file = checkout.join("stablehlo/dialect/StablehloOps.td");
        arguments.extend([file, "-I".into(), checkout.clone()]);
    }
    let folder = bench.new_crate("imported", &arguments)?;
    tools::output_of(&mut tools::cargo(&folder, "build --release --target-dir ../drivers"))?;
    Ok(bench.folder.join("drivers/release/imported"))
}

fn model(layers: usize) -> String {
    let (ty, body) = ("tensor<8x16xf32>", repeat(LAYER, layers));
    format!(
        "func.func @main(%x0: {ty}, %weights: tensor<16x16xf32>) -> {ty} {{{body}
  return %x{layers} : {ty}
}}"
    )
}
