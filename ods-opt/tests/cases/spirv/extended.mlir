// The functions of GLSL and OpenCL.

spirv.func @glsl(%arg0: i32, %arg1: i64, %arg2: f32, %arg3: i1, %arg4: vector<4xf32>, %arg5: vector<4xi8>) "None" {
  %0 = spirv.GL.UnpackHalf2x16 %arg0 : i32 -> vector<2xf32>
  %1 = spirv.GL.Round %arg2 : f32
  %2 = spirv.GL.RoundEven %arg2 : f32
  %3 = spirv.GL.FAbs %arg2 : f32
  %4 = spirv.GL.FSign %arg2 : f32
  %5 = spirv.GL.Floor %arg2 : f32
  %6 = spirv.GL.Ceil %arg2 : f32
  %7 = spirv.GL.Fract %arg2 : f32
  %8 = spirv.GL.Sin %arg2 : f32
  %9 = spirv.GL.Cos %arg2 : f32
  %10 = spirv.GL.Tan %arg2 : f32
  %11 = spirv.GL.Asin %arg2 : f32
  %12 = spirv.GL.Acos %arg2 : f32
  %13 = spirv.GL.Atan %arg2 : f32
  %14 = spirv.GL.Sinh %arg2 : f32
  %15 = spirv.GL.Cosh %arg2 : f32
  %16 = spirv.GL.Tanh %arg2 : f32
  %17 = spirv.GL.Asinh %arg2 : f32
  %18 = spirv.GL.Acosh %arg2 : f32
  %19 = spirv.GL.Atanh %arg2 : f32
  %20 = spirv.GL.Exp %arg2 : f32
  %21 = spirv.GL.Log %arg2 : f32
  %22 = spirv.GL.Exp2 %arg2 : f32
  %23 = spirv.GL.Log2 %arg2 : f32
  %24 = spirv.GL.Sqrt %arg2 : f32
  %25 = spirv.GL.InverseSqrt %arg2 : f32
  %26 = spirv.GL.Normalize %arg2 : f32
  %27 = spirv.GL.SAbs %arg0 : i32
  %28 = spirv.GL.SSign %arg0 : i32
  %29 = spirv.GL.FindILsb %arg0 : i32
  %30 = spirv.GL.FindSMsb %arg0 : i32
  %31 = spirv.GL.FindUMsb %arg0 : i32
  %32 = spirv.GL.Pow %arg4, %arg4 : vector<4xf32>
  %33 = spirv.GL.FMin %arg4, %arg4 : vector<4xf32>
  %34 = spirv.GL.FMax %arg4, %arg4 : vector<4xf32>
  %35 = spirv.GL.Cross %arg4, %arg4 : vector<4xf32>
  %36 = spirv.GL.Reflect %arg4, %arg4 : vector<4xf32>
  %37 = spirv.GL.UMin %arg0, %arg0 : i32
  %38 = spirv.GL.SMin %arg0, %arg0 : i32
  %39 = spirv.GL.UMax %arg0, %arg0 : i32
  %40 = spirv.GL.SMax %arg0, %arg0 : i32
  %41 = spirv.GL.FClamp %arg2, %arg2, %arg2 : f32
  %42 = spirv.GL.Fma %arg2, %arg2, %arg2 : f32
  %43 = spirv.GL.UClamp %arg5, %arg5, %arg5 : vector<4xi8>
  %44 = spirv.GL.SClamp %arg5, %arg5, %arg5 : vector<4xi8>
  %45 = spirv.GL.PackHalf2x16 %0 : vector<2xf32> -> i32
  %46 = spirv.GL.PackSnorm4x8 %arg4 : vector<4xf32> -> i32
  %47 = spirv.GL.UnpackSnorm4x8 %arg0 : i32 -> vector<4xf32>
  %48 = spirv.GL.FrexpStruct %arg4 : vector<4xf32> -> !spirv.struct<(vector<4xf32>, vector<4xi32>)>
  %49 = spirv.GL.Length %arg4 : vector<4xf32> -> f32
  %50 = spirv.GL.Distance %arg4, %arg4 : vector<4xf32>, vector<4xf32> -> f32
  %51 = spirv.GL.FMix %arg2 : f32, %arg2 : f32, %arg2 : f32 -> f32
  %52 = spirv.GL.Ldexp %arg4 : vector<4xf32>, %arg5 : vector<4xi8> -> vector<4xf32>
  spirv.Return
}

spirv.func @opencl(%arg0: i32, %arg1: i64, %arg2: f32, %arg3: i1, %arg4: vector<4xf32>, %arg5: vector<4xi8>, %arg6: !spirv.ptr<i8, UniformConstant>) "None" {
  %0 = spirv.CL.acos %arg2 : f32
  %1 = spirv.CL.acosh %arg2 : f32
  %2 = spirv.CL.asin %arg2 : f32
  %3 = spirv.CL.asinh %arg2 : f32
  %4 = spirv.CL.atan %arg2 : f32
  %5 = spirv.CL.atanh %arg2 : f32
  %6 = spirv.CL.ceil %arg2 : f32
  %7 = spirv.CL.cos %arg2 : f32
  %8 = spirv.CL.cosh %arg2 : f32
  %9 = spirv.CL.erf %arg2 : f32
  %10 = spirv.CL.exp %arg2 : f32
  %11 = spirv.CL.fabs %arg2 : f32
  %12 = spirv.CL.floor %arg2 : f32
  %13 = spirv.CL.log %arg2 : f32
  %14 = spirv.CL.rint %arg2 : f32
  %15 = spirv.CL.round %arg2 : f32
  %16 = spirv.CL.rsqrt %arg2 : f32
  %17 = spirv.CL.sin %arg2 : f32
  %18 = spirv.CL.sinh %arg2 : f32
  %19 = spirv.CL.sqrt %arg2 : f32
  %20 = spirv.CL.tan %arg2 : f32
  %21 = spirv.CL.tanh %arg2 : f32
  %22 = spirv.CL.atan2 %arg4, %arg4 : vector<4xf32>
  %23 = spirv.CL.fmax %arg4, %arg4 : vector<4xf32>
  %24 = spirv.CL.fmin %arg4, %arg4 : vector<4xf32>
  %25 = spirv.CL.pow %arg4, %arg4 : vector<4xf32>
  %26 = spirv.CL.fma %arg2, %arg2, %arg2 : f32
  %27 = spirv.CL.mix %arg2, %arg2, %arg2 : f32
  %28 = spirv.CL.s_abs %arg1 : i64
  %29 = spirv.CL.s_max %arg0, %arg0 : i32
  %30 = spirv.CL.u_max %arg0, %arg0 : i32
  %31 = spirv.CL.s_min %arg0, %arg0 : i32
  %32 = spirv.CL.u_min %arg0, %arg0 : i32
  %33 = spirv.CL.printf %arg6 %arg0, %arg2 : !spirv.ptr<i8, UniformConstant>, i32, f32 -> i32
  %34 = spirv.CL.printf %arg6 : !spirv.ptr<i8, UniformConstant> -> i32
  spirv.Return
}
