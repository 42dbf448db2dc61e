// A compute shader with buffers, specialization constants, calls and decorations.

!buffer = !spirv.ptr<!spirv.struct<(!spirv.array<64 x f32, stride=4> [0, NonWritable])>, StorageBuffer>

spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader], []> {
  spirv.EntryPoint "GLCompute" @main
  spirv.ExecutionMode @main "LocalSize", 8, 4, 1
  spirv.SpecConstantComposite @pair (@scale, @count) : !spirv.struct<(f32, i32)>
  spirv.SpecConstant @scale spec_id(3) = 0.5 : f32
  spirv.SpecConstant @count = 9 : i32
  spirv.SpecConstant @fast spec_id(4) = true
  spirv.GlobalVariable @id built_in("GlobalInvocationId") : !spirv.ptr<vector<3xi32>, Input>
  spirv.GlobalVariable @data bind(0, 2) {aliased} : !buffer
  spirv.GlobalVariable @total initializer(@count) : !spirv.ptr<i32, Private>
  spirv.func @main() "None" {
    %id = spirv.mlir.addressof @id : !spirv.ptr<vector<3xi32>, Input>
    %ids = spirv.Load "Input" %id : vector<3xi32>
    %x = spirv.CompositeExtract %ids[0 : i32] : vector<3xi32>
    %count = spirv.mlir.referenceof @count : i32
    %two = spirv.Constant 2 : i32
    %step = spirv.SpecConstantOperation wraps "spirv.IMul"(%count, %two) : (i32, i32) -> i32
    %index = spirv.IAdd %x, %step {no_signed_wrap} : i32
    %item = spirv.FunctionCall @fetch(%index) : (i32) -> f32
    spirv.FunctionCall @rest() : () -> ()
    spirv.Return
  }
  spirv.func @fetch(%index: i32) -> f32 "Inline|Pure" attributes {relaxed_precision} {
    %data = spirv.mlir.addressof @data : !buffer
    %zero = spirv.Constant 0 : i32
    %place = spirv.InBoundsAccessChain %data[%zero, %index] : !buffer, i32, i32 -> !spirv.ptr<f32, StorageBuffer>
    %item = spirv.Load "StorageBuffer" %place ["Volatile|Aligned", 4] : f32
    %root = spirv.GL.Sqrt %item : f32
    %square = spirv.FMul %root, %root {no_contraction} : f32
    spirv.ReturnValue %square : f32
  }
  spirv.func @rest() "None" {
    %one = spirv.Constant dense<1.0> : tensor<2x3xf32> : !spirv.array<2 x !spirv.array<3 x f32>>
    %table = spirv.Variable init(%one) : !spirv.ptr<!spirv.array<2 x !spirv.array<3 x f32>>, Function>
    %narrow = spirv.Constant dense<[-3, 4]> : vector<2xsi8>
    %half = spirv.Constant -1.5 : f16
    %wide = spirv.Constant -5000000000 : i64
    %any = spirv.Undef : !spirv.matrix<2 x vector<2xf32>>
    %all = spirv.CompositeConstruct %narrow, %half, %wide, %any : (vector<2xsi8>, f16, i64, !spirv.matrix<2 x vector<2xf32>>) -> !spirv.struct<(vector<2xsi8>, f16, i64, !spirv.matrix<2 x vector<2xf32>>)>
    spirv.ControlBarrier <Workgroup>, <Workgroup>, <AcquireRelease|WorkgroupMemory>
    spirv.Return
  }
}
