// RUN: --convert-index-to-spirv=use-64bit-index

module attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader, Int8, Int16, Int64, Float16, Float64], []>, #spirv.resource_limits<>>} {
func.func @wide(%a: index, %n: i32) {
  %0 = index.constant 4294967296
  %1 = index.sizeof
  %2 = index.add %a, %0
  %3 = index.castu %n : i32 to index
  return
}
}
