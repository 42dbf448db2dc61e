// RUN: --convert-math-to-spirv --split-input-file

module attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader, Int8, Int16, Int64, Float16, Float64], []>, #spirv.resource_limits<>>} {
func.func @functions(%x: f32, %y: f32, %v: vector<2xf32>, %a: i32) {
  %absf = math.absf %x : f32
  %ceil = math.ceil %x : f32
  %floor = math.floor %x : f32
  %roundeven = math.roundeven %x : f32
  %exp = math.exp %x : f32
  %expm1 = math.expm1 %x : f32
  %sin = math.sin %x : f32
  %cos = math.cos %x : f32
  %tan = math.tan %x : f32
  %atan = math.atan %x : f32
  %sinh = math.sinh %x : f32
  %cosh = math.cosh %x : f32
  %tanh = math.tanh %x : f32
  %erf = math.erf %x : f32
  %isnan = math.isnan %x : f32
  %isinf = math.isinf %x : f32
  %fma = math.fma %v, %v, %v : vector<2xf32>
  %atan2 = math.atan2 %x, %y : f32
  %copysign = math.copysign %x, %y : f32
  %absi = math.absi %a : i32
  return
}
}

// -----

module attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.0, [Kernel, Addresses, GenericPointer, Int8, Int16, Int64, Float16, Float64], []>, #spirv.resource_limits<>>} {
func.func @functions(%x: f32, %y: f32, %v: vector<2xf32>, %a: i32) {
  %absf = math.absf %x : f32
  %ceil = math.ceil %x : f32
  %floor = math.floor %x : f32
  %roundeven = math.roundeven %x : f32
  %sqrt = math.sqrt %x : f32
  %rsqrt = math.rsqrt %x : f32
  %exp = math.exp %x : f32
  %expm1 = math.expm1 %x : f32
  %log = math.log %x : f32
  %log2 = math.log2 %x : f32
  %log10 = math.log10 %x : f32
  %log1p = math.log1p %x : f32
  %sin = math.sin %x : f32
  %cos = math.cos %x : f32
  %tan = math.tan %x : f32
  %asin = math.asin %x : f32
  %acos = math.acos %x : f32
  %atan = math.atan %x : f32
  %sinh = math.sinh %x : f32
  %cosh = math.cosh %x : f32
  %tanh = math.tanh %x : f32
  %asinh = math.asinh %x : f32
  %acosh = math.acosh %x : f32
  %atanh = math.atanh %x : f32
  %erf = math.erf %x : f32
  %isnan = math.isnan %x : f32
  %isinf = math.isinf %x : f32
  %isfinite = math.isfinite %x : f32
  %fma = math.fma %v, %v, %v : vector<2xf32>
  %atan2 = math.atan2 %x, %y : f32
  %copysign = math.copysign %x, %y : f32
  %absi = math.absi %a : i32
  %round = math.round %x : f32
  %powf = math.powf %x, %y : f32
  return
}
}
