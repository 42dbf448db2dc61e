// A module with its variables, constants and entry points.

spirv.module @shader Logical GLSL450 requires #spirv.vce<v1.3, [Shader, Linkage], [SPV_KHR_8bit_storage]> attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.5, [Shader], []>, api=Vulkan, AMD:DiscreteGPU:29, #spirv.resource_limits<subgroup_size = 64, min_subgroup_size = 32>>} {
  spirv.SpecConstant @scale spec_id(3) = 5.000000e-01 : f32
  spirv.SpecConstant @count = 9 : i32
  spirv.SpecConstantComposite @pair (@scale, @count) : !spirv.struct<(f32, i32)>
  spirv.EXT.SpecConstantCompositeReplicate @scales (@scale) : vector<3xf32>
  spirv.GlobalVariable @id built_in("GlobalInvocationId") : !spirv.ptr<vector<3xi32>, Input>
  spirv.GlobalVariable @data bind(0, 2) {aliased} : !spirv.ptr<!spirv.struct<(!spirv.rtarray<f32, stride=4> [0]), Block>, StorageBuffer>
  spirv.GlobalVariable @total initializer(@count) : !spirv.ptr<i32, Private>
  spirv.func @imported(!spirv.ptr<f32, PhysicalStorageBuffer> {spirv.decoration = #spirv.decoration<Restrict>}) "None" attributes {linkage_attributes = #spirv.linkage_attributes<linkage_name = "fill", linkage_type = <Import>>}
  spirv.func @main() "None" {
    %id_addr = spirv.mlir.addressof @id : !spirv.ptr<vector<3xi32>, Input>
    %0 = spirv.mlir.referenceof @count : i32
    %1 = spirv.mlir.referenceof @pair : !spirv.struct<(f32, i32)>
    %cst-2_i32 = spirv.Constant -2 : i32
    %2 = spirv.SpecConstantOperation wraps "spirv.IMul"(%0, %cst-2_i32) : (i32, i32) -> i32
    %true = spirv.Constant true
    %cst200_ui8 = spirv.Constant 200 : ui8
    %cst_f16 = spirv.Constant 1.500000e+00 : f16
    %cst_vec_2xi64 = spirv.Constant dense<[1, 2]> : vector<2xi64>
    %cst = spirv.Constant dense<1.000000e+00> : tensor<2x3xf32> : !spirv.array<2 x !spirv.array<3 x f32>>
    %cst_0 = spirv.Constant [dense<0> : vector<2xi8>, dense<1> : vector<2xi8>] : !spirv.array<2 x vector<2xi8>>
    %cst_1 = spirv.Constant dense<3> : !spirv.coopmatrix<8x8xi32, Subgroup, MatrixAcc>
    %3 = spirv.EXT.ConstantCompositeReplicate [5 : i32] : !spirv.array<2 x vector<4xi32>>
    %4 = spirv.Undef : !spirv.matrix<2 x vector<2xf32>>
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main, @id, @data
  spirv.ExecutionMode @main "LocalSize", 8, 4, 1
  spirv.ExecutionMode @main "ContractionOff"
}
