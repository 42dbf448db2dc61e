// RUN: --flatten-memref --cse
// DIFFERS: the arithmetic is of `arith` and not `affine`, strides may be negative, and allocations keep their shapes.

func.func @f(%dense: memref<3x4xf32>, %reversed: memref<2x4xf32, strided<[-4, 1], offset: 4>>, %open: memref<?x?xf32>, %i: index, %j: index) {
  %x = memref.load %dense[%i, %j] : memref<3x4xf32>
  memref.store %x, %reversed[%i, %j] : memref<2x4xf32, strided<[-4, 1], offset: 4>>
  %row = vector.load %open[%i, %j] : memref<?x?xf32>, vector<2xf32>
  vector.store %row, %dense[%j, %i] : memref<3x4xf32>, vector<2xf32>
  return
}
