// RUN: --one-shot-bufferize="must-infer-memory-space" --verify-diagnostics

func.func @untold(%i: index) -> f32 {
  // expected-error @+1 {{could not infer memory space}}
  %t = bufferization.alloc_tensor() : tensor<2xf32>
  %x = tensor.extract %t[%i] : tensor<2xf32>
  return %x : f32
}
