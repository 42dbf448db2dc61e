// RUN: --map-memref-spirv-storage-class --split-input-file

func.func @vulkan(%a: memref<4xf32>, %b: memref<?xi32, 3>, %c: memref<*xf16, 4>, %d: memref<f32, 7>) -> memref<2xf32, 6> {
  %0 = memref.alloca() : memref<2xf32, 6>
  cf.br ^next(%0 : memref<2xf32, 6>)
^next(%1: memref<2xf32, 6>):
  return %1 : memref<2xf32, 6>
}
func.func private @nested(memref<2xmemref<4xf32, 3>>)
memref.global @table : memref<8xi32, 5>

// -----

module attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.0, [Kernel, Addresses, GenericPointer, Int8, Int16, Int64, Float16, Float64], []>, #spirv.resource_limits<>>} {
func.func private @opencl(memref<4xf32>, memref<4xf32, 1>, memref<4xf32, 3>, memref<4xf32, 4>)
}
