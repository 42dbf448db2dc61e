// Arithmetic, bits, comparisons and conversions.

spirv.func @arithmetic(%arg0: i32, %arg1: i64, %arg2: f32, %arg3: i1, %arg4: vector<4xf32>, %arg5: vector<4xi8>) "None" {
  %0 = spirv.IAdd %arg0, %arg0 : i32
  %1 = spirv.ISub %arg0, %arg0 : i32
  %2 = spirv.IMul %arg0, %arg0 : i32
  %3 = spirv.UDiv %arg0, %arg0 : i32
  %4 = spirv.SDiv %arg0, %arg0 : i32
  %5 = spirv.UMod %arg0, %arg0 : i32
  %6 = spirv.SRem %arg0, %arg0 : i32
  %7 = spirv.SMod %arg0, %arg0 : i32
  %8 = spirv.BitwiseOr %arg0, %arg0 : i32
  %9 = spirv.BitwiseXor %arg0, %arg0 : i32
  %10 = spirv.BitwiseAnd %arg0, %arg0 : i32
  %11 = spirv.IAdd %arg5, %arg5 {no_signed_wrap} : vector<4xi8>
  %12 = spirv.FAdd %arg4, %arg4 : vector<4xf32>
  %13 = spirv.FSub %arg4, %arg4 : vector<4xf32>
  %14 = spirv.FMul %arg4, %arg4 : vector<4xf32>
  %15 = spirv.FDiv %arg4, %arg4 : vector<4xf32>
  %16 = spirv.FRem %arg4, %arg4 : vector<4xf32>
  %17 = spirv.FMod %arg4, %arg4 : vector<4xf32>
  %18 = spirv.SNegate %arg0 : i32
  %19 = spirv.Not %arg0 : i32
  %20 = spirv.BitCount %arg0 : i32
  %21 = spirv.BitReverse %arg0 : i32
  %22 = spirv.FNegate %arg2 : f32
  %23 = spirv.IAddCarry %arg0, %arg0 : !spirv.struct<(i32, i32)>
  %24 = spirv.ISubBorrow %arg0, %arg0 : !spirv.struct<(i32, i32)>
  %25 = spirv.UMulExtended %arg0, %arg0 : !spirv.struct<(i32, i32)>
  %26 = spirv.SMulExtended %arg0, %arg0 : !spirv.struct<(i32, i32)>
  %27 = spirv.VectorTimesScalar %arg4, %arg2 : (vector<4xf32>, f32) -> vector<4xf32>
  %28 = spirv.Dot %arg4, %arg4 : vector<4xf32> -> f32
  %29 = spirv.SDot %arg5, %arg5 : vector<4xi8> -> i32
  %30 = spirv.UDot %arg5, %arg5 : vector<4xi8> -> i32
  %31 = spirv.SUDot %arg0, %arg0, <PackedVectorFormat4x8Bit> : i32 -> i64
  %32 = spirv.SDotAccSat %arg5, %arg5, %arg1 : vector<4xi8> -> i64
  %33 = spirv.UDotAccSat %arg5, %arg5, %arg1 : vector<4xi8> -> i64
  %34 = spirv.SUDotAccSat %arg5, %arg5, %arg1 : vector<4xi8> -> i64
  %35 = spirv.ShiftRightLogical %arg1, %arg0 : i64, i32
  %36 = spirv.ShiftRightArithmetic %arg1, %arg0 : i64, i32
  %37 = spirv.ShiftLeftLogical %arg1, %arg0 : i64, i32
  %38 = spirv.BitFieldInsert %arg5, %arg5, %arg0, %arg1 : vector<4xi8>, i32, i64
  %39 = spirv.BitFieldSExtract %arg1, %arg0, %arg0 : i64, i32, i32
  %40 = spirv.BitFieldUExtract %arg1, %arg0, %arg0 : i64, i32, i32
  spirv.Return
}

spirv.func @comparisons(%arg0: i32, %arg1: i64, %arg2: f32, %arg3: i1, %arg4: vector<4xf32>, %arg5: vector<4xi8>) "None" {
  %0 = spirv.IsNan %arg4 : vector<4xf32>
  %1 = spirv.IsInf %arg4 : vector<4xf32>
  %2 = spirv.IsFinite %arg4 : vector<4xf32>
  %3 = spirv.Ordered %arg2, %arg2 : f32
  %4 = spirv.Unordered %arg2, %arg2 : f32
  %5 = spirv.FOrdEqual %arg2, %arg2 : f32
  %6 = spirv.FUnordEqual %arg2, %arg2 : f32
  %7 = spirv.FOrdNotEqual %arg2, %arg2 : f32
  %8 = spirv.FUnordNotEqual %arg2, %arg2 : f32
  %9 = spirv.FOrdLessThan %arg2, %arg2 : f32
  %10 = spirv.FUnordLessThan %arg2, %arg2 : f32
  %11 = spirv.FOrdGreaterThan %arg2, %arg2 : f32
  %12 = spirv.FUnordGreaterThan %arg2, %arg2 : f32
  %13 = spirv.FOrdLessThanEqual %arg2, %arg2 : f32
  %14 = spirv.FUnordLessThanEqual %arg2, %arg2 : f32
  %15 = spirv.FOrdGreaterThanEqual %arg2, %arg2 : f32
  %16 = spirv.FUnordGreaterThanEqual %arg2, %arg2 : f32
  %17 = spirv.IEqual %arg5, %arg5 : vector<4xi8>
  %18 = spirv.INotEqual %arg5, %arg5 : vector<4xi8>
  %19 = spirv.ULessThan %arg5, %arg5 : vector<4xi8>
  %20 = spirv.SLessThan %arg5, %arg5 : vector<4xi8>
  %21 = spirv.UGreaterThan %arg5, %arg5 : vector<4xi8>
  %22 = spirv.SGreaterThan %arg5, %arg5 : vector<4xi8>
  %23 = spirv.ULessThanEqual %arg5, %arg5 : vector<4xi8>
  %24 = spirv.SLessThanEqual %arg5, %arg5 : vector<4xi8>
  %25 = spirv.UGreaterThanEqual %arg5, %arg5 : vector<4xi8>
  %26 = spirv.SGreaterThanEqual %arg5, %arg5 : vector<4xi8>
  %27 = spirv.LogicalEqual %arg3, %arg3 : i1
  %28 = spirv.LogicalNotEqual %arg3, %arg3 : i1
  %29 = spirv.LogicalOr %arg3, %arg3 : i1
  %30 = spirv.LogicalAnd %arg3, %arg3 : i1
  %31 = spirv.LogicalNot %arg3 : i1
  %32 = spirv.Select %arg3, %arg4, %arg4 : i1, vector<4xf32>
  %33 = spirv.Select %0, %arg5, %arg5 : vector<4xi1>, vector<4xi8>
  spirv.Return
}

spirv.func @conversions(%arg0: i32, %arg1: i64, %arg2: f32, %arg3: i1, %arg4: vector<4xf32>, %arg5: vector<4xi8>, %arg6: !spirv.ptr<f32, Workgroup>) "None" {
  %0 = spirv.PtrCastToGeneric %arg6 : !spirv.ptr<f32, Workgroup> to !spirv.ptr<f32, Generic>
  %1 = spirv.INTEL.ConvertFToBF16 %arg2 : f32 to i16
  %2 = spirv.GenericCastToPtr %0 : !spirv.ptr<f32, Generic> to !spirv.ptr<f32, Function>
  %3 = spirv.GenericCastToPtrExplicit %0 : !spirv.ptr<f32, Generic> to !spirv.ptr<f32, Function>
  %4 = spirv.ConvertFToU %arg4 : vector<4xf32> to vector<4xi16>
  %5 = spirv.ConvertFToS %arg4 : vector<4xf32> to vector<4xi16>
  %6 = spirv.ConvertSToF %arg0 : i32 to bf16
  %7 = spirv.ConvertUToF %arg0 : i32 to bf16
  %8 = spirv.UConvert %arg5 : vector<4xi8> to vector<4xi32>
  %9 = spirv.SConvert %arg5 : vector<4xi8> to vector<4xi32>
  %10 = spirv.FConvert %arg2 : f32 to f64
  %11 = spirv.Bitcast %arg5 : vector<4xi8> to f32
  %12 = spirv.Bitcast %arg6 : !spirv.ptr<f32, Workgroup> to !spirv.ptr<i32, Workgroup>
  %13 = spirv.ConvertPtrToU %arg6 : !spirv.ptr<f32, Workgroup> to i64
  %14 = spirv.ConvertUToPtr %arg1 : i64 to !spirv.ptr<i8, CrossWorkgroup>
  %15 = spirv.INTEL.ConvertBF16ToF %1 : i16 to f32
  %16 = spirv.INTEL.RoundFToTF32 %arg4 : vector<4xf32> to vector<4xf32>
  spirv.Return
}
