// Vectors of any shape, with no target.

gpu.module @device {
  // c += a * transpose(b), in tiles that reach beyond all three.
  gpu.func @tiled_product(%a: memref<5x7xf32>, %b: memref<3x7xf32>, %c: memref<5x3xf32>) kernel
      attributes {known_block_size = array<i32: 3, 1, 1>} {
    %c0 = arith.constant 0 : index
    %c2 = arith.constant 2 : index
    %c3 = arith.constant 3 : index
    %c7 = arith.constant 7 : index
    %zero = arith.constant 0.0 : f32
    %i = gpu.global_id x
    %row = arith.muli %i, %c2 : index
    %old = vector.transfer_read %c[%row, %c0], %zero : memref<5x3xf32>, vector<2x4xf32>
    %new = scf.for %k = %c0 to %c7 step %c3 iter_args(%sums = %old) -> vector<2x4xf32> {
      %lhs = vector.transfer_read %a[%row, %k], %zero : memref<5x7xf32>, vector<2x3xf32>
      %rhs = vector.transfer_read %b[%c0, %k], %zero {permutation_map = affine_map<(i, j) -> (j, i)>}
          : memref<3x7xf32>, vector<3x4xf32>
      %next = vector.contract {
        indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (k, j)>, affine_map<(i, j, k) -> (i, j)>],
        iterator_types = ["parallel", "parallel", "reduction"]
      } %lhs, %rhs, %sums : vector<2x3xf32>, vector<3x4xf32> into vector<2x4xf32>
      scf.yield %next : vector<2x4xf32>
    }
    vector.transfer_write %new, %c[%row, %c0] : vector<2x4xf32>, memref<5x3xf32>
    gpu.return
  }

  // Invocation i gives the sum and the least of the first i elements, and the greatest of every fourth from i mod 4.
  gpu.func @reductions(%x: memref<8xi32>, %y: memref<9x3xi32>) kernel
      attributes {known_block_size = array<i32: 9, 1, 1>} {
    %c0 = arith.constant 0 : index
    %c4 = arith.constant 4 : index
    %zeros = arith.constant dense<0> : vector<8xi32>
    %floor = arith.constant dense<-1000> : vector<4xi32>
    %i = gpu.global_id x
    %mask = vector.create_mask %i : vector<8xi1>
    %first = vector.maskedload %x[%c0], %mask, %zeros : memref<8xi32>, vector<8xi1>, vector<8xi32> into vector<8xi32>
    %sum = vector.reduction <add>, %first : vector<8xi32> into i32
    %all = vector.load %x[%c0] : memref<8xi32>, vector<8xi32>
    %least = vector.mask %mask { vector.reduction <minsi>, %all : vector<8xi32> into i32 } : vector<8xi1> -> i32
    %rows = vector.shape_cast %all : vector<8xi32> to vector<2x4xi32>
    %columns = vector.transpose %rows, [1, 0] : vector<2x4xi32> to vector<4x2xi32>
    %tops = vector.multi_reduction <maxsi>, %columns, %floor [1] : vector<4x2xi32> to vector<4xi32>
    %column = arith.remui %i, %c4 : index
    %top = vector.extract %tops[%column] : i32 from vector<4xi32>
    %answers = vector.from_elements %sum, %least, %top : vector<3xi32>
    vector.store %answers, %y[%i, %c0] : memref<9x3xi32>, vector<3xi32>
    gpu.return
  }

  // Turns the bytes of each word round, and adds what they index in a table.
  gpu.func @lanes(%words: memref<4xi32>, %table: memref<256xi32>, %rows: memref<4xvector<4xi32>>) kernel
      attributes {known_block_size = array<i32: 4, 1, 1>} {
    %c0 = arith.constant 0 : index
    %all = vector.constant_mask [4] : vector<4xi1>
    %i = gpu.global_id x
    %word = vector.load %words[%i] : memref<4xi32>, vector<1xi32>
    %bytes = vector.bitcast %word : vector<1xi32> to vector<4xi8>
    %turned = vector.shuffle %bytes, %bytes [3, 2, 5, 4] : vector<4xi8>, vector<4xi8>
    %new = vector.bitcast %turned : vector<4xi8> to vector<1xi32>
    vector.store %new, %words[%i] : memref<4xi32>, vector<1xi32>
    %indices = arith.extui %bytes : vector<4xi8> to vector<4xi32>
    %row = memref.load %rows[%i] : memref<4xvector<4xi32>>
    %found = vector.gather %table[%c0] [%indices], %all, %row
        : memref<256xi32>, vector<4xi32>, vector<4xi1>, vector<4xi32> into vector<4xi32>
    %sum = arith.addi %row, %found : vector<4xi32>
    memref.store %sum, %rows[%i] : memref<4xvector<4xi32>>
    gpu.return
  }
}
