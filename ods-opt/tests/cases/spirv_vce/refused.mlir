// RUN: --split-input-file --spirv-update-vce --verify-diagnostics

// expected-error @below {{missing 'spirv.target_env' attribute}}
spirv.module Logical GLSL450 {
}

// -----

spirv.module Logical GLSL450
    attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.0, [Shader], []>, #spirv.resource_limits<>>} {
  spirv.func @f(%x: f64) "None" {
    // expected-error @below {{'spirv.FAdd' requires at least one capability in [Float64] but none allowed in target environment}}
    %0 = spirv.FAdd %x, %x : f64
    spirv.Return
  }
}
