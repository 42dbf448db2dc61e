// RUN: --convert-memref-to-spirv --split-input-file

!dynamic = memref<?x4xf32, #spirv.storage_class<StorageBuffer>>
!shared = memref<2x3xi32, strided<[8, 1], offset: 5>, #spirv.storage_class<Workgroup>>
!bytes = memref<16xi8, #spirv.storage_class<StorageBuffer>>
!flags = memref<16xi1, #spirv.storage_class<StorageBuffer>>
module attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.0, [Shader], [SPV_KHR_storage_buffer_storage_class]>, #spirv.resource_limits<>>} {
func.func @plain(%d: !dynamic, %s: !shared, %i: index, %j: index, %a: i32) {
  %0 = memref.load %d[%i, %j] : !dynamic
  memref.store %0, %d[%j, %i] {nontemporal = true} : !dynamic
  %1 = memref.load %s[%i, %j] {alignment = 8} : !shared
  return
}
func.func @atomics(%s: !shared, %i: index, %a: i32) {
  %addi = memref.atomic_rmw addi %a, %s[%i, %i] : (i32, !shared) -> i32
  %andi = memref.atomic_rmw andi %a, %s[%i, %i] : (i32, !shared) -> i32
  %ori = memref.atomic_rmw ori %a, %s[%i, %i] : (i32, !shared) -> i32
  %maxs = memref.atomic_rmw maxs %a, %s[%i, %i] : (i32, !shared) -> i32
  %maxu = memref.atomic_rmw maxu %a, %s[%i, %i] : (i32, !shared) -> i32
  %mins = memref.atomic_rmw mins %a, %s[%i, %i] : (i32, !shared) -> i32
  %minu = memref.atomic_rmw minu %a, %s[%i, %i] : (i32, !shared) -> i32
  return
}
func.func @packed(%b: !bytes, %f: !flags, %i: index, %n: i8, %p: i1) -> i1 {
  %0 = memref.load %b[%i] : !bytes
  memref.store %n, %b[%i] : !bytes
  %1 = memref.load %f[%i] : !flags
  memref.store %p, %f[%i] : !flags
  return %1 : i1
}
func.func @allocations() {
  %0 = memref.alloc() : memref<4x4xf32, #spirv.storage_class<Workgroup>>
  %1 = memref.alloc() : memref<2xi16, #spirv.storage_class<Workgroup>>
  %2 = memref.alloca() : memref<3xvector<2xf32>, #spirv.storage_class<Function>>
  %3 = memref.alloc() : memref<4xf32, #spirv.storage_class<StorageBuffer>>
  memref.dealloc %0 : memref<4x4xf32, #spirv.storage_class<Workgroup>>
  return
}
func.func @image(%m: memref<4x8xf32, #spirv.storage_class<Image>>, %i: index, %j: index) -> f32 {
  %0 = memref.load %m[%i, %j] : memref<4x8xf32, #spirv.storage_class<Image>>
  return %0 : f32
}
}

// -----

!fixed = memref<4x4xf32, #spirv.storage_class<CrossWorkgroup>>
!open = memref<?xi1, #spirv.storage_class<CrossWorkgroup>>
module attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.0, [Kernel, Addresses, GenericPointer, Int8, Int16, Int64, Float16, Float64], []>, #spirv.resource_limits<>>} {
func.func @opencl(%f: !fixed, %o: !open, %i: index) {
  %0 = memref.load %f[%i, %i] : !fixed
  %1 = memref.load %o[%i] : !open
  memref.store %1, %o[%i] : !open
  %2 = memref.memory_space_cast %f : !fixed to memref<4x4xf32, #spirv.storage_class<Generic>>
  %3 = memref.extract_aligned_pointer_as_index %o : !open -> index
  return
}
func.func @moved(%m: memref<?xf32, #spirv.storage_class<CrossWorkgroup>>, %offset: index, %size: index) {
  %0 = memref.reinterpret_cast %m to offset: [%offset], sizes: [%size], strides: [1]
    : memref<?xf32, #spirv.storage_class<CrossWorkgroup>> to memref<?xf32, strided<[1], offset: ?>, #spirv.storage_class<CrossWorkgroup>>
  %1 = memref.cast %m : memref<?xf32, #spirv.storage_class<CrossWorkgroup>> to memref<?xf32, strided<[1], offset: ?>, #spirv.storage_class<CrossWorkgroup>>
  return
}
}
