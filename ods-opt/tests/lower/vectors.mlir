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
