// RUN: --interpret --entry scale --arg 0.1 --arg 'dense<[1.0, 2.0]> : tensor<2xf32>' --arg 'dense<[3, -4]>' --check-leaks
func.func @scale(%factor: f32, %m: memref<?xf32>, %v: vector<2xi8>) -> (f32, memref<?xf32>, vector<2xi8>, i8) {
  %copy = bufferization.clone %m : memref<?xf32> to memref<?xf32>
  linalg.add ins(%m, %m : memref<?xf32>, memref<?xf32>) outs(%copy : memref<?xf32>)
  %last = vector.extract %v[1] : i8 from vector<2xi8>
  return %factor, %copy, %v, %last : f32, memref<?xf32>, vector<2xi8>, i8
}
