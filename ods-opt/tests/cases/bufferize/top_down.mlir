// RUN: --one-shot-bufferize="bufferize-function-boundaries test-analysis-only analysis-heuristic=top-down"

// From the bottom up, the slice would be copied instead.
func.func @first_comes_first(%t: tensor<8xf32>, %x: f32, %i: index) -> (tensor<8xf32>, tensor<2xf32>) {
  %part = tensor.extract_slice %t[0] [2] [1] : tensor<8xf32> to tensor<2xf32>
  %u = tensor.insert %x into %t[%i] : tensor<8xf32>
  return %u, %part : tensor<8xf32>, tensor<2xf32>
}
