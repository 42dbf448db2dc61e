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
