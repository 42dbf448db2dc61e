// RUN: --kernel-entry-points --cse
// DIFFERS: MLIR has no such pass.

func.func @host() {
  return
}

gpu.module @device [#spirv.target_env<#spirv.vce<v1.3, [Shader], []>, #spirv.resource_limits<>>] {
  memref.global constant @table : memref<2xf32> = dense<[1.0, 2.0]>
  func.func private @unused()
  func.func @pick(%c: i1, %x: f32) -> f32 attributes {no_inline} {
    cf.cond_br %c, ^given, ^listed
  ^given:
    return %x : f32
  ^listed:
    %table = memref.get_global @table : memref<2xf32>
    %first = affine.load %table[0] : memref<2xf32>
    return %first : f32
  }
  gpu.func @k(%c: i1, %m: memref<?x?xf32>) workgroup(%shared: memref<f32, 3>) kernel attributes {known_block_size = array<i32: 4, 1, 1>} {
    %x = affine.load %m[0, 0] : memref<?x?xf32>
    %y = func.call @pick(%c, %x) : (i1, f32) -> f32
    memref.store %y, %shared[] : memref<f32, 3>
    gpu.return
  }
}
