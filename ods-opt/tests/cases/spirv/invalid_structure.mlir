// RUN: --split-input-file --verify-diagnostics

spirv.func @f() -> i32 "None" {
  // expected-error @+1 {{cannot be used in functions returning value}}
  spirv.Return
}

// -----

spirv.func @f(%f: f32) -> i32 "None" {
  // expected-error @+1 {{mismatch with function's result type}}
  spirv.ReturnValue %f : f32
}

// -----

spirv.func @f() "None" {
  // expected-error @+1 {{cannot be used in reachable block}}
  spirv.Unreachable
}

// -----

spirv.func @f(%b: i1) "None" {
  // expected-error @+1 {{cannot both be zero}}
  spirv.BranchConditional %b [0, 0], ^end, ^end
^end:
  spirv.Return
}

// -----

spirv.func @f(%i: i32, %f: f32) "None" {
  // expected-error @+1 {{incorrect number of operands}}
  spirv.FunctionCall @f(%i) : (i32) -> ()
  spirv.Return
}

// -----

spirv.func @f() "None" {
  // expected-error @+1 {{not found in nearest symbol table}}
  spirv.FunctionCall @g() : () -> ()
  spirv.Return
}

// -----

spirv.func @f() "None" {
  // expected-error @+1 {{must have a selection header block}}
  spirv.mlir.selection {
    spirv.mlir.merge
  }
  spirv.Return
}

// -----

spirv.func @f() "None" {
  // expected-error @+1 {{last block must be the merge block}}
  spirv.mlir.selection {
    spirv.Return
  }
  spirv.Return
}

// -----

spirv.func @f() "None" {
  // expected-error @+1 {{requires a loop continue block}}
  spirv.mlir.loop {
    spirv.Branch ^header
^header:
    spirv.Branch ^merge
^merge:
    spirv.mlir.merge
  }
  spirv.Return
}

// -----

spirv.func @f() "None" {
  %i = spirv.Undef : i32
  // expected-error @+1 {{must be defined by a constant operation}}
  %0 = spirv.SpecConstantOperation wraps "spirv.IAdd"(%i, %i) : (i32, i32) -> i32
  spirv.Return
}

// -----

spirv.func @f() "None" {
  %0 = spirv.Constant 1.0 : f32
  // expected-error @+1 {{invalid enclosed op}}
  %1 = spirv.SpecConstantOperation wraps "spirv.FNegate"(%0) : (f32) -> f32
  spirv.Return
}

// -----

spirv.func @f() "None" {
  // expected-error @+1 {{expected spirv.GlobalVariable symbol}}
  %0 = spirv.mlir.addressof @f : !spirv.ptr<f32, Input>
  spirv.Return
}

// -----

spirv.func @f() "None" {
  // expected-error @+1 {{must appear in a module-like op's block}}
  spirv.EntryPoint "Vertex" @f
  spirv.Return
}

// -----

// expected-error @+1 {{more than one result}}
spirv.func @f() -> (i32, i32) "None"

// -----

// expected-error @+1 {{must be decorated either}}
spirv.func @f(!spirv.ptr<f32, PhysicalStorageBuffer>) "None"

// -----

spirv.module Logical GLSL450 {
  // expected-error @+1 {{can only contain spirv.* ops}}
  func.func private @f()
}

// -----

spirv.module Logical GLSL450 {
  // expected-error @+1 {{cannot contain external functions}}
  spirv.func @f() "None"
}

// -----

spirv.module Logical GLSL450 {
  // expected-error @+1 {{not found in}}
  spirv.EntryPoint "Vertex" @main
}

// -----

spirv.module Logical GLSL450 {
  spirv.func @main() "None" { spirv.Return }
  // expected-error @+1 {{expected spirv.GlobalVariable symbol reference}}
  spirv.EntryPoint "Vertex" @main, @main
}

// -----

spirv.module Logical GLSL450 {
  spirv.func @main() "None" { spirv.Return }
  spirv.EntryPoint "Vertex" @main
  // expected-error @+1 {{duplicate of a previous}}
  spirv.EntryPoint "Vertex" @main
}

// -----

spirv.module Logical GLSL450 {
  // expected-error @+1 {{storage class cannot be 'Function'}}
  spirv.GlobalVariable @v : !spirv.ptr<f32, Function>
}

// -----

spirv.module Logical GLSL450 {
  // expected-error @+1 {{initializer must be result of}}
  spirv.GlobalVariable @v initializer(@v) : !spirv.ptr<f32, Private>
}

// -----

spirv.module Logical GLSL450 {
  // expected-error @+1 {{cannot be negative}}
  spirv.SpecConstant @c spec_id(-1) = true
}

// -----

spirv.module Logical GLSL450 {
  // expected-error @+1 {{bitwidth disallowed}}
  spirv.SpecConstant @c = 1 : i7
}

// -----

spirv.module Logical GLSL450 {
  spirv.SpecConstant @c = true
  // expected-error @+1 {{incorrect types of operands}}
  spirv.SpecConstantComposite @v (@c, @c) : vector<2xi32>
}

// -----

spirv.module Logical GLSL450 {
  spirv.SpecConstant @c = true
  spirv.func @f() "None" {
    // expected-error @+1 {{result type mismatch}}
    %0 = spirv.mlir.referenceof @c : i32
    spirv.Return
  }
}

// -----

// expected-error @+1 {{must be a TensorArmType}}
spirv.ARM.Graph @g(i32) -> !spirv.arm.tensor<2xi8>
