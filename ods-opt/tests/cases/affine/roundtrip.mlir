// RUN: --mlir-print-local-scope

func.func @indices(%arg0: index) {
  %0 = affine.apply affine_map<(d0)[s0] -> (d0 * 2 + s0)>(%arg0)[%arg0] {tuned}
  %1 = affine.min affine_map<(d0) -> (d0, 8)>(%arg0)
  %2 = affine.max affine_map<()[s0] -> (s0, 0)>()[%arg0]
  %3:3 = affine.delinearize_index %arg0 into (%arg0, 4) : index, index, index
  %4 = affine.linearize_index [%3#0, %3#1] by (2, %arg0) : index
  %5 = affine.linearize_index disjoint [%3#0, %3#1] by (4) : index
  return
}
func.func @flow(%arg0: f32, %arg1: index) {
  affine.for %arg2 = -1 to %arg1 step 2 {
    affine.for %arg3 = max affine_map<(d0) -> (d0, 0)>(%arg2) to min affine_map<(d0)[s0] -> (d0 + 4, s0)>(%arg2)[%arg1] {
    } {tuned}
  }
  %0 = affine.for %arg2 = 0 to 4 iter_args(%arg3 = %arg0) -> (f32) {
    affine.yield %arg3 : f32
  }
  affine.if affine_set<(d0) : (d0 - 2 >= 0)>(%arg1) {
  }
  %1 = affine.if affine_set<()[s0] : (s0 == 0)>()[%arg1] -> f32 {
    affine.yield %arg0 : f32
  } else {
    affine.yield %arg0 : f32
  }
  %2 = affine.parallel (%arg2, %arg3) = (max(0, %arg1), symbol(%arg1)) to (4, min(%arg1 + 1, 8)) step (2, 1) reduce ("addf") -> (f32) {
    affine.yield %arg0 : f32
  }
  affine.parallel (%arg2) = (0) to (4) {
  }
  return
}
func.func @memory(%arg0: memref<4x4xf32>, %arg1: index, %arg2: memref<1xi32>, %arg3: vector<2xf32>) {
  affine.for %arg4 = 0 to 2 {
    %1 = affine.load %arg0[%arg4 + 1, symbol(%arg1)] : memref<4x4xf32>
    affine.store %1, %arg0[0, %arg4] {tuned} : memref<4x4xf32>
  }
  %0 = affine.vector_load %arg0[0, %arg1] : memref<4x4xf32>, vector<2xf32>
  affine.vector_store %arg3, %arg0[%arg1, 0] : memref<4x4xf32>, vector<2xf32>
  affine.prefetch %arg0[%arg1, 1], write, locality<2>, instr : memref<4x4xf32>
  affine.dma_start %arg0[%arg1, 0], %arg0[0, symbol(%arg1)], %arg2[0], %arg1 : memref<4x4xf32>, memref<4x4xf32>, memref<1xi32>
  affine.dma_start %arg0[0, 0], %arg0[1, 0], %arg2[%arg1], %arg1, %arg1, %arg1 : memref<4x4xf32>, memref<4x4xf32>, memref<1xi32>
  affine.dma_wait %arg2[0], %arg1 : memref<1xi32>
  return
}
func.func @symbols_in_loops(%arg0: memref<4x4xf32>, %arg1: index) {
  affine.for %arg2 = 0 to 2 {
    %0 = arith.muli %arg1, %arg1 : index
    %alloc = memref.alloc(%0) : memref<?xf32>
    %c0 = arith.constant 0 : index
    %dim = memref.dim %alloc, %c0 : memref<?xf32>
    %1 = affine.apply affine_map<(d0) -> (d0 + 1)>(%arg2)
    %2 = affine.load %arg0[%1, symbol(%dim)] : memref<4x4xf32>
  }
  return
}
