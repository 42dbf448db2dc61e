// RUN: --convert-memref-to-spirv --convert-vector-to-spirv --cse
// DIFFERS: MLIR indexes past its own array for each of these.

!halves = memref<8xf16, #spirv.storage_class<StorageBuffer>>
!flags = memref<2x4xi1, strided<[16, 1], offset: 3>, #spirv.storage_class<StorageBuffer>>
!overlapping = memref<4x4xf32, strided<[1, 1]>, #spirv.storage_class<StorageBuffer>>
!offset = memref<f32, strided<[], offset: 6>, #spirv.storage_class<StorageBuffer>>
!bytes = memref<8xi8, #spirv.storage_class<StorageBuffer>>
module attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.0, [Shader], [SPV_KHR_storage_buffer_storage_class]>, #spirv.resource_limits<>>} {
func.func @half_floats_stay(%m: !halves, %i: index) -> f16 {
  %0 = memref.load %m[%i] : !halves
  return %0 : f16
}
func.func @strided_truth_values(%m: !flags, %i: index, %j: index) -> i1 {
  %0 = memref.load %m[%i, %j] : !flags
  return %0 : i1
}
func.func @overlapping_rows(%m: !overlapping, %i: index, %j: index) -> f32 {
  %0 = memref.load %m[%i, %j] : !overlapping
  return %0 : f32
}
func.func @offset_of_rank_zero(%m: !offset) -> f32 {
  %0 = memref.load %m[] : !offset
  return %0 : f32
}
func.func @packed_lanes(%m: !bytes, %i: index) -> vector<2xi8> {
  %0 = vector.load %m[%i] : !bytes, vector<2xi8>
  return %0 : vector<2xi8>
}
}
