// RUN: --cse
// DIFFERS: mlir-opt counts a wait as a mere read, and erases it.

func.func @wait_stays(%arg0: memref<1xi32>, %arg1: index) {
  affine.dma_wait %arg0[0], %arg1 : memref<1xi32>
  return
}
