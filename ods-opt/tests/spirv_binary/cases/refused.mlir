// Valid modules that have no binary.

// expected-error @+1 {{must say which version it `requires`}}
spirv.module Logical GLSL450 {
}

// -----

// expected-note @+1 {{the first one is here}}
spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader, Linkage], []> {
}
// expected-error @+1 {{a binary holds one module}}
spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader, Linkage], []> {
}

// -----

// expected-error @+1 {{holds no 'spirv.module'}}
module {
}

// -----

// expected-error @+1 {{uses the capability GroupNonUniform, which needs SPIR-V v1.3 or later, but the module is for v1.0}}
spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader, GroupNonUniform], []> {
}

// -----

spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader, Linkage], []> attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader, Linkage], []>, #spirv.resource_limits<>>} {
  spirv.func @f(%x: f32) "None" {
    // expected-error @+1 {{needs the capability Float64, which the target lacks}}
    %wide = spirv.FConvert %x : f32 to f64
    spirv.Return
  }
}

// -----

spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader, Linkage], []> attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader, Linkage], []>, #spirv.resource_limits<>>} {
  spirv.func @f(%x: i32) "None" {
    // expected-error @+1 {{needs the extension SPV_KHR_no_integer_wrap_decoration, which the target lacks}}
    %sum = spirv.IAdd %x, %x {no_unsigned_wrap} : i32
    spirv.Return
  }
}

// -----

spirv.module Logical GLSL450 requires #spirv.vce<v1.4, [Shader, Linkage], []> {
  // expected-error @+1 {{has the decoration BufferBlock, which needs SPIR-V v1.3 or earlier}}
  spirv.GlobalVariable @old : !spirv.ptr<!spirv.struct<(f32 [0]), BufferBlock>, Uniform>
}

// -----

spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader, Linkage], []> {
  spirv.func @f() "None" {
    // expected-error @+1 {{needs an instruction of 65536 words, but the most is 65535}}
    %ones = spirv.Constant dense<1> : tensor<65533xi32> : !spirv.array<65533 x i32>
    spirv.Return
  }
}

// -----

spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader, Linkage], []> {
  spirv.func @f() "None" {
    // expected-error @+1 {{has 1 elements for}}
    %short = spirv.Constant [1 : i32] : !spirv.array<2 x i32>
    spirv.Return
  }
}

// -----

spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader, Linkage], []> {
  // expected-error @+1 {{has the type 'index', which SPIR-V lacks}}
  spirv.func @f(%x: index) "None" {
    spirv.Return
  }
}

// -----

spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader, Linkage], []> {
  // expected-error @+1 {{has a string with a zero byte}}
  spirv.SpecConstant @"a\00b" = 1 : i32
}

// -----

spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader, Linkage], []> {
  // expected-error @+1 {{needs the name of a built-in for the decoration 'built_in'}}
  spirv.GlobalVariable @v built_in("Nowhere") : !spirv.ptr<f32, Input>
}

// -----

spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader, Linkage], []> {
  // expected-error @+1 {{has a pointer to an array of the struct 'tree' inside that struct}}
  spirv.GlobalVariable @v : !spirv.ptr<!spirv.struct<tree, (!spirv.ptr<!spirv.array<2 x !spirv.struct<tree>>, PhysicalStorageBuffer>)>, Private>
}

// -----

spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader, Linkage], []> {
  %one = spirv.Constant 1 : i32
  // expected-error @+1 {{must be in a function}}
  %two = spirv.IAdd %one, %one : i32
}

// -----

spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader, Linkage], []> {
  spirv.func @f(%x: i32) "None" {
    // expected-error @+1 {{has the attribute 'no_wrap', which is no decoration's name}}
    %sum = spirv.IAdd %x, %x {no_wrap} : i32
    spirv.Return
  }
}

// -----

spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader, Linkage], []> {
  spirv.func @f(%x: i32) "None" {
    // expected-error @+1 {{needs no value for the decoration 'relaxed_precision'}}
    %sum = spirv.IAdd %x, %x {relaxed_precision = false} : i32
    spirv.Return
  }
}

// -----

spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader, Linkage], []> {
  spirv.func @f(%p: !spirv.ptr<f32, Function>, %x: f32) "None" {
    // expected-error @+1 {{has no result to decorate with 'volatile'}}
    spirv.Store "Function" %p, %x : f32 {volatile}
    spirv.Return
  }
}

// -----

spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader, Linkage], []> {
  spirv.func @f(%p: !spirv.ptr<f32, Workgroup>) "None" {
    // expected-error @+1 {{needs an operand that the op lacks}}
    %x = spirv.Load "Workgroup" %p ["MakePointerVisible"] : f32
    spirv.Return
  }
}

// -----

spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader, Linkage], []> {
  spirv.func @f(%flag: i1) "None" {
    // expected-error @+1 {{must end the first block of a 'spirv.mlir.selection' in a shader}}
    spirv.BranchConditional %flag, ^yes, ^no
  ^yes:
    spirv.Return
  ^no:
    spirv.Return
  }
}

// -----

spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader, Linkage], []> {
  spirv.func @f() "None" {
    spirv.Branch ^again
  ^again:
    // expected-error @+1 {{goes back, which in a shader only the continue block}}
    spirv.Branch ^again
  }
}

// -----

spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader, Linkage], []> {
  spirv.func @f() "None" {
    // expected-error @+1 {{has the control 'DependencyLength'}}
    spirv.mlir.loop control(DependencyLength) {
      spirv.Branch ^header
  ^header:
      spirv.Branch ^next
  ^next:
      spirv.Branch ^header
  ^end:
      spirv.mlir.merge
    }
    spirv.Return
  }
}

// -----

spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader, Linkage], []> {
  spirv.SpecConstant @one = 1 : i32
  // expected-error @+1 {{must have an initializer of the type that it points to}}
  spirv.GlobalVariable @v initializer(@one) : !spirv.ptr<f32, Private>
}

// -----

spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader, Linkage], []> {
  spirv.func @f(%key: i32) "None" {
    spirv.mlir.selection {
      // expected-error @+1 {{has the case 3 twice}}
      spirv.Switch %key : i32, [default: ^end, 3: ^end, 3: ^end]
    ^end:
      spirv.mlir.merge
    }
    spirv.Return
  }
}

// -----

spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader, Linkage], []> {
  spirv.func @f() "None" {
    %0 = spirv.Variable : !spirv.ptr<f32, Function>
    // expected-error @below {{casts a pointer, which logical addressing does not allow}}
    %1 = spirv.Bitcast %0 : !spirv.ptr<f32, Function> to !spirv.ptr<i32, Function>
    spirv.Return
  }
}

// -----

spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader, Linkage], []> {
  spirv.func @f(%x: f32) "None" {
    // expected-error @below {{needs the capability Kernel, which a shader cannot have}}
    %0 = spirv.IsFinite %x : f32
    spirv.Return
  }
}
