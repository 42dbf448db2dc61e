// RUN: --convert-func-to-spirv --split-input-file

module attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.0, [Shader], [SPV_KHR_storage_buffer_storage_class]>, #spirv.resource_limits<>>} {
func.func private @declared(i32) -> f32
func.func @nothing() attributes {kept = 1 : i32} {
  return
}
func.func @calls(%a: i32, %i: index {my.tag}) -> f32 {
  call @nothing() : () -> ()
  %0 = call @declared(%a) : (i32) -> f32
  return %0 : f32
}
func.func @two_results(%a: i32) -> (i32, i32) {
  return %a, %a : i32, i32
}
func.func private @widened(i1, i4, i8, si16, f16, vector<1xi32>, vector<3xi8>, vector<2xindex>, complex<f32>, tensor<2x3xi16>)
func.func private @too_wide(i64)
func.func private @no_storage_class(memref<4xf32>)
func.func private @buffers(
  memref<4x8xf32, #spirv.storage_class<StorageBuffer>>, memref<?xi32, #spirv.storage_class<StorageBuffer>>,
  memref<5xi8, #spirv.storage_class<StorageBuffer>>, memref<9xi1, #spirv.storage_class<Uniform>>,
  memref<16xi4, #spirv.storage_class<StorageBuffer>>, memref<4xvector<4xf32>, #spirv.storage_class<StorageBuffer>>,
  memref<4xcomplex<f32>, #spirv.storage_class<StorageBuffer>>, memref<4xindex, #spirv.storage_class<PushConstant>>,
  memref<2x3xf32, strided<[4, 1], offset: 2>, #spirv.storage_class<Workgroup>>, memref<f32, #spirv.storage_class<Function>>)
}

// -----

module attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.0, [Kernel, Addresses, GenericPointer, Int8, Int16, Int64, Float16, Float64], []>, #spirv.resource_limits<>>} {
func.func private @buffers(memref<4xf64, #spirv.storage_class<CrossWorkgroup>>, memref<?x?xi8, #spirv.storage_class<CrossWorkgroup>>)
}
