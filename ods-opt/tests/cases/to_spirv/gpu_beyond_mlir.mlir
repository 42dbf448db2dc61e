// RUN: --convert-gpu-to-spirv
// DIFFERS: MLIR lowers no attributions, address spaces, helpers or math here, and lets a reduction lose a NaN.

gpu.module @device [#spirv.target_env<#spirv.vce<v1.3, [Shader, GroupNonUniformArithmetic], []>, #spirv.resource_limits<>>] {
  func.func @root(%x: f32) -> f32 {
    %root = math.sqrt %x : f32
    return %root : f32
  }
  gpu.func @k(%x: memref<f32, #gpu.address_space<global>>) workgroup(%shared: memref<f32, #gpu.address_space<workgroup>>)
      private(%own: memref<f32, #gpu.address_space<private>>) kernel
      attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [8, 1, 1]>} {
    %0 = memref.load %x[] : memref<f32, #gpu.address_space<global>>
    %1 = func.call @root(%0) : (f32) -> f32
    %2 = gpu.subgroup_reduce maximumf %1 : (f32) -> f32
    memref.store %1, %own[] : memref<f32, #gpu.address_space<private>>
    memref.store %2, %shared[] : memref<f32, #gpu.address_space<workgroup>>
    gpu.return
  }
}
