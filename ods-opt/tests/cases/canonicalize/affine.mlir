// RUN: --canonicalize=test-convergence=true
// DIFFERS: an empty loop that yields its counter is folded here.

func.func @composed(%m: memref<64xi32>, %x: i32) {
  %c3 = arith.constant 3 : index
  affine.for %i = 0 to 32 step 8 {
    affine.for %j = 0 to min affine_map<(d) -> (8, 64 - d)>(%i) {
      %a = affine.apply affine_map<(d, e) -> (d + e)>(%i, %j)
      %b = affine.apply affine_map<(d)[s] -> (d floordiv 8 + s)>(%a)[%c3]
      affine.store %x, %m[%b + %j mod 8] : memref<64xi32>
    }
  }
  return
}

func.func @extremes(%x: index, %y: index) -> (index, index) {
  %a = affine.min affine_map<(d) -> (d, 7)>(%x)
  %0 = affine.min affine_map<(d, e) -> (e + 1, d, e + 1)>(%a, %y)
  %1 = affine.max affine_map<(d) -> (d, d)>(%x)
  return %0, %1 : index, index
}

// The first result is the last value of the counter, and the others change places three times.
func.func @idle_loops(%x: index, %y: index) -> (index, index, index) {
  %0 = affine.for %i = 2 to 12 step 4 iter_args(%a = %x) -> index {
    affine.yield %i : index
  }
  %1:2 = affine.for %i = 0 to 3 iter_args(%a = %x, %b = %y) -> (index, index) {
    affine.yield %b, %a : index, index
  }
  %2 = affine.for %i = 4 to 4 iter_args(%a = %x) -> index {
    affine.yield %y : index
  }
  return %0, %1#0, %2 : index, index, index
}

func.func @conditions(%x: index) {
  %shifted = affine.apply affine_map<(d) -> (d - 4)>(%x)
  affine.if affine_set<(d) : (d >= 0)>(%shifted) {
    vector.print %x : index
  } else {
  }
  affine.if affine_set<() : (1 == 0)>() {
    vector.print %x : index
  }
  return
}

func.func @digits() {
  affine.for %x = 0 to 24 {
    %d:4 = affine.delinearize_index %x into (2, 1, 3, 4) : index, index, index, index
    %0 = affine.linearize_index [%d#0, %d#2, %d#3] by (2, 3, 4) : index
    %1 = affine.linearize_index disjoint [%d#3, %x] by (4, 24) : index
    %e:3 = affine.delinearize_index %1 into (4, 2, 12) : index, index, index
    vector.print %0 : index
    vector.print %e#0 : index
    vector.print %e#2 : index
  }
  return
}

func.func @symbolic_divisors(%d: index, %s: index) -> (index, index, index, index) {
  %0 = affine.apply affine_map<()[s0, s1] -> ((s1 * s0 + s1 * 3) mod s1)>()[%d, %s]
  %1 = affine.apply affine_map<()[s0, s1] -> ((s0 * s1 + (s1 * 7) mod (s1 * 4)) floordiv s1)>()[%d, %s]
  %2 = affine.apply affine_map<()[s0] -> ((s0 ceildiv 3 + s0 * 5) ceildiv s0)>()[%s]
  %3 = affine.apply affine_map<()[s0] -> ((s0 floordiv 3) ceildiv s0)>()[%s]
  return %0, %1, %2, %3 : index, index, index, index
}
