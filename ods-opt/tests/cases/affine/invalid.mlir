// RUN: --split-input-file --verify-diagnostics

func.func @f(%n: index) {
  // expected-error @below {{mapping must produce one value}}
  "affine.apply"(%n) <{map = affine_map<(i) -> (i, i)>}> : (index) -> index
  return
}

// -----

func.func @f(%n: index) {
  // expected-error @below {{dimension or symbol index mismatch}}
  affine.apply affine_map<(i) -> (i)>()[%n]
  return
}

// -----

func.func @f(%n: index) {
  // expected-error @below {{operand count and affine map dimension and symbol count must match}}
  affine.min affine_map<(i, j) -> (i)>(%n)
  return
}

// -----

func.func @f() {
  affine.for %e = 0 to 4 {
    // expected-error @below {{dimensional operand cannot be used as a symbol}}
    affine.apply affine_map<()[l] -> (l)>()[%e]
  }
  return
}

// -----

func.func @f(%m: memref<4x4xf32>) {
  affine.for %e = 0 to 4 {
    // expected-error @below {{operand cannot be used as a symbol}}
    affine.load %m[symbol(%e), 0] : memref<4x4xf32>
  }
  return
}

// -----

func.func @f(%m: memref<4x4xf32>, %n: index) {
  affine.for %e = 0 to 4 {
    %f = arith.addi %e, %n : index
    // expected-error @below {{operand cannot be used as a dimension id}}
    affine.load %m[%f, 0] : memref<4x4xf32>
  }
  return
}

// -----

func.func @f(%n: index) {
  affine.for %e = 0 to 4 {
    %f = arith.divsi %n, %n : index
    // expected-error @below {{operand cannot be used as a symbol}}
    affine.if affine_set<()[l] : (l == 0)>()[%f] {}
  }
  return
}

// -----

func.func @f() {
  affine.for %e = 0 to 4 {
    %f = memref.alloc(%e) : memref<?xf32>
    %g = arith.constant 0 : index
    %j = memref.dim %f, %g : memref<?xf32>
    // expected-error @below {{operand cannot be used as a symbol}}
    affine.for %l = 0 to %j {}
  }
  return
}

// -----

func.func @f(%n: index, %tag: memref<1xi32>) {
  affine.for %e = 0 to 4 {
    %f = arith.addi %e, %n : index
    // expected-error @below {{must be a valid dimension or symbol identifier}}
    affine.dma_wait %tag[%f], %n : memref<1xi32>
  }
  return
}

// -----

func.func @f(%m: memref<4x4xf32>) {
  // expected-error @below {{affine map num results must equal memref rank}}
  affine.load %m[0] : memref<4x4xf32>
  return
}

// -----

func.func @f(%m: memref<4x4xf32>, %ve: vector<2xi32>) {
  // expected-error @below {{requires memref and vector types of the same elemental type}}
  affine.vector_store %ve, %m[0, 0] : memref<4x4xf32>, vector<2xi32>
  return
}

// -----

func.func @f(%m: memref<4x4xf32>) {
  // expected-error @below {{must equal memref rank}}
  affine.prefetch %m[0], read, locality<1>, data : memref<4x4xf32>
  return
}

// -----

func.func @f(%a: tensor<4x4xf32>, %m: memref<4x4xf32>, %n: index, %tag: memref<1xi32>) {
  // expected-error @below {{expected DMA source to be of memref type}}
  affine.dma_start %a[0, 0], %m[0, 0], %tag[0], %n : tensor<4x4xf32>, memref<4x4xf32>, memref<1xi32>
  return
}

// -----

func.func @f() {
  // expected-error @below {{requires 'max' prefix}}
  affine.for %e = affine_map<() -> (0, 1)>() to 4 {}
  return
}

// -----

func.func @f() {
  // expected-error @below {{expected step to be representable as a positive signed integer}}
  affine.for %e = 0 to 4 step -1 {}
  return
}

// -----

func.func @f(%s: f32, %k: i32) {
  affine.for %e = 0 to 4 iter_args(%f = %s) -> f32 {
    // expected-error @below {{types mismatch between yield op and its parent}}
    affine.yield %k : i32
  }
  return
}

// -----

func.func @f() {
  // expected-error @below {{must all match}}
  affine.parallel (%e, %f) = (0) to (4) {}
  return
}

// -----

func.func @f(%n: index) {
  // expected-error @below {{steps must be constant integers}}
  affine.parallel (%e) = (0) to (4) step (%n) {}
  return
}

// -----

func.func @f(%s: f32) {
  // expected-error @below {{result type cannot match reduction attribute}}
  affine.parallel (%e) = (0) to (4) reduce ("addi") -> f32 { affine.yield %s : f32 }
  return
}

// -----

func.func @f(%n: index) {
  // expected-error @below {{should return an index for each basis element}}
  %e:3 = affine.delinearize_index %n into (4) : index, index, index
  return
}

// -----

func.func @f(%n: index) {
  // expected-error @below {{no basis element may be statically non-positive}}
  %e:2 = affine.delinearize_index %n into (4, 0) : index, index
  return
}

// -----

func.func @f(%n: index) {
  // expected-error @below {{should be passed a basis element for each index}}
  affine.linearize_index [%n] by (2, 2) : index
  return
}

// -----

func.func @f(%in0: f32, %in1: memref<4x4xf32>, %in2: index) {
  // expected-error @+1 {{expects as many subscripts as affine map inputs}}
  "affine.store"(%in0, %in1) <{map = affine_map<(d0) -> (0, d0)>}> {tuned} : (f32, memref<4x4xf32>) -> ()
  return
}

// -----

func.func @f(%in0: memref<4x4xf32>, %in1: index) {
  // expected-error @+1 {{too few operands}}
  "affine.prefetch"(%in0) <{isDataCache = false, isWrite = true, localityHint = 2 : i32, map = affine_map<(d0) -> (d0, 1)>}> : (memref<4x4xf32>) -> ()
  return
}

// -----

func.func @f(%arg0: memref<4x4xf32>, %arg1: memref<1xi32>, %arg2: index) {
  // expected-error @+1 {{expected two stride related operands, or none}}
  affine.dma_start %arg0[0, 0], %arg0[1, 0], %arg1[%arg2], %arg2, %arg2 : memref<4x4xf32>, memref<4x4xf32>, memref<1xi32>
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{expected lower bound map to have at least one result}}
  "affine.parallel"() <{lowerBoundsGroups = dense<0> : tensor<1xi32>, lowerBoundsMap = affine_map<() -> (0)>, reductions = [], steps = [1], upperBoundsGroups = dense<1> : tensor<1xi32>, upperBoundsMap = affine_map<() -> (4)>}> ({
  ^bb0(%arg10: index):
    "affine.yield"() : () -> ()
  }) : () -> ()
  return
}

// -----

func.func @f(%in0: index) {
  // expected-error @+1 {{mismatch between dynamic and static basis}}
  %14:3 = "affine.delinearize_index"(%in0, %in0) <{static_basis = array<i64: 0, 4>}> : (index, index) -> (index, index, index)
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{expected upper bound map to have at least one result}}
  "affine.parallel"() <{lowerBoundsGroups = dense<1> : tensor<1xi32>, lowerBoundsMap = affine_map<() -> (0)>, reductions = [], steps = [1], upperBoundsGroups = dense<0> : tensor<1xi32>, upperBoundsMap = affine_map<() -> (4)>}> ({
  ^bb0(%arg10: index):
    "affine.yield"() : () -> ()
  }) : () -> ()
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{expected upper bounds map to have 2 results}}
  "affine.parallel"() <{lowerBoundsGroups = dense<1> : tensor<1xi32>, lowerBoundsMap = affine_map<() -> (0)>, reductions = [], steps = [1], upperBoundsGroups = dense<2> : tensor<1xi32>, upperBoundsMap = affine_map<() -> (4)>}> ({
  ^bb0(%arg10: index):
    "affine.yield"() : () -> ()
  }) : () -> ()
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{dimension and symbol count must match}}
  "affine.if"() <{condition = affine_set<(d0) : (d0 >= 0)>}> ({
    affine.yield
  }, {}) : () -> ()
  return
}

// -----

func.func @f() {
  scf.execute_region {
    // expected-error @+1 {{only terminates affine.if/for/parallel}}
    affine.yield
  }
  return
}

// -----

func.func @f(%i: index) {
  affine.for %k = 0 to 4 {
    // expected-error @+1 {{same number of results as the yield operands}}
    affine.yield %i : index
  }
  return
}

// -----

func.func @f(%i: index, %row: memref<8xf32>) {
  // expected-error @+1 {{one type for each memref}}
  affine.dma_wait %row[0], %i : memref<8xf32>, index
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{a single index argument for the induction variable}}
  "affine.for"() <{lowerBoundMap = affine_map<() -> (0)>, step = 1 : index, upperBoundMap = affine_map<() -> (4)>}> ({
    affine.yield
  }) : () -> ()
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{number of loop-carried values and results}}
  %0 = "affine.for"() <{lowerBoundMap = affine_map<() -> (0)>, step = 1 : index, upperBoundMap = affine_map<() -> (4)>}> ({
  ^bb0(%k: index, %sum: f32):
    affine.yield %sum : f32
  }) : () -> f32
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{number of basic block args and results}}
  "affine.for"() <{lowerBoundMap = affine_map<() -> (0)>, step = 1 : index, upperBoundMap = affine_map<() -> (4)>}> ({
  ^bb0(%k: index, %sum: f32):
    affine.yield
  }) : () -> ()
  return
}

// -----

func.func @f(%i: index) {
  // expected-error @+1 {{only one loop bound operand}}
  affine.for %k = 0 to %i, %i {
  }
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{valid affine map representation}}
  affine.for %k = 0 to "four" {
  }
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{at least one result}}
  %0 = affine.max affine_map<() -> ()>()
  return
}

// -----

func.func @f(%x: f32) {
  // expected-error @+1 {{a reduction must be specified for each output}}
  %0 = affine.parallel (%k) = (0) to (4) -> f32 {
    affine.yield %x : f32
  }
  return
}

// -----

func.func @f(%x: f32) {
  // expected-error @+1 {{invalid reduction value: "sum"}}
  %0 = affine.parallel (%k) = (0) to (4) reduce ("sum") -> f32 {
    affine.yield %x : f32
  }
  return
}

// -----

func.func @f(%row: memref<8xf32>) {
  // expected-error @+1 {{same elemental type}}
  %0 = affine.vector_load %row[0] : memref<8xf32>, vector<4xi32>
  return
}

// -----

func.func @f(%x: f32, %row: memref<8xf32>) {
  // expected-error @+1 {{num results must equal memref rank}}
  affine.store %x, %row[0, 0] : memref<8xf32>
  return
}
