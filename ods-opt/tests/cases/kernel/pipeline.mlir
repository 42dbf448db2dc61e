// RUN: --kernel-to-spirv
// DIFFERS: MLIR has no such pass.

module attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader], []>, #spirv.resource_limits<>>} {
  func.func @double(%m: memref<8xi32>) {
    %c1 = arith.constant 1 : index
    %c8 = arith.constant 8 : index
    gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c8, %sy = %c1, %sz = %c1) {
      %x = memref.load %m[%tx] : memref<8xi32>
      %twice = arith.addi %x, %x : i32
      memref.store %twice, %m[%tx] : memref<8xi32>
      gpu.terminator
    }
    return
  }
}
