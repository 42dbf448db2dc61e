// RUN: --one-shot-bufferize="bufferize-function-boundaries allow-return-allocs-from-loops" --allow-unregistered-dialect --split-input-file --verify-diagnostics
// DIFFERS: MLIR accepts the last part, and copies between buffers that overlap.

func.func @no_such_space() -> tensor<2xf32> {
  // expected-error @+1 {{needs a memref in the memory space 'unit', and there is none}}
  %t = bufferization.alloc_tensor() {memory_space} : tensor<2xf32>
  return %t : tensor<2xf32>
}

// -----

func.func @unknown(%t: tensor<2xf32>) -> tensor<2xf32> {
  // expected-error @+1 {{'arith.addf' op was not bufferized; the option 'allow-unknown-ops' lets it through}}
  %r = arith.addf %t, %t : tensor<2xf32>
  return %r : tensor<2xf32>
}

// -----

func.func @elementwise_select(%c: tensor<2xi1>, %t: tensor<2xf32>) -> tensor<2xf32> {
  // expected-error @+1 {{only i1 condition values are supported}}
  %r = arith.select %c, %t, %t : tensor<2xi1>, tensor<2xf32>
  return %r : tensor<2xf32>
}

// -----

func.func @two_memory_spaces(%c: i1, %t: tensor<2xf32>) -> tensor<2xf32> {
  %far = bufferization.alloc_tensor() {memory_space = 1 : i64} : tensor<2xf32>
  // expected-error @+1 {{inconsistent memory spaces}}
  %r = scf.if %c -> tensor<2xf32> {
    scf.yield %far : tensor<2xf32>
  } else {
    scf.yield %t : tensor<2xf32>
  }
  return %r : tensor<2xf32>
}

// -----

func.func @tiled(%c: i1, %t: tensor<8xf32>, %m: memref<8xf32, affine_map<(d0) -> (d0 floordiv 2, d0 mod 2)>>) -> tensor<8xf32> {
  %u = bufferization.to_tensor %m restrict : memref<8xf32, affine_map<(d0) -> (d0 floordiv 2, d0 mod 2)>> to tensor<8xf32>
  // expected-error @+1 {{which is impossible}}
  %r = arith.select %c, %t, %u : tensor<8xf32>
  return %r : tensor<8xf32>
}

// -----

func.func @defined_by_itself() {
  return
^never:
  // expected-error @+1 {{operand #0 is defined after it}}
  %t = tensor.cast %t : tensor<2xf32> to tensor<2xf32>
  return
}
