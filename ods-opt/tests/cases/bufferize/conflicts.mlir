// RUN: --one-shot-bufferize="bufferize-function-boundaries test-analysis-only print-conflicts dump-alias-sets"

func.func @conflicts(%x: f32, %i: index) -> (f32, tensor<2xf32>) {
  %constant = arith.constant dense<1.0> : tensor<2xf32>
  %a = tensor.insert %x into %constant[%i] : tensor<2xf32>
  %b = tensor.insert %x into %a[%i] : tensor<2xf32>
  %old = tensor.extract %a[%i] : tensor<2xf32>
  return %old, %b : f32, tensor<2xf32>
}
