// RUN: --split-input-file --verify-diagnostics

func.func @f() {
  // expected-error @below {{array of two values}}
  complex.constant [1.0] : complex<f64>
  return
}

// -----

func.func @f() {
  // expected-error @below {{to match the element type}}
  complex.constant [1.0, 2.0] : complex<f32>
  return
}

// -----

func.func @f(%a: i32) {
  // expected-error @below {{casting bitwidths do not match}}
  complex.bitcast %a : i32 to complex<f32>
  return
}

// -----

func.func @f(%a: i32) {
  // expected-error @below {{either input or output has a complex type}}
  complex.bitcast %a : i32 to f32
  return
}

// -----

func.func @f(%arg0: complex<f32>) {
  // expected-error @+1 {{result must be int/float/complex}}
  %0 = complex.bitcast %arg0 : complex<f32> to index
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{elements to be float or integer attributes}}
  %0 = complex.constant ["re", "im"] : complex<f32>
  return
}

// -----

func.func @f(%i: index) {
  // expected-error @+1 {{operand must be int/float/complex}}
  %0 = complex.bitcast %i : index to complex<f32>
  return
}
