// RUN: --split-input-file --verify-diagnostics

// expected-error @+1 {{symbol declaration cannot have public visibility}}
func.func @f()

// -----

// expected-error @+1 {{expected non-empty function body}}
func.func @f() {}

// -----

// expected-error @+1 {{expected SSA identifier}}
func.func private @f(%a: i32, i32)

// -----

// expected-error @+1 {{expected type instead of SSA identifier}}
func.func private @f(i32, %a: i32)

// -----

// expected-error @+1 {{'sym_visibility' is an inferred attribute}}
func.func @f() attributes {sym_visibility = "private"}

// -----

// expected-error @+1 {{arguments may only have dialect attributes}}
func.func private @f(i32 {plain})

// -----

// expected-error @+1 {{entry block must have 1 arguments to match function signature}}
func.func @f(i32) { return }

// -----

// expected-error @+1 {{has 0 operands, but enclosing function (@f) returns 1}}
func.func @f() -> i32 { return }

// -----

// expected-error @+1 {{type of return operand 0 ('i1') doesn't match function result type ('i32') in function @f}}
func.func @f(%b: i1) -> i32 { return %b : i1 }

// -----

// expected-error @+1 {{expects parent op 'func.func'}}
func.return

// -----

func.func private @f(i32) -> f32
func.func @g(%i: i32, %b: i1) {
  // expected-error @+1 {{'missing' does not reference a valid function}}
  call @missing() : () -> ()
  return
}

// -----

func.func private @f(i32) -> f32
func.func @g(%i: i32, %b: i1) {
  // expected-error @+1 {{incorrect number of operands for callee}}
  call @f() : () -> f32
  return
}

// -----

func.func private @f(i32) -> f32
func.func @g(%i: i32, %b: i1) {
  // expected-error @+1 {{expected operand type 'i32', but provided 'i1' for operand number 0}}
  call @f(%b) : (i1) -> f32
  return
}

// -----

func.func private @f(i32) -> f32
func.func @g(%i: i32, %b: i1) {
  // expected-error @+1 {{incorrect number of results for callee}}
  call @f(%i) : (i32) -> ()
  return
}

// -----

func.func private @f(i32) -> f32
func.func @g(%i: i32, %b: i1) {
  // expected-note @+3 {{op result types: 'i32'}}
  // expected-note @+2 {{function result types: 'f32'}}
  // expected-error @+1 {{result type mismatch at index 0}}
  call @f(%i) : (i32) -> i32
  return
}

// -----

func.func private @f(i32) -> f32
func.func @g(%i: i32, %b: i1) {
  // expected-error @+1 {{reference to undefined function 'missing'}}
  constant @missing : () -> ()
  return
}

// -----

func.func private @f(i32) -> f32
func.func @g(%i: i32, %b: i1) {
  // expected-error @+1 {{reference to function with mismatched type}}
  constant @f : () -> ()
  return
}

// -----

func.func @g(%f: (i32) -> (), %b: i1) {
  // expected-error @+1 {{callee input types match argument types}}
  "func.call_indirect"(%f, %b) : ((i32) -> (), i1) -> ()
  return
}
