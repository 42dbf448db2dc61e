// Types that are one in a binary, structs that point to each other, and a very long constant.

!node = !spirv.struct<node, (i32 [0], !spirv.ptr<!spirv.struct<edge, (!spirv.struct<node> [0], !spirv.ptr<!spirv.struct<edge>, PhysicalStorageBuffer> [16])>, PhysicalStorageBuffer> [8])>

spirv.module PhysicalStorageBuffer64 GLSL450 requires #spirv.vce<v1.6, [Shader, Linkage], []> {
  spirv.GlobalVariable @list bind(0, 0) : !spirv.ptr<!spirv.struct<(!node [0])>, StorageBuffer>
  spirv.GlobalVariable @camera bind(0, 1) {user_semantic = "VIEW"} : !spirv.ptr<!spirv.struct<View, (!spirv.matrix<4 x vector<4xf32>> [0, MatrixStride=16, RowMajor]), Block>, Uniform>
  spirv.GlobalVariable @vertex : !spirv.ptr<!spirv.struct<(vector<4xf32> [BuiltIn=0], !spirv.array<1 x f32> [BuiltIn=3]), Block>, Output>
  spirv.GlobalVariable @picture bind(1, 0) : !spirv.ptr<!spirv.sampled_image<!spirv.image<f32, Cube, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>>, UniformConstant>
  spirv.func @signless(%a: vector<2xi32>, %b: !spirv.array<2 x i32, stride=4>) "None" {
    spirv.Return
  }
  spirv.func @unsigned(%a: vector<2xui32>, %b: !spirv.array<2 x ui32, stride=4>) "None" {
    spirv.Return
  }
  spirv.func @zeros() -> !spirv.array<100000 x i32> "None" {
    %zeros = spirv.Constant dense<0> : tensor<100000xi32> : !spirv.array<100000 x i32>
    spirv.ReturnValue %zeros : !spirv.array<100000 x i32>
  }
}
