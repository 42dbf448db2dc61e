// RUN: --expand-memref-copy --cse
// DIFFERS: MLIR has no such pass.

func.func @strided(%from: memref<?x2xi8>, %to: memref<3x2xi8, strided<[1, 3]>>) {
  memref.copy %from, %to : memref<?x2xi8> to memref<3x2xi8, strided<[1, 3]>>
  return
}

func.func @unranked_stays(%from: memref<*xi8>, %to: memref<?xi8>) {
  memref.copy %from, %to : memref<*xi8> to memref<?xi8>
  return
}
