// RUN: --cse

// Ops on tensors merge. A buffer that is an init is written, and one that is an input is only read.
func.func @effects(%t: tensor<4xf32>, %from: memref<4xf32>, %to: memref<4xf32>, %i: index) -> (tensor<4xf32>, tensor<4xf32>, f32, f32) {
  %a = linalg.exp ins(%t : tensor<4xf32>) outs(%t : tensor<4xf32>) -> tensor<4xf32>
  %b = linalg.exp ins(%t : tensor<4xf32>) outs(%t : tensor<4xf32>) -> tensor<4xf32>
  %unused = linalg.log ins(%t : tensor<4xf32>) outs(%t : tensor<4xf32>) -> tensor<4xf32>
  %before = memref.load %to[%i] : memref<4xf32>
  linalg.copy ins(%from : memref<4xf32>) outs(%to : memref<4xf32>)
  %after = memref.load %to[%i] : memref<4xf32>
  return %a, %b, %before, %after : tensor<4xf32>, tensor<4xf32>, f32, f32
}
