// RUN: --convert-vector-to-spirv

!buffer = memref<?x4xf32, #spirv.storage_class<StorageBuffer>>
module attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader, Float16], [SPV_KHR_storage_buffer_storage_class]>, #spirv.resource_limits<>>} {
func.func @elements(%v: vector<4xf32>, %t: vector<3xf32>, %u: vector<1xf32>, %x: f32, %i: index) {
  %0 = vector.extract %v[2] : f32 from vector<4xf32>
  %1 = vector.extract %v[%i] : f32 from vector<4xf32>
  %2 = vector.extract %t[%i] : f32 from vector<3xf32>
  %3 = vector.extract %u[0] : f32 from vector<1xf32>
  %4 = vector.insert %x, %v[1] : f32 into vector<4xf32>
  %5 = vector.insert %x, %v[%i] : f32 into vector<4xf32>
  %6 = vector.broadcast %x : f32 to vector<3xf32>
  %7 = vector.from_elements %x, %0 : vector<2xf32>
  %8:3 = vector.to_elements %t : vector<3xf32>
  %9 = vector.from_elements %8#2, %8#0, %8#1 : vector<3xf32>
  %10 = vector.step : vector<4xindex>
  %11 = ub.poison : vector<2xf32>
  return
}
func.func @rearranged(%v: vector<4xf32>, %w: vector<2xf32>, %z: vector<2xf32>, %u: vector<1xf32>) {
  %0 = vector.shuffle %v, %w [5, 0, 3] : vector<4xf32>, vector<2xf32>
  %1 = vector.shuffle %u, %w [2, 0] : vector<1xf32>, vector<2xf32>
  %2 = vector.interleave %w, %z : vector<2xf32> -> vector<4xf32>
  %3, %4 = vector.deinterleave %v : vector<4xf32> -> vector<2xf32>
  %5 = vector.extract_strided_slice %v {offsets = [1], sizes = [2], strides = [1]} : vector<4xf32> to vector<2xf32>
  %6 = vector.insert_strided_slice %w, %v {offsets = [2], strides = [1]} : vector<2xf32> into vector<4xf32>
  %7 = vector.insert_strided_slice %u, %v {offsets = [3], strides = [1]} : vector<1xf32> into vector<4xf32>
  %8 = vector.bitcast %w : vector<2xf32> to vector<4xf16>
  %9 = vector.shape_cast %u : vector<1xf32> to vector<f32>
  %10 = vector.fma %w, %z, %w : vector<2xf32>
  return
}
func.func @reductions(%v: vector<3xf32>, %w: vector<3xf32>, %n: vector<2xi32>, %x: f32, %a: i32) {
  %0 = vector.reduction <add>, %v, %x : vector<3xf32> into f32
  %product = arith.mulf %v, %w : vector<3xf32>
  %1 = vector.reduction <add>, %product : vector<3xf32> into f32
  %2 = vector.reduction <mul>, %v : vector<3xf32> into f32
  %3 = vector.reduction <add>, %n, %a : vector<2xi32> into i32
  %4 = vector.reduction <maxsi>, %n : vector<2xi32> into i32
  %5 = vector.reduction <minui>, %n : vector<2xi32> into i32
  return
}
func.func @accesses(%m: !buffer, %i: index, %j: index) {
  %0 = vector.load %m[%i, %j] : !buffer, vector<4xf32>
  vector.store %0, %m[%j, %i] {alignment = 16} : !buffer, vector<4xf32>
  %1 = vector.load %m[%i, %j] : !buffer, vector<1xf32>
  return
}
}
