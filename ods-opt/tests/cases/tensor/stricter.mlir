// RUN: --split-input-file --verify-diagnostics
// DIFFERS: MLIR accepts these, or crashes.

func.func @concat_along_negative_dimension(%t: tensor<4xf32>) {
  // expected-error @+1 {{must not be negative}}
  %0 = tensor.concat dim(-1) %t, %t : (tensor<4xf32>, tensor<4xf32>) -> tensor<?xf32>
  return
}
