// RUN: --convert-arith-to-spirv --convert-vector-to-spirv --convert-memref-to-spirv --cse --split-input-file
// DIFFERS: MLIR 22 has no InBoundsAccessChain, and marks no index arithmetic.

!float = memref<f32, #spirv.storage_class<StorageBuffer>>
!int = memref<i32, #spirv.storage_class<StorageBuffer>>
!row = memref<4xf32, #spirv.storage_class<StorageBuffer>>
!square = memref<4x4xf32, #spirv.storage_class<StorageBuffer>>
!open = memref<?xf32, #spirv.storage_class<StorageBuffer>>
module attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.0, [Shader], [SPV_KHR_storage_buffer_storage_class]>, #spirv.resource_limits<>>} {
func.func @load_store_zero_rank_float(%from: !float, %to: !float) {
  %0 = memref.load %from[] : !float
  memref.store %0, %to[] : !float
  return
}
func.func @load_store_zero_rank_int(%from: !int, %to: !int) {
  %0 = memref.load %from[] : !int
  memref.store %0, %to[] : !int
  return
}
func.func @vector_load(%m: !row, %i: index) -> vector<4xf32> {
  %0 = vector.load %m[%i] : !row, vector<4xf32>
  return %0 : vector<4xf32>
}
func.func @vector_store(%m: !row, %i: index, %v: vector<4xf32>) {
  vector.store %v, %m[%i] : !row, vector<4xf32>
  return
}
func.func @vector_load_single_elem(%m: !row, %i: index) -> vector<1xf32> {
  %0 = vector.load %m[%i] : !row, vector<1xf32>
  return %0 : vector<1xf32>
}
func.func @vector_store_single_elem(%m: !row, %i: index, %v: vector<1xf32>) {
  vector.store %v, %m[%i] : !row, vector<1xf32>
  return
}
func.func @vector_load_aligned(%m: !row, %i: index) -> vector<4xf32> {
  %0 = vector.load %m[%i] {alignment = 8} : !row, vector<4xf32>
  return %0 : vector<4xf32>
}
func.func @vector_store_aligned(%m: !row, %i: index, %v: vector<4xf32>) {
  vector.store %v, %m[%i] {alignment = 8} : !row, vector<4xf32>
  return
}
func.func @vector_load_2d(%m: !square, %i: index, %j: index) -> vector<4xf32> {
  %0 = vector.load %m[%i, %j] : !square, vector<4xf32>
  return %0 : vector<4xf32>
}
func.func @vector_store_2d(%m: !square, %i: index, %j: index, %v: vector<4xf32>) {
  vector.store %v, %m[%i, %j] : !square, vector<4xf32>
  return
}
func.func @vector_load_dynamic(%m: !open, %i: index) -> vector<4xf32> {
  %0 = vector.load %m[%i] : !open, vector<4xf32>
  return %0 : vector<4xf32>
}
func.func @vector_store_dynamic(%m: !open, %i: index, %v: vector<4xf32>) {
  vector.store %v, %m[%i] : !open, vector<4xf32>
  return
}
}

// -----

!small = memref<2x4xf32, #spirv.storage_class<StorageBuffer>>
!large = memref<2x1073741825xf32, #spirv.storage_class<StorageBuffer>>
module attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.0, [Shader], [SPV_KHR_storage_buffer_storage_class, SPV_KHR_no_integer_wrap_decoration]>, #spirv.resource_limits<>>} {
func.func @static_linearized_index(%m: !small, %i: index, %j: index) -> f32 {
  %0 = memref.load %m[%i, %j] : !small
  return %0 : f32
}
func.func @unsigned_only_linearized_index(%m: !large, %i: index, %j: index) -> f32 {
  %0 = memref.load %m[%i, %j] : !large
  return %0 : f32
}
}
