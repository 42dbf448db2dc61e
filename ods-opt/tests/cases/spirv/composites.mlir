// Vectors, structs, matrices and cooperative matrices.

spirv.func @composites(%arg0: i32, %arg1: i64, %arg2: f32, %arg3: i1, %arg4: vector<4xf32>, %arg5: vector<4xi8>, %arg6: !spirv.struct<(f32, !spirv.array<3 x i32>)>) "None" {
  %0 = spirv.VectorShuffle [0 : i32, -1 : i32] %arg4, %arg4 : vector<4xf32>, vector<4xf32> -> vector<2xf32>
  %1 = spirv.CompositeConstruct %0, %arg2 : (vector<2xf32>, f32) -> vector<3xf32>
  %2 = spirv.CompositeConstruct %arg0, %arg0, %arg0 : (i32, i32, i32) -> !spirv.array<3 x i32>
  %3 = spirv.CompositeConstruct %arg0 : (i32) -> !spirv.coopmatrix<8x4xi32, Subgroup, MatrixAcc>
  %4 = spirv.CompositeExtract %arg6[1 : i32, 2 : i32] : !spirv.struct<(f32, !spirv.array<3 x i32>)>
  %5 = spirv.CompositeInsert %arg2, %arg6[0 : i32] : f32 into !spirv.struct<(f32, !spirv.array<3 x i32>)>
  %6 = spirv.VectorExtractDynamic %arg4[%arg1] : vector<4xf32>, i64
  %7 = spirv.VectorInsertDynamic %arg2, %arg4[%arg0] : vector<4xf32>, i32
  spirv.Return
}

spirv.func @matrices(%arg0: f32, %arg1: vector<4xf32>, %arg2: !spirv.matrix<2 x vector<4xf32>>) "None" {
  %0 = spirv.Transpose %arg2 : !spirv.matrix<2 x vector<4xf32>> -> !spirv.matrix<4 x vector<2xf32>>
  %1 = spirv.VectorTimesMatrix %arg1, %arg2 : vector<4xf32>, !spirv.matrix<2 x vector<4xf32>> -> vector<2xf32>
  %2 = spirv.MatrixTimesVector %arg2, %1 : !spirv.matrix<2 x vector<4xf32>>, vector<2xf32> -> vector<4xf32>
  %3 = spirv.MatrixTimesScalar %arg2, %arg0 : !spirv.matrix<2 x vector<4xf32>>, f32
  %4 = spirv.MatrixTimesMatrix %0, %arg2 : !spirv.matrix<4 x vector<2xf32>>, !spirv.matrix<2 x vector<4xf32>> -> !spirv.matrix<2 x vector<2xf32>>
  spirv.Return
}

spirv.func @cooperative(%arg0: i32, %arg1: !spirv.ptr<i32, StorageBuffer>, %arg2: !spirv.coopmatrix<8x4xi32, Subgroup, MatrixAcc>) "None" {
  %0 = spirv.KHR.CooperativeMatrixLoad %arg1, %arg0, <RowMajor> : !spirv.ptr<i32, StorageBuffer>, i32 -> !spirv.coopmatrix<8x2xi8, Subgroup, MatrixA>
  %1 = spirv.KHR.CooperativeMatrixLoad %arg1, %arg0, <ColumnMajor>, <Aligned>, 16 : !spirv.ptr<i32, StorageBuffer>, i32 -> !spirv.coopmatrix<2x4xi8, Subgroup, MatrixB>
  %2 = spirv.KHR.CooperativeMatrixMulAdd %0, %1, %arg2, <ASigned|AccSat> : !spirv.coopmatrix<8x2xi8, Subgroup, MatrixA>, !spirv.coopmatrix<2x4xi8, Subgroup, MatrixB> -> !spirv.coopmatrix<8x4xi32, Subgroup, MatrixAcc>
  spirv.KHR.CooperativeMatrixStore %arg1, %2, %arg0, <RowMajor>, <Volatile> : !spirv.ptr<i32, StorageBuffer>, !spirv.coopmatrix<8x4xi32, Subgroup, MatrixAcc>, i32
  %3 = spirv.KHR.CooperativeMatrixLength : !spirv.coopmatrix<8x2xi8, Subgroup, MatrixA>
  spirv.Return
}
