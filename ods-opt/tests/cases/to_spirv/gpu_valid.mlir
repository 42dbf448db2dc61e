// RUN: --split-input-file --pass-pipeline='builtin.module(convert-gpu-to-spirv, spirv.module(spirv-lower-abi-attrs, spirv-update-vce), gpu.module(spirv.module(spirv-lower-abi-attrs, spirv-update-vce)))'
// DIFFERS: Vulkan refuses what MLIR makes of the first kernel, and MLIR asks for an extension of AMD for the second.

gpu.module @shader [#spirv.target_env<#spirv.vce<v1.4, [Shader, Int64, SignedZeroInfNanPreserve], []>, #spirv.resource_limits<>>] {
  gpu.func @k(%flag: i1, %n: i64, %x: memref<6xf32>, %points: memref<2xvector<3xf32>>, %bits: memref<i64>) kernel
      attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [2, 1, 1]>} {
    %c4 = arith.constant 4 : index
    %i = gpu.thread_id x
    %v = vector.load %x[%c4] : memref<6xf32>, vector<3xf32>
    %strict = arith.addf %v, %v : vector<3xf32>
    %free = arith.mulf %strict, %v fastmath<fast> : vector<3xf32>
    %is_finite = math.isfinite %free : vector<3xf32>
    %finite = arith.select %is_finite, %free, %v : vector<3xi1>, vector<3xf32>
    memref.store %finite, %points[%i] : memref<2xvector<3xf32>>
    gpu.barrier
    %count = math.ctpop %n : i64
    %either = arith.select %flag, %count, %n : i64
    memref.store %either, %bits[] : memref<i64>
    gpu.return
  }
}

// -----

gpu.module @opencl [#spirv.target_env<#spirv.vce<v1.0, [Kernel, Addresses, Groups], []>, #spirv.resource_limits<>>] {
  gpu.func @k(%x: f32, %y: memref<1xf32>) kernel attributes {spirv.entry_point_abi = #spirv.entry_point_abi<>} {
    %c0 = arith.constant 0 : index
    %square = arith.mulf %x, %x : f32
    %sum = gpu.all_reduce add %square uniform {} : (f32) -> f32
    memref.store %sum, %y[%c0] : memref<1xf32>
    gpu.return
  }
}
