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
