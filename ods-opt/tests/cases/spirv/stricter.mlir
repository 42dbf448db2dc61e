// RUN: --split-input-file --verify-diagnostics
// DIFFERS: MLIR accepts these.

// expected-error @+1 {{can hold itself only through a pointer}}
func.func private @f(!spirv.struct<a, (!spirv.array<2 x !spirv.struct<a>>)>)

// -----

// expected-error @+1 {{must fit in 32 bits}}
func.func private @f(!spirv.array<4294967297 x f32>)

// -----

spirv.func @f(%i: i8) "None" {
  // expected-error @+1 {{does not fit the selector's type}}
  spirv.Switch %i : i8, [default: ^end, 256: ^end]
^end:
  spirv.Return
}

// -----

spirv.func @f() "None" {
  %one = spirv.Constant 1 : i32
  // expected-error @+1 {{initializer must have the type that the result points to}}
  %0 = "spirv.Variable"(%one) <{storage_class = #spirv.storage_class<Function>}> : (i32) -> !spirv.ptr<f32, Function>
  spirv.Return
}
