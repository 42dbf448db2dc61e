// RUN: --vectorize-loops
// DIFFERS: MLIR has no such pass.

// The loop over columns is vectorized, and the sum stays out of memory. Arguments may overlap.
// CHECK-LABEL: @product(
// CHECK:       memref.extract_aligned_pointer_as_index
// CHECK:       %[[DONE:.+]] = scf.if
// CHECK:         scf.for %[[J:[^ ]+]] = %c0 to %c16{{[_0-9]*}} step %c16
// CHECK-NEXT:      %[[FIRST:.+]] = vector.load %arg2[%[[J]]] : memref<20xf32>, vector<16xf32>
// CHECK-NEXT:      %[[SUM:.+]] = scf.for {{.*}} iter_args(%{{.+}} = %[[FIRST]])
// CHECK-NOT:         store
// CHECK:             scf.yield
// CHECK:           vector.store %[[SUM]], %arg2[%[[J]]]
// CHECK:       scf.for %{{.+}} = %[[DONE]] to %c20
func.func @product(%a: memref<3xi8>, %b: memref<3x20xf32>, %c: memref<20xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c20 = arith.constant 20 : index
  scf.for %j = %c0 to %c20 step %c1 {
    scf.for %k = %c0 to %c3 step %c1 {
      %n = memref.load %a[%k] : memref<3xi8>
      %x = arith.sitofp %n : i8 to f32
      %y = memref.load %b[%k, %j] : memref<3x20xf32>
      %old = memref.load %c[%j] : memref<20xf32>
      %term = arith.mulf %x, %y : f32
      %new = arith.addf %old, %term : f32
      memref.store %new, %c[%j] : memref<20xf32>
    }
  }
  return
}

// One memref needs no guard, and no iteration is left over.
// CHECK-LABEL: @doubled(
// CHECK-NOT:   scf.if
// CHECK:       arith.addi {{.*}} : vector<8xi64>
// CHECK-NOT:   scf.for
func.func @doubled(%m: memref<24xi64>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c24 = arith.constant 24 : index
  scf.for %i = %c0 to %c24 step %c1 {
    %x = memref.load %m[%i] : memref<24xi64>
    %y = arith.addi %x, %x : i64
    memref.store %y, %m[%i] : memref<24xi64>
  }
  return
}

// Each iteration reads what the one before wrote.
// CHECK-LABEL: @smeared(
// CHECK-NOT:   vector
func.func @smeared(%m: memref<24xi32>) {
  %c1 = arith.constant 1 : index
  %c24 = arith.constant 24 : index
  scf.for %i = %c1 to %c24 step %c1 {
    %before = arith.subi %i, %c1 : index
    %x = memref.load %m[%before] : memref<24xi32>
    memref.store %x, %m[%i] : memref<24xi32>
  }
  return
}

// The order of a sum counts, so it is only carried; and only if the loop runs.
// CHECK-LABEL: @total(
// CHECK:       arith.cmpi sgt, %arg2, %c0
// CHECK:       scf.for {{.*}} iter_args({{.*}}) -> (f32)
// CHECK-NOT:   vector
func.func @total(%m: memref<?xf32>, %sum: memref<f32>, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 {
    %x = memref.load %m[%i] : memref<?xf32>
    %old = memref.load %sum[] : memref<f32>
    %new = arith.addf %old, %x : f32
    memref.store %new, %sum[] : memref<f32>
  }
  return
}
