// RUN: --split-input-file --spirv-lower-abi-attrs --verify-diagnostics

// expected-error @below {{missing SPIR-V target env attribute}}
spirv.module Logical GLSL450 {
}

// -----

spirv.module Logical GLSL450
    attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader], []>, #spirv.resource_limits<>>} {
  // expected-error @below {{cannot bind argument #0 of type 'f32'}}
  spirv.func @k(%x: f32 {spirv.interface_var_abi = #spirv.interface_var_abi<(0, 0)>}) "None"
      attributes {spirv.entry_point_abi = #spirv.entry_point_abi<>} {
    spirv.Return
  }
}
