// RUN: --kernel-convert
// DIFFERS: MLIR has no such pass.

module attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader], []>, #spirv.resource_limits<>>} {
  func.func @k(%m: memref<?xindex, #spirv.storage_class<StorageBuffer>>) {
    %c0 = arith.constant 0 : index
    %length = memref.dim %m, %c0 : memref<?xindex, #spirv.storage_class<StorageBuffer>>
    memref.store %length, %m[%c0] : memref<?xindex, #spirv.storage_class<StorageBuffer>>
    return
  }
}
