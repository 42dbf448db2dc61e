// RUN: --lower-affine --cse
// DIFFERS: constants fold at once, and `ceildiv` is right for the least index.

func.func @maps(%i: index, %n: index) -> (index, index, index, index, index) {
  %sum = affine.apply affine_map<(d0)[s0] -> (d0 * 3 + s0 + 2)>(%i)[%n]
  %mod = affine.apply affine_map<(d0) -> (d0 mod 5)>(%i)
  %floor = affine.apply affine_map<(d0)[s0] -> (d0 floordiv s0)>(%i)[%n]
  %ceil = affine.apply affine_map<(d0) -> (d0 ceildiv 5)>(%i)
  %least = affine.min affine_map<(d0)[s0] -> (d0, s0, 5)>(%i)[%n]
  return %sum, %mod, %floor, %ceil, %least : index, index, index, index, index
}

func.func @digits(%i: index, %n: index) -> index {
  %digits:3 = affine.delinearize_index %i into (4, %n, 3) : index, index, index
  %whole = affine.linearize_index disjoint [%digits#2, %digits#1, %digits#0] by (%n, 4) : index
  return %whole : index
}

func.func @loops(%n: index, %m: memref<?x8xf32>, %tag: memref<1xi32>) -> f32 {
  affine.for %i = max affine_map<()[s0] -> (s0, 0)>()[%n] to 10 step 2 {
    affine.if affine_set<(d0)[s0] : (d0 - 3 == 0, s0 >= 0)>(%i)[%n] {
      affine.prefetch %m[%i, 1], read, locality<1>, data : memref<?x8xf32>
    }
    %row = affine.vector_load %m[%i, 0] : memref<?x8xf32>, vector<4xf32>
    affine.vector_store %row, %m[%i, 4] : memref<?x8xf32>, vector<4xf32>
    affine.dma_start %m[%i, 0], %m[%i + 1, 0], %tag[0], %n : memref<?x8xf32>, memref<?x8xf32>, memref<1xi32>
    affine.dma_wait %tag[0], %n : memref<1xi32>
  }
  %most = affine.parallel (%i, %j) = (0, 0) to (symbol(%n), 8) step (1, 2) reduce ("maximumf") -> f32 {
    %x = affine.load %m[%i, %j] : memref<?x8xf32>
    affine.store %x, %m[%i, %j + 1] : memref<?x8xf32>
    affine.yield %x : f32
  }
  return %most : f32
}
