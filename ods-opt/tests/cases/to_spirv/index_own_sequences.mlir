// RUN: --convert-index-to-spirv
// DIFFERS: these share the sequences of arith, since Vulkan leaves SRem undefined below zero.

module attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.0, [Shader], [SPV_KHR_storage_buffer_storage_class]>, #spirv.resource_limits<>>} {
func.func @division(%a: index, %b: index) {
  %0 = index.rems %a, %b
  %1 = index.ceildivs %a, %b
  %2 = index.floordivs %a, %b
  %3 = index.ceildivu %a, %b
  return
}
}
