//! The IR that is timed. In a template, `$n` is a step's number and `$m` that of the next.

const TARGET: &str = "spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader], \
                      [SPV_KHR_storage_buffer_storage_class]>, #spirv.resource_limits<>>";

pub fn repeat(template: &str, count: usize) -> String {
    let step = |number: usize| {
        template.replace("$n", &number.to_string()).replace("$m", &(number + 1).to_string())
    };
    (0..count).map(step).collect()
}

/// Functions that give every lowering to SPIR-V, and each clean-up, something to do.
pub fn lowerable(count: usize) -> String {
    let function = "
func.func @f$n(%from: memref<8x16xf32, SPACE>, %to: memref<?xf32, SPACE>, %i: index, %j: index, %x: f32) -> f32 {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %end = arith.constant 8 : index
  %k = index.add %i, %j
  %same = index.add %i, %j
  %bits = builtin.unrealized_conversion_cast %x : f32 to i32
  %back = builtin.unrealized_conversion_cast %bits : i32 to f32
  %row = vector.load %from[%i, %j] : memref<8x16xf32, SPACE>, vector<4xf32>
  %lane = vector.extract %row[2] : f32 from vector<4xf32>
  %total = scf.for %step = %zero to %end step %one iter_args(%sum = %back) -> f32 {
    %item = memref.load %from[%step, %k] : memref<8x16xf32, SPACE>
    %root = math.sqrt %item : f32
    %next = arith.addf %sum, %root : f32
    scf.yield %next : f32
  }
  %is_less = arith.cmpf olt, %total, %lane : f32
  cf.cond_br %is_less, ^store, ^done
^store:
  memref.store %total, %to[%same] : memref<?xf32, SPACE>
  cf.br ^done
^done:
  return %total : f32
}";
    let functions =
        repeat(&function.replace("SPACE", "#spirv.storage_class<StorageBuffer>"), count);
    format!("module attributes {{{TARGET}}} {{{functions}\n}}\n")
}

/// Functions with loops of `affine`, `linalg` and `scf`.
pub fn loop_nests(count: usize) -> String {
    let function = "
func.func @f$n(%a: memref<8x8xf32>, %b: memref<8x8xf32>, %c: memref<8x8xf32>, %n: index, %x: f32) {
  linalg.matmul ins(%a, %b : memref<8x8xf32>, memref<8x8xf32>) outs(%c : memref<8x8xf32>)
  affine.for %i = 0 to %n {
    %old = affine.load %c[%i floordiv 8, %i mod 8] : memref<8x8xf32>
    %total = scf.for %j = %i to %n step %n iter_args(%sum = %old) -> f32 {
      %is_less = arith.cmpf olt, %sum, %x : f32
      %next = scf.if %is_less -> f32 { scf.yield %x : f32 } else { scf.yield %old : f32 }
      scf.yield %next : f32
    }
    affine.store %total, %c[%i floordiv 8, %i mod 8] : memref<8x8xf32>
  }
  return
}";
    repeat(function, count)
}

/// Functions on memrefs in numeric memory spaces.
pub fn numeric_spaces(count: usize) -> String {
    let function = "
func.func @f$n(%from: memref<8xf32>, %to: memref<8xf32, 3>, %i: index) {
  %item = memref.load %from[%i] : memref<8xf32>
  memref.store %item, %to[%i] : memref<8xf32, 3>
  return
}";
    repeat(function, count)
}

/// The name of a shape of tensor program, a count of steps that MLIR finishes, and one step.
pub const TENSOR_STEPS: [(&str, usize, &str); 3] = [
    (
        "slices",
        60,
        "%s$n = tensor.extract_slice %t$n[%i] [4] [1] : tensor<64xf32> to tensor<4xf32>
         %x$n = tensor.extract %s$n[%i] : tensor<4xf32>
         %u$n = tensor.insert %x$n into %s$n[%j] : tensor<4xf32>
         %t$m = tensor.insert_slice %u$n into %t$n[%i] [4] [1] : tensor<4xf32> into tensor<64xf32>\n",
    ),
    (
        "loops",
        400,
        "%t$m = scf.for %k = %i to %j step %j iter_args(%t = %t$n) -> tensor<64xf32> {
           %x = tensor.extract %t[%k] : tensor<64xf32>
           %u = tensor.insert %x into %t[%i] : tensor<64xf32>
           scf.yield %u : tensor<64xf32>
         }\n",
    ),
    (
        "layers",
        4000,
        "%e$n = tensor.empty() : tensor<64xf32>
         %a$n = linalg.add ins(%t$n, %t$n : tensor<64xf32>, tensor<64xf32>) outs(%e$n : tensor<64xf32>) -> tensor<64xf32>
         %o$n = tensor.empty() : tensor<64xf32>
         %t$m = linalg.exp ins(%a$n : tensor<64xf32>) outs(%o$n : tensor<64xf32>) -> tensor<64xf32>\n",
    ),
];

/// One function of `count` steps.
pub fn tensors(step: &str, count: usize) -> String {
    let head = "func.func @f(%t0: tensor<64xf32>, %i: index, %j: index) -> tensor<64xf32>";
    format!("{head} {{\n{}return %t{count} : tensor<64xf32>\n}}\n", repeat(step, count))
}

/// Functions of which each calls the one before.
pub fn calls(count: usize) -> String {
    let function = "
func.func private @f$m(%t: tensor<64xf32>, %i: index, %x: f32) -> tensor<64xf32> {
  %u = tensor.insert %x into %t[%i] : tensor<64xf32>
  %v = call @f$n(%u, %i, %x) : (tensor<64xf32>, index, f32) -> tensor<64xf32>
  %w = tensor.insert %x into %v[%i] : tensor<64xf32>
  return %w : tensor<64xf32>
}";
    let first = "func.func private @f0(%t: tensor<64xf32>, %i: index, %x: f32) -> tensor<64xf32> { return %t : tensor<64xf32> }";
    first.to_owned() + &repeat(function, count)
}

/// A module of `count` kernels.
pub fn kernels(count: usize) -> String {
    let kernel = "
gpu.func @k$n(%x: memref<64xf32>, %y: memref<64xf32>) kernel
    attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [8, 1, 1]>} {
  %i = gpu.global_id x
  %a = memref.load %x[%i] : memref<64xf32>
  %b = memref.load %y[%i] : memref<64xf32>
  %product = arith.mulf %a, %b : f32
  %is_less = arith.cmpf olt, %a, %b : f32
  %least = arith.select %is_less, %product, %b : f32
  memref.store %least, %y[%i] : memref<64xf32>
  gpu.return
}";
    format!(
        "module attributes {{gpu.container_module, {TARGET}}} {{ gpu.module @kernels {{{}\n}} }}\n",
        repeat(kernel, count)
    )
}

/// A `spirv.module` of `count` functions with arithmetic, memory accesses and a loop.
pub fn shader(count: usize) -> String {
    let function = r#"
spirv.func @f$n(%count: i32, %x: vector<4xf32>) -> vector<4xf32> "None" {
  %total = spirv.Variable : !spirv.ptr<vector<4xf32>, Function>
  %zero = spirv.Constant 0 : i32
  %step = spirv.Constant $m : i32
  spirv.Store "Function" %total, %x : vector<4xf32>
  spirv.mlir.loop {
    spirv.Branch ^header(%zero : i32)
  ^header(%i: i32):
    %goes_on = spirv.SLessThan %i, %count : i32
    spirv.BranchConditional %goes_on, ^body, ^merge
  ^body:
    %old = spirv.Load "Function" %total : vector<4xf32>
    %root = spirv.GL.Sqrt %old : vector<4xf32>
    %mixed = spirv.VectorShuffle [0 : i32, 5 : i32, 2 : i32, 7 : i32] %root, %x : vector<4xf32>, vector<4xf32> -> vector<4xf32>
    %new = spirv.FMul %mixed, %x : vector<4xf32>
    spirv.Store "Function" %total, %new : vector<4xf32>
    spirv.Branch ^continue
  ^continue:
    %next = spirv.IAdd %i, %step : i32
    spirv.Branch ^header(%next : i32)
  ^merge:
    spirv.mlir.merge
  }
  %result = spirv.Load "Function" %total : vector<4xf32>
  spirv.ReturnValue %result : vector<4xf32>
}"#;
    format!(
        "spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader, Linkage], []> {{{}\n}}\n",
        repeat(function, count)
    )
}

/// A `spirv.module` of `count` entry points, each with its own buffers.
pub fn entry_points(count: usize) -> String {
    let entry_point = r#"
spirv.GlobalVariable @x$n bind(0, 0) : BUFFER
spirv.GlobalVariable @y$n bind(0, 1) : BUFFER
spirv.func @k$n() "None" {
  %zero = spirv.Constant 0 : i32
  %i = spirv.Constant $n : i32
  %x = spirv.mlir.addressof @x$n : BUFFER
  %y = spirv.mlir.addressof @y$n : BUFFER
  %from = spirv.AccessChain %x[%zero, %i] : BUFFER, i32, i32 -> !spirv.ptr<f32, StorageBuffer>
  %to = spirv.AccessChain %y[%zero, %i] : BUFFER, i32, i32 -> !spirv.ptr<f32, StorageBuffer>
  %old = spirv.Load "StorageBuffer" %from : f32
  %new = spirv.FMul %old, %old : f32
  spirv.Store "StorageBuffer" %to, %new : f32
  spirv.Return
}
spirv.EntryPoint "GLCompute" @k$n
spirv.ExecutionMode @k$n "LocalSize", 8, 1, 1"#;
    let buffer =
        "!spirv.ptr<!spirv.struct<(!spirv.rtarray<f32, stride=4> [0]), Block>, StorageBuffer>";
    let body = repeat(&entry_point.replace("BUFFER", buffer), count);
    format!("spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader], []> {{{body}\n}}\n")
}

/// Constants whose data is `count` resources of so many `bytes` each.
pub fn weights(count: usize, bytes: usize) -> String {
    let data = "5A".repeat(bytes);
    let constant = |n| format!("%{n} = arith.constant dense_resource<w{n}> : tensor<{bytes}xi8>\n");
    let blobs: Vec<_> = (0..count).map(|n| format!("w{n}: \"0x40000000{data}\"")).collect();
    let constants: String = (0..count).map(constant).collect();
    format!("{constants}{{-# dialect_resources: {{ builtin: {{ {} }} }} #-}}", blobs.join(", "))
}
