// RUN: --canonicalize=test-convergence=true

func.func @same(%x: i32) -> i32 {
  return %x : i32
}

func.func @known_callee(%x: i32) -> i32 {
  %f = constant @same : (i32) -> i32
  %0 = call_indirect %f(%x) : (i32) -> i32
  return %0 : i32
}
