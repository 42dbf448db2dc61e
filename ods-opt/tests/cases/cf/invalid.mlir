// RUN: --split-input-file --verify-diagnostics

func.func @f(%a: i8) {
  // expected-error @below {{branch has 1 operands for successor #0, but target block has 0}}
  cf.br ^next(%a : i8)
^next:
  return
}

// -----

func.func @f(%a: i8) {
  // expected-error @below {{type mismatch for bb argument #0 of successor #0}}
  cf.br ^next(%a : i8)
^next(%b: i16):
  return
}

// -----

func.func @f(%c: i1) {
  // expected-error @below {{number of branch weights to match number of successors}}
  cf.cond_br %c weights([1]), ^next, ^next
^next:
  return
}

// -----

func.func @f(%c: i1) {
  // expected-error @below {{cannot all be zero}}
  cf.cond_br %c weights([0, 0]), ^next, ^next
^next:
  return
}

// -----

func.func @branches(%arg0: i1, %arg1: i8) {
  cf.assert %arg0, "must hold"
  cf.cond_br %arg0 weights([1, 9]), ^bb1(%arg1 : i8), ^bb2
^bb1(%0: i8):  // 4 preds: ^bb0, ^bb1, ^bb2, ^bb3
  cf.switch %0 : f32, [
    // expected-error @+1 {{expected the flag to have an integer type}}
    default: ^bb2,
    3: ^bb1(%arg1 : i8),
    100: ^bb3
  ]
^bb2:  // 2 preds: ^bb0, ^bb1
  cf.switch %arg1 : i8, [
    default: ^bb1(%arg1 : i8)]
^bb3:  // pred: ^bb1
  cf.br ^bb1(%arg1 : i8)
}

// -----

func.func @f(%n: i32) {
  // expected-error @+1 {{should match case value type}}
  "cf.switch"(%n)[^end, ^end] <{case_operand_segments = array<i32: 0>, case_values = dense<1> : vector<1xi8>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i32) -> ()
^end:
  return
}

// -----

func.func @f(%n: i32) {
  // expected-error @+1 {{should match number of case destinations}}
  "cf.switch"(%n)[^end, ^end] <{case_operand_segments = array<i32: 0>, case_values = dense<1> : vector<2xi32>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i32) -> ()
^end:
  return
}
