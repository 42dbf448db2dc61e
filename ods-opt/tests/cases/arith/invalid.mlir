// RUN: --split-input-file --verify-diagnostics

func.func @f() {
  // expected-error @below {{integer return type must be signless}}
  arith.constant 1 : ui8
  return
}

// -----

func.func @f() {
  // expected-error @below {{value must be an integer, float, or elements attribute}}
  arith.constant "text" : i8
  return
}

// -----

func.func @f() {
  // expected-error @below {{unless it's a vector splat}}
  arith.constant dense<[1, 2]> : vector<[2]xi8>
  return
}

// -----

func.func @f(%a: i8) {
  // expected-error @below {{are cast incompatible}}
  arith.extsi %a : i8 to i8
  return
}

// -----

func.func @f(%a: f16) {
  // expected-error @below {{are cast incompatible}}
  arith.truncf %a : f16 to bf16
  return
}

// -----

func.func @f(%a: i8) {
  // expected-error @below {{are cast incompatible}}
  arith.index_cast %a : i8 to i16
  return
}

// -----

func.func @f(%a: i8) {
  // expected-error @below {{are cast incompatible}}
  arith.bitcast %a : i8 to f16
  return
}

// -----

func.func @f(%a: vector<2xi8>) {
  // expected-error @below {{requires the same shape for all operands and results}}
  arith.extui %a : vector<2xi8> to vector<3xi16>
  return
}

// -----

func.func @f(%a: f32) {
  // expected-error @below {{operand #0 must be signless-integer-like}}
  arith.addi %a, %a : f32
  return
}

// -----

func.func @f(%c: vector<2xi1>, %a: vector<[2]xi8>) {
  // expected-error @below {{must have the same shape}}
  arith.select %c, %a, %a : vector<2xi1>, vector<[2]xi8>
  return
}

// -----

func.func @f(%arg0: tensor<?xi1, "enc">, %arg1: tensor<?xf16>) {
  // expected-error @+1 {{expected condition type to have the same shape as the result type, expected 'tensor<?xi1>', but got 'tensor<?xi1, "enc">'}}
  %0 = arith.select %arg0, %arg1, %arg1 : tensor<?xi1, "enc">, tensor<?xf16>
  return
}

// -----

func.func @f(%x: f32) {
  // expected-error @+1 {{are cast incompatible}}
  %0 = arith.extf %x : f32 to f16
  return
}

// -----

func.func @f(%n: i32) {
  // expected-error @+1 {{are cast incompatible}}
  %0 = arith.trunci %n : i32 to i64
  return
}

// -----

func.func @f(%x: f32) {
  // expected-error @+1 {{are cast incompatible}}
  %0 = arith.scaling_extf %x, %x : f32, f32 to f16
  return
}

// -----

func.func @f(%x: f32) {
  // expected-error @+1 {{are cast incompatible}}
  %0 = arith.scaling_truncf %x, %x : f32, f32 to f64
  return
}
