// RUN: --one-shot-bufferize

// An unranked copy takes a loop, so the copy falls to a later op.
func.func @choice(%a: tensor<*xf32>, %b: tensor<*xf32>, %c: i1, %x: f32, %i: index) -> (tensor<*xf32>, tensor<2xf32>) {
  %either = arith.select %c, %a, %b : tensor<*xf32>
  %ranked = tensor.cast %either : tensor<*xf32> to tensor<2xf32>
  %u = tensor.insert %x into %ranked[%i] : tensor<2xf32>
  return %either, %u : tensor<*xf32>, tensor<2xf32>
}
