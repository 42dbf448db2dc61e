// Arm's graphs and tensors, and the other kinds of constants that extensions bring.
// NOT VALIDATED: `spirv-val` 2023.1 does not know these extensions.

!tensor = !spirv.arm.tensor<2x2xi8>

spirv.module Logical Vulkan requires #spirv.vce<v1.6, [Shader], []> {
  spirv.SpecConstant @scale = 2.0 : bf16
  spirv.EXT.SpecConstantCompositeReplicate @scales (@scale) : vector<3xbf16>
  spirv.GlobalVariable @in bind(0, 0) : !spirv.ptr<!tensor, UniformConstant>
  spirv.GlobalVariable @ranked bind(0, 1) : !spirv.ptr<!spirv.arm.tensor<?x?xi8>, UniformConstant>
  spirv.GlobalVariable @unranked bind(0, 2) : !spirv.ptr<!spirv.arm.tensor<*xi8>, UniformConstant>
  spirv.ARM.GraphEntryPoint @net, @in
  spirv.ARM.Graph @net(%input: !tensor) -> (!tensor, !tensor, !tensor, !tensor) attributes {entry_point = true} {
    %supplied = spirv.ARM.GraphConstant {graph_constant_id = 5 : i32} : !tensor
    %listed = spirv.Constant dense<[[1, 1], [3, -4]]> : !tensor
    %zeros = spirv.Constant dense<0> : !tensor
    spirv.ARM.GraphOutputs %input, %supplied, %listed, %zeros : !tensor, !tensor, !tensor, !tensor
  }
  spirv.func @fives(%place: !spirv.ptr<!spirv.array<1 x f32>, Workgroup>) -> !spirv.array<2 x vector<4xi32>> "None" {
    %first = spirv.Constant 0 : i32
    %cached = spirv.AccessChain %place[%first] {cache_control_load_intel = [#spirv.cache_control_load_intel<cache_level = 0, load_cache_control = Cached>, #spirv.cache_control_load_intel<cache_level = 1, load_cache_control = Streaming>]} : !spirv.ptr<!spirv.array<1 x f32>, Workgroup>, i32 -> !spirv.ptr<f32, Workgroup>
    %threes = spirv.Constant dense<3> : !spirv.coopmatrix<8x4xi32, Subgroup, MatrixAcc>
    %sixes = spirv.IAdd %threes, %threes : !spirv.coopmatrix<8x4xi32, Subgroup, MatrixAcc>
    %fives = spirv.EXT.ConstantCompositeReplicate [5 : i32] : !spirv.array<2 x vector<4xi32>>
    spirv.ReturnValue %fives : !spirv.array<2 x vector<4xi32>>
  }
}
