func.func @rearranged(%x: i32, %place: i2) -> (vector<3x2xi32>, vector<12xi16>, i32, vector<2x3xi32>) {
  %i = arith.index_castui %place : i2 to index
  %steps = arith.constant dense<[[1, -2, 3], [70000, 5, -6]]> : vector<2x3xi32>
  %first = vector.insert %x, %steps[0, 1] : i32 into vector<2x3xi32>
  %second = vector.insert %x, %first[1, 2] : i32 into vector<2x3xi32>
  %third = vector.insert %x, %second[1, %i] : i32 into vector<2x3xi32>
  %turned = vector.transpose %third, [1, 0] : vector<2x3xi32> to vector<3x2xi32>
  %flat = vector.shape_cast %turned : vector<3x2xi32> to vector<6xi32>
  %halves = vector.bitcast %flat : vector<6xi32> to vector<12xi16>
  %between = vector.extract %first[1, 2] : i32 from vector<2x3xi32>
  %start = vector.broadcast %between : i32 to vector<2xi32>
  %scan:2 = vector.scan <add>, %third, %start {inclusive = false, reduction_dim = 1} : vector<2x3xi32>, vector<2xi32>
  return %turned, %halves, %between, %scan#0 : vector<3x2xi32>, vector<12xi16>, i32, vector<2x3xi32>
}

func.func @masked(%x: i32, %count: i4) -> (i32, i32, vector<2xi32>) {
  %n = arith.index_cast %count : i4 to index
  %c1 = arith.constant 1 : index
  %numbers = arith.constant dense<[4, -9, 2, 8, 1]> : vector<5xi32>
  %memory = memref.alloca() : memref<5xi32>
  %c0 = arith.constant 0 : index
  vector.transfer_write %numbers, %memory[%c0] : vector<5xi32>, memref<5xi32>
  %mask = vector.create_mask %n : vector<5xi1>
  %read = vector.mask %mask { vector.transfer_read %memory[%c1], %x : memref<5xi32>, vector<5xi32> } : vector<5xi1> -> vector<5xi32>
  %least = vector.mask %mask { vector.reduction <minsi>, %read, %x : vector<5xi32> into i32 } : vector<5xi1> -> i32
  %carried = scf.for %i = %c0 to %n step %c1 iter_args(%old = %read) -> vector<5xi32> {
    %new = arith.addi %old, %numbers : vector<5xi32>
    scf.yield %new : vector<5xi32>
  }
  %sum = vector.reduction <add>, %carried : vector<5xi32> into i32
  %rows = vector.broadcast %carried : vector<5xi32> to vector<2x5xi32>
  %start = vector.broadcast %x : i32 to vector<2xi32>
  %product = vector.contract {
    indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>],
    iterator_types = ["parallel", "reduction"]} %rows, %numbers, %start : vector<2x5xi32>, vector<5xi32> into vector<2xi32>
  return %least, %sum, %product : i32, i32, vector<2xi32>
}

// The sum of -0 alone is -0, and that of nothing +0.
func.func @masked_sum(%x: f32, %count: i2) -> f32 {
  %n = arith.index_cast %count : i2 to index
  %mask = vector.create_mask %n : vector<2xi1>
  %terms = vector.broadcast %x : f32 to vector<2xf32>
  %sum = vector.mask %mask { vector.reduction <add>, %terms : vector<2xf32> into f32 } : vector<2xi1> -> f32
  return %sum : f32
}

func.func @whole_pass_through(%count: i3) -> i32 {
  %n = arith.index_cast %count : i3 to index
  %mask = vector.create_mask %n : vector<2xi1>
  %on = arith.constant 1 : i32
  %off = arith.constant 2 : i32
  %0 = vector.mask %mask, %off { vector.yield %on : i32 } : vector<2xi1> -> i32
  return %0 : i32
}

// The product is not rounded, so what rounding takes from the square is left.
func.func @fused(%x: f32) -> vector<1x1xf32> {
  %row = vector.broadcast %x : f32 to vector<1xf32>
  %square = arith.mulf %x, %x : f32
  %negated = arith.negf %square : f32
  %start = vector.broadcast %negated : f32 to vector<1x1xf32>
  %0 = vector.outerproduct %row, %row, %start : vector<1xf32>, vector<1xf32>
  return %0 : vector<1x1xf32>
}

func.func @past_the_row(%distance: i4) -> (vector<2xi32>, vector<2x2x3xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0 : i4
  %numbers = arith.constant dense<[[[1, 2, 3], [4, 5, 6]], [[7, 8, 9], [10, 11, 12]]]> : vector<2x2x3xi32>
  %memory = memref.alloca() : memref<2x2x3xi32>
  vector.store %numbers, %memory[%c0, %c0, %c0] : memref<2x2x3xi32>, vector<2x2x3xi32>
  %distances = vector.from_elements %distance, %zero : vector<2xi4>
  %all = arith.constant dense<true> : vector<2xi1>
  %others = arith.constant dense<[-1, -2]> : vector<2xi32>
  %0 = vector.gather %memory[%c0, %c1, %c1][%distances], %all, %others
      : memref<2x2x3xi32>, vector<2xi4>, vector<2xi1>, vector<2xi32> into vector<2xi32>
  vector.scatter %memory[%c1, %c0, %c0][%distances], %all, %others
      : memref<2x2x3xi32>, vector<2xi4>, vector<2xi1>, vector<2xi32>
  %1 = vector.load %memory[%c0, %c0, %c0] : memref<2x2x3xi32>, vector<2x2x3xi32>
  return %0, %1 : vector<2xi32>, vector<2x2x3xi32>
}
