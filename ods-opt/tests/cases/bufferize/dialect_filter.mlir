// RUN: --one-shot-bufferize="dialect-filter=tensor,bufferization copy-before-write"

func.func @only_tensor(%x: f32, %i: index) -> tensor<2xf32> {
  %c = arith.constant dense<1.0> : tensor<2xf32>
  %u = tensor.insert %x into %c[%i] : tensor<2xf32>
  %f = linalg.fill ins(%x : f32) outs(%u : tensor<2xf32>) -> tensor<2xf32>
  return %f : tensor<2xf32>
}
