// DIFFERS: MLIR 22 lacks the first two ops, refuses the valid image operands, drops the attribute,
// and cannot read the last three functions as it prints them.

func.func @in_bounds(%arg0: !spirv.ptr<!spirv.array<4 x f32>, StorageBuffer>, %arg1: i32) {
  %0 = spirv.InBoundsAccessChain %arg0[%arg1] : !spirv.ptr<!spirv.array<4 x f32>, StorageBuffer>, i32 -> !spirv.ptr<f32, StorageBuffer>
  return
}

func.func @length(%arg0: !spirv.ptr<!spirv.struct<(i32, !spirv.rtarray<f32>)>, StorageBuffer>) {
  %0 = spirv.ArrayLength %arg0[1] : !spirv.ptr<!spirv.struct<(i32, !spirv.rtarray<f32>)>, StorageBuffer>
  return
}

func.func @image_operands(%arg0: !spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>, %arg1: vector<2xi32>, %arg2: i32) {
  %0 = spirv.ImageFetch %arg0, %arg1 ["Lod|Offset"], %arg2, %arg1 : !spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>, vector<2xi32>, i32, vector<2xi32> -> vector<4xf32>
  return
}

func.func @decorated(%arg0: vector<2xf32>) {
  %0 = spirv.CompositeExtract %arg0[1 : i32] {relaxed_precision} : vector<2xf32>
  return
}

func.func @block_write(%arg0: !spirv.ptr<i32, StorageBuffer>, %arg1: vector<2xi32>) {
  spirv.INTEL.SubgroupBlockWrite %arg0, %arg1 : vector<2xi32>
  return
}

func.func @array_of_vector() {
  %cst = "spirv.Constant"() <{value = dense<1> : vector<2xi32>}> : () -> !spirv.array<2 x i32>
  return
}

func.func private @decoration_without_integer(!spirv.struct<(f32 [Location=0x7FF0000000000000 : f64])>)
