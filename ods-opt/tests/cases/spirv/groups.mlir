// What groups of invocations do together.

spirv.func @uniform(%arg0: i32, %arg1: i64, %arg2: f32, %arg3: i1, %arg4: vector<4xf32>, %arg5: vector<4xi8>) "None" {
  %0 = spirv.GroupIAdd <Workgroup> <Reduce> %arg0 : i32
  %1 = spirv.GroupUMin <Workgroup> <Reduce> %arg0 : i32
  %2 = spirv.GroupSMin <Workgroup> <Reduce> %arg0 : i32
  %3 = spirv.GroupUMax <Workgroup> <Reduce> %arg0 : i32
  %4 = spirv.GroupSMax <Workgroup> <Reduce> %arg0 : i32
  %5 = spirv.KHR.GroupIMul <Workgroup> <Reduce> %arg0 : i32
  %6 = spirv.GroupFAdd <Subgroup> <ExclusiveScan> %arg2 : f32
  %7 = spirv.GroupFMin <Subgroup> <ExclusiveScan> %arg2 : f32
  %8 = spirv.GroupFMax <Subgroup> <ExclusiveScan> %arg2 : f32
  %9 = spirv.KHR.GroupFMul <Subgroup> <ExclusiveScan> %arg2 : f32
  %10 = spirv.GroupBroadcast <Workgroup> %arg4, %arg0 : vector<4xf32>, i32
  %11 = spirv.KHR.SubgroupBallot %arg3 : vector<4xi32>
  spirv.Return
}

spirv.func @non_uniform(%arg0: i32, %arg1: i64, %arg2: f32, %arg3: i1, %arg4: vector<4xf32>, %arg5: vector<4xi8>) "None" {
  %cst4_i32 = spirv.Constant 4 : i32
  %0 = spirv.GroupNonUniformBallot <Subgroup> %arg3 : vector<4xi32>
  %1 = spirv.GroupNonUniformElect <Workgroup> : i1
  %2 = spirv.GroupNonUniformAll <Subgroup> %arg3 : i1
  %3 = spirv.GroupNonUniformAny <Subgroup> %arg3 : i1
  %4 = spirv.GroupNonUniformAllEqual <Subgroup> %arg2 : f32, i1
  %5 = spirv.GroupNonUniformBroadcast <Subgroup> %arg2, %cst4_i32 : f32, i32
  %6 = spirv.GroupNonUniformBallotBitCount <Subgroup> <Reduce> %0 : vector<4xi32> -> i32
  %7 = spirv.GroupNonUniformBallotFindLSB <Subgroup> %0 : vector<4xi32>, i32
  %8 = spirv.GroupNonUniformBallotFindMSB <Subgroup> %0 : vector<4xi32>, i32
  %9 = spirv.GroupNonUniformShuffle <Subgroup> %arg2, %arg0 : f32, i32
  %10 = spirv.GroupNonUniformShuffleXor <Subgroup> %arg2, %arg0 : f32, i32
  %11 = spirv.GroupNonUniformShuffleUp <Subgroup> %arg2, %arg0 : f32, i32
  %12 = spirv.GroupNonUniformShuffleDown <Subgroup> %arg2, %arg0 : f32, i32
  %13 = spirv.GroupNonUniformIAdd <Subgroup> <InclusiveScan> %arg0 : i32 -> i32
  %14 = spirv.GroupNonUniformIMul <Subgroup> <InclusiveScan> %arg0 : i32 -> i32
  %15 = spirv.GroupNonUniformSMin <Subgroup> <InclusiveScan> %arg0 : i32 -> i32
  %16 = spirv.GroupNonUniformUMin <Subgroup> <InclusiveScan> %arg0 : i32 -> i32
  %17 = spirv.GroupNonUniformSMax <Subgroup> <InclusiveScan> %arg0 : i32 -> i32
  %18 = spirv.GroupNonUniformUMax <Subgroup> <InclusiveScan> %arg0 : i32 -> i32
  %19 = spirv.GroupNonUniformBitwiseAnd <Subgroup> <InclusiveScan> %arg0 : i32 -> i32
  %20 = spirv.GroupNonUniformBitwiseOr <Subgroup> <InclusiveScan> %arg0 : i32 -> i32
  %21 = spirv.GroupNonUniformBitwiseXor <Subgroup> <InclusiveScan> %arg0 : i32 -> i32
  %22 = spirv.GroupNonUniformFAdd <Workgroup> <ClusteredReduce> %arg2 cluster_size(%cst4_i32) : f32, i32 -> f32
  %23 = spirv.GroupNonUniformFMul <Workgroup> <ClusteredReduce> %arg2 cluster_size(%cst4_i32) : f32, i32 -> f32
  %24 = spirv.GroupNonUniformFMin <Workgroup> <ClusteredReduce> %arg2 cluster_size(%cst4_i32) : f32, i32 -> f32
  %25 = spirv.GroupNonUniformFMax <Workgroup> <ClusteredReduce> %arg2 cluster_size(%cst4_i32) : f32, i32 -> f32
  %26 = spirv.GroupNonUniformLogicalAnd <Subgroup> <Reduce> %arg3 : i1 -> i1
  %27 = spirv.GroupNonUniformLogicalOr <Subgroup> <Reduce> %arg3 : i1 -> i1
  %28 = spirv.GroupNonUniformLogicalXor <Subgroup> <Reduce> %arg3 : i1 -> i1
  %29 = spirv.GroupNonUniformQuadSwap <Subgroup> %arg4 %cst4_i32 : vector<4xf32>, i32
  %30 = spirv.GroupNonUniformRotateKHR <Subgroup> %arg2, %arg0 : f32, i32 -> f32
  %31 = spirv.GroupNonUniformRotateKHR <Subgroup> %arg2, %arg0, cluster_size(%cst4_i32) : f32, i32, i32 -> f32
  spirv.Return
}
