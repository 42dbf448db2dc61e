// RUN: --convert-cf-to-spirv

module attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.0, [Shader], [SPV_KHR_storage_buffer_storage_class]>, #spirv.resource_limits<>>} {
func.func @branches(%c: i1, %a: i32, %x: f32) {
  cf.cond_br %c, ^left(%a : i32), ^right(%x : f32)
^left(%l: i32):
  cf.br ^join(%l, %x : i32, f32)
^right(%r: f32):
  cf.br ^join(%a, %r : i32, f32)
^join(%j: i32, %k: f32):
  return
}
func.func @converted_arguments(%i: index) -> index {
  cf.br ^next(%i : index)
^next(%j: index):
  return %j : index
}
}
