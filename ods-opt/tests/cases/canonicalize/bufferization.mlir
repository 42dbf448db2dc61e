// RUN: --canonicalize=test-convergence=true

func.func @round_trips(%t: tensor<4xi8>, %n: index) -> (i8, index) {
  %c0 = arith.constant 0 : index
  %m = bufferization.to_buffer %t read_only : tensor<4xi8> to memref<4xi8>
  %0 = memref.load %m[%c0] : memref<4xi8>
  %fresh = bufferization.alloc_tensor(%n) : tensor<?xi8>
  %1 = tensor.dim %fresh, %c0 : tensor<?xi8>
  return %0, %1 : i8, index
}

func.func @frees(%c: i1, %d: i1, %x: i8) -> i8 {
  %false = arith.constant false
  %m = memref.alloc() : memref<i8>
  memref.store %x, %m[] : memref<i8>
  %clone = bufferization.clone %m : memref<i8> to memref<i8>
  memref.dealloc %m : memref<i8>
  %0 = memref.load %clone[] : memref<i8>
  bufferization.dealloc (%clone, %clone, %clone : memref<i8>, memref<i8>, memref<i8>) if (%c, %false, %d)
  return %0 : i8
}
