// RUN: --convert-scf-to-spirv
// DIFFERS: MLIR leaves the result of a loop that never runs undefined, and lets the counter wrap.

module attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.0, [Shader], [SPV_KHR_storage_buffer_storage_class]>, #spirv.resource_limits<>>} {
func.func @may_not_run(%from: index, %to: index, %step: index, %x: f32) -> f32 {
  %0 = scf.for %i = %from to %to step %step iter_args(%total = %x) -> f32 {
    %next = arith.addf %total, %x : f32
    scf.yield %next : f32
  }
  return %0 : f32
}
}
