// DIFFERS: MLIR 22 needs `to` and the type.

func.func @contents(%ranked: memref<?x3xf32, strided<[?, 1]>, 1>, %unranked: memref<*xi8>) {
  %0 = bufferization.to_tensor %ranked restrict : memref<?x3xf32, strided<[?, 1]>, 1>
  %1 = bufferization.to_tensor %unranked : memref<*xi8>
  return
}
