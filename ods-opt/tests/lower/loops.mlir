func.func @divisions(%i: index) -> (index, index, index) {
  %mod = affine.apply affine_map<(d0) -> (d0 mod 5)>(%i)
  %floor = affine.apply affine_map<(d0) -> (d0 floordiv 5)>(%i)
  %ceil = affine.apply affine_map<(d0) -> (d0 ceildiv 5)>(%i)
  return %mod, %floor, %ceil : index, index, index
}

func.func @digits(%small: i8, %size: i4) -> (index, index, index, index) {
  %i = arith.index_cast %small : i8 to index
  %n = arith.index_castui %size : i4 to index
  %digits:3 = affine.delinearize_index %i into (%n, 3) : index, index, index
  %whole = affine.linearize_index [%digits#0, %digits#2, %digits#1] by (3, %n) : index
  return %digits#0, %digits#1, %digits#2, %whole : index, index, index, index
}

func.func @affine_loops(%first: i4, %last: i4) -> (index, i64) {
  %lower = arith.index_cast %first : i4 to index
  %upper = arith.index_cast %last : i4 to index
  %sum = affine.for %i = max affine_map<()[s0] -> (s0, -3)>()[%lower] to %upper step 2 iter_args(%old = %lower) -> index {
    %new = affine.if affine_set<(d0) : (d0 - 1 >= 0, d0 mod 3 == 0)>(%i) -> index {
      affine.yield %i : index
    } else {
      %more = arith.addi %old, %i : index
      affine.yield %more : index
    }
    affine.yield %new : index
  }
  %total = affine.parallel (%i, %j) = (symbol(%lower), 0) to (symbol(%upper), 3) reduce ("addi") -> i64 {
    %product = arith.muli %i, %j : index
    %term = arith.index_cast %product : index to i64
    affine.yield %term : i64
  }
  return %sum, %total : index, i64
}

// The counter may pass the greatest `i8`.
func.func @narrow_counter(%first: i8, %end: i8) -> (i32, i32) {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %step = arith.constant 50 : i8
  %signed = scf.for %i = %first to %end step %step iter_args(%count = %zero) -> i32 : i8 {
    %more = arith.addi %count, %one : i32
    scf.yield %more : i32
  }
  %unsigned = scf.for unsigned %i = %first to %end step %step iter_args(%count = %zero) -> i32 : i8 {
    %more = arith.addi %count, %one : i32
    scf.yield %more : i32
  }
  return %signed, %unsigned : i32, i32
}

func.func @switch(%i: index) -> index {
  %chosen = scf.index_switch %i -> index
  case 0 {
    %seven = arith.constant 7 : index
    scf.yield %seven : index
  }
  default {
    scf.yield %i : index
  }
  return %chosen : index
}

func.func @structured(%size: i2, %x: i32) -> i32 {
  %n = arith.index_castui %size : i2 to index
  %matrix = memref.alloca(%n) : memref<?x3xi32>
  %sum = memref.alloca() : memref<i32>
  linalg.fill ins(%x : i32) outs(%sum : memref<i32>)
  scf.forall (%i, %j) in (%n, 3) {
    %number = arith.index_cast %j : index to i32
    memref.store %number, %matrix[%i, %j] : memref<?x3xi32>
  }
  linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, 2 - j)>, affine_map<(i, j) -> ()>],
                  iterator_types = ["reduction", "reduction"]}
      ins(%matrix, %matrix : memref<?x3xi32>, memref<?x3xi32>) outs(%sum : memref<i32>) {
  ^bb0(%left: i32, %right: i32, %old: i32):
    %i = linalg.index 0 : index
    %row = arith.index_cast %i : index to i32
    %product = arith.muli %left, %right : i32
    %term = arith.addi %product, %row : i32
    %new = arith.addi %old, %term : i32
    linalg.yield %new : i32
  }
  %total = memref.load %sum[] : memref<i32>
  return %total : i32
}

// The sum starts at +0, which -0 does not change.
func.func @float_total(%x: f32) -> f32 {
  %total = affine.parallel (%i) = (0) to (2) reduce ("addf") -> f32 {
    affine.yield %x : f32
  }
  return %total : f32
}
