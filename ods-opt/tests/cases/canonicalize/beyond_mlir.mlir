// RUN: --canonicalize=test-convergence=true
// DIFFERS: MLIR also hoists a buffer of dynamic size, lets a gather end at its row, and selects what a target may be unable to.

func.func @scope_at_the_end(%c: i1, %n: index, %out: memref<2xf32>, %any: memref<?xf32>) {
  scf.if %c {
    memref.alloca_scope {
      %fixed = memref.alloca() : memref<2xf32>
      %sized = memref.alloca(%n) : memref<?xf32>
      memref.copy %out, %fixed : memref<2xf32> to memref<2xf32>
      memref.copy %any, %sized : memref<?xf32> to memref<?xf32>
    }
  }
  return
}

func.func @scope_before_more(%c: i1, %out: memref<2xf32>, %x: f32, %i: index) {
  scf.if %c {
    memref.alloca_scope {
      %fixed = memref.alloca() : memref<2xf32>
      memref.copy %out, %fixed : memref<2xf32> to memref<2xf32>
    }
  }
  memref.store %x, %out[%i] : memref<2xf32>
  return
}

func.func @gather_into_next_row(%m: memref<2x2xi8>, %i: index, %mask: vector<2xi1>, %v: vector<2xi8>) -> vector<2xi8> {
  %lanes = vector.step : vector<2xindex>
  %c0 = arith.constant 0 : index
  %0 = vector.gather %m[%c0, %i][%lanes], %mask, %v : memref<2x2xi8>, vector<2xindex>, vector<2xi1>, vector<2xi8> into vector<2xi8>
  return %0 : vector<2xi8>
}

func.func @scalar_under_mask(%mask: vector<2xi1>, %x: i8, %y: i8) -> i8 {
  %0 = vector.mask %mask, %y { vector.yield %x : i8 } : vector<2xi1> -> i8
  return %0 : i8
}

func.func @stored_lanes(%c: i1, %p: !spirv.ptr<vector<2xf32>, Function>, %x: vector<2xf32>, %y: vector<2xf32>) {
  spirv.mlir.selection {
    spirv.BranchConditional %c, ^second, ^first
  ^first:
    spirv.Store "Function" %p, %x : vector<2xf32>
    spirv.Branch ^merge
  ^second:
    spirv.Store "Function" %p, %y : vector<2xf32>
    spirv.Branch ^merge
  ^merge:
    spirv.mlir.merge
  }
  return
}
