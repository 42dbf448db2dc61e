// RUN: --vector-unroll --cse
// DIFFERS: MLIR has no such pass.

func.func @carried(%m: memref<2x3xf32>, %n: index, %native: vector<2xf32>) -> (vector<1x2xf32>, vector<2xf32>) {
  %c0 = arith.constant 0 : index
  %zeros = arith.constant dense<0.0> : vector<1x2xf32>
  %sum = scf.for %i = %c0 to %n step %n iter_args(%old = %zeros) -> vector<1x2xf32> {
    %row = vector.load %m[%c0, %i] : memref<2x3xf32>, vector<1x2xf32>
    %new = arith.addf %old, %row : vector<1x2xf32>
    scf.yield %new : vector<1x2xf32>
  }
  %square = arith.mulf %native, %native : vector<2xf32>
  return %sum, %square : vector<1x2xf32>, vector<2xf32>
}

func.func @masked(%v: vector<2xi32>, %n: index, %m: memref<?xi32>) -> i32 {
  %mask = vector.create_mask %n : vector<2xi1>
  %most = vector.mask %mask { vector.reduction <maxsi>, %v : vector<2xi32> into i32 } : vector<2xi1> -> i32
  vector.transfer_write %v, %m[%n] : vector<2xi32>, memref<?xi32>
  return %most : i32
}

func.func @others_stay(%wide: vector<5xi8>, %scalable: vector<[8]xi8>, %x: i8) -> vector<[8]xi8> {
  %first = vector.insert %x, %wide[0] : i8 into vector<5xi8>
  %second = vector.insert %x, %first[3] : i8 into vector<5xi8>
  vector.print %second : vector<5xi8>
  %sum = arith.addi %scalable, %scalable : vector<[8]xi8>
  return %sum : vector<[8]xi8>
}
