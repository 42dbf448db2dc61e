// RUN: --split-input-file --verify-diagnostics --convert-scf-to-cf
// DIFFERS: the messages.

func.func @f(%c: i1) {
  // expected-note @below {{lower this op first}}
  affine.for %i = 0 to 4 {
    // expected-error @below {{cannot become branches in the one block of 'affine.for'}}
    scf.if %c {}
  }
  return
}

// -----

func.func @f(%t: tensor<4xf32>) {
  // expected-error @below {{must work on buffers to be lowered}}
  %0 = scf.forall (%i) in (4) shared_outs(%o = %t) -> tensor<4xf32> {
    scf.forall.in_parallel {}
  }
  return
}
