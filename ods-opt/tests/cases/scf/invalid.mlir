// RUN: --split-input-file --verify-diagnostics

func.func @f(%c: i1, %x: f32) {
  // expected-error @below {{must have an else block if defining values}}
  scf.if %c -> f32 { scf.yield %x : f32 }
  return
}

// -----

func.func @f(%i: index) {
  // expected-error @below {{has duplicate case value: 1}}
  scf.index_switch %i case 1 { scf.yield } case 1 { scf.yield } default { }
  return
}

// -----

func.func @f(%c: i1) {
  // expected-error @below {{expects the 'after' region to terminate with 'scf.yield'}}
  scf.while : () -> () { scf.condition(%c) } do { scf.condition(%c) }
  return
}

// -----

func.func @f(%i: index, %x: f32) {
  // expected-error @below {{to be the same as number of reductions: 0}}
  scf.parallel (%k) = (%i) to (%i) step (%i) init (%x) -> f32 { }
  return
}

// -----

func.func @f(%i: index, %x: f32) {
  // expected-error @below {{different type}}
  scf.for %k = %i to %i step %i iter_args(%s = %x) -> f32 { scf.yield %i : index }
  return
}

// -----

func.func @f() {
  // expected-error @below {{region cannot have any arguments}}
  scf.execute_region { ^entry(%a: i8): scf.yield }
  return
}
