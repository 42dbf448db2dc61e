// RUN: --split-input-file --verify-diagnostics

func.func @against_its_table(%x: f32) {
  // expected-error @+1 {{operand #0 must be}}
  %0 = "arith.addi"(%x, %x) : (f32, f32) -> f32
  return
}
func.func @valid() {
  return
}
func.func @against_a_hook() -> i32 {
  // expected-error @+1 {{has 0 operands, but enclosing function}}
  return
}
module {
  // expected-error @+1 {{cannot have public visibility}}
  func.func @declared()
  func.func @only_the_first() {
    // expected-error @+1 {{operand #0 does not dominate this use}}
    %0 = arith.addi %1, %1 : i32
    // expected-note @+1 {{operand defined here}}
    %1 = arith.addi %2, %2 : i32
    %2 = arith.constant 0 : i32
    return
  }
}

// -----

module {
  func.func @first() {
    // expected-error @+1 {{'missing' does not reference a valid function}}
    call @missing() : () -> ()
    return
  }
}
// expected-error @+1 {{cannot have public visibility}}
func.func @declared()

// -----

// A fault outside the functions hides those inside.
// expected-error @+1 {{requires attribute 'value'}}
%0 = "arith.constant"() : () -> i32
func.func @declared()

// -----

// expected-error @+1 {{requires attribute 'function_type'}}
"func.func"() <{sym_name = "broken"}> ({}) : () -> ()
func.func @caller(%x: f32) {
  call @broken() : () -> ()
  // expected-error @+1 {{operand #0 must be}}
  %0 = "arith.addi"(%x, %x) : (f32, f32) -> f32
  return
}
