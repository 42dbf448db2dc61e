// RUN: --buffer-results-to-out-params="add-result-attr hoist-static-allocs hoist-dynamic-allocs"
// DIFFERS: MLIR drops the alignment, and fills only one out-param of a buffer that is returned twice.

func.func private @external() -> memref<2xf32>

func.func private @sized(%rows: index, %columns: index) -> (i1, memref<?x?xf32> {my.note}) {
  %true = arith.constant true
  %new = memref.alloc(%columns, %rows) {alignment = 32} : memref<?x?xf32>
  return %true, %new : i1, memref<?x?xf32>
}

func.func private @twice() -> (memref<2xf32>, memref<2xf32>) {
  %new = memref.alloc() : memref<2xf32>
  return %new, %new : memref<2xf32>, memref<2xf32>
}

func.func private @tail(%whole: memref<4xf32>) -> memref<2xf32, strided<[1], offset: 2>> {
  %tail = memref.subview %whole[2] [2] [1] : memref<4xf32> to memref<2xf32, strided<[1], offset: 2>>
  return %tail : memref<2xf32, strided<[1], offset: 2>>
}

func.func @public(%n: index, %m: index, %whole: memref<4xf32>) -> (i1, memref<2xf32>) {
  %ok, %matrix = call @sized(%n, %m) : (index, index) -> (i1, memref<?x?xf32>)
  %pair:2 = call @twice() : () -> (memref<2xf32>, memref<2xf32>)
  %tail = call @tail(%whole) : (memref<4xf32>) -> memref<2xf32, strided<[1], offset: 2>>
  %other = call @external() : () -> memref<2xf32>
  return %ok, %pair#1 : i1, memref<2xf32>
}
