// RUN: --convert-math-to-spirv
// DIFFERS: these are shorter than MLIR's, or right for more operands.

module attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.0, [Shader], [SPV_KHR_storage_buffer_storage_class]>, #spirv.resource_limits<>>} {
func.func @shader(%x: f32, %y: f32, %a: i32, %n: i8) {
  %0 = math.round %x : f32
  %1 = math.powf %x, %y : f32
  %2 = math.ctlz %a : i32
  %3 = math.ctlz %n : i8
  %4 = math.ctpop %n : i8
  %log = math.log %x : f32
  %atanh = math.atanh %x : f32
  %isfinite = math.isfinite %x : f32
  %bare = math.log %x fastmath<nnan,ninf> : f32
  return
}
}
