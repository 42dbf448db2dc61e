// RUN: --drop-equivalent-buffer-results=modify-public-functions
// DIFFERS: MLIR 22 lacks the option, and breaks a function whose address is taken.

func.func @public(%m: memref<4xf32>) -> (memref<4xf32> {demo.dropped}, i1 {demo.kept}) {
  %true = arith.constant true
  return %m, %true : memref<4xf32>, i1
}

func.func private @taken(%m: memref<4xf32>) -> memref<4xf32> {
  %f = func.constant @taken : (memref<4xf32>) -> memref<4xf32>
  return %m : memref<4xf32>
}
