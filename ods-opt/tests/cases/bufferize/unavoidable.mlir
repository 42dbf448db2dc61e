// RUN: --one-shot-bufferize="bufferize-function-boundaries" --split-input-file --verify-diagnostics

func.func @destination_is_needed(%t: tensor<2xf32>, %u: tensor<2xf32>) -> (tensor<2xf32>, tensor<2xf32>) {
  // expected-error @+1 {{cannot avoid RaW conflict}}
  %r = bufferization.materialize_in_destination %t in %u : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %r, %u : tensor<2xf32>, tensor<2xf32>
}

// -----

func.func @destination_is_constant(%t: tensor<2xf32>) -> tensor<2xf32> {
  %u = arith.constant dense<0.0> : tensor<2xf32>
  // expected-error @+1 {{would write to read-only buffer}}
  %r = bufferization.materialize_in_destination %t in %u : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}

// -----

func.func @buffer_may_be_shared(%m: memref<2xf32>) -> tensor<2xf32> {
  // expected-error @+1 {{`restrict`}}
  %t = bufferization.to_tensor %m : memref<2xf32> to tensor<2xf32>
  return %t : tensor<2xf32>
}
