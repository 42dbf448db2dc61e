// RUN: --inline='inlining-threshold=80 default-pipeline=' --mlir-print-debuginfo --mlir-print-local-scope

func.func @small(%x: f32 loc("x")) -> f32 {
  %y = arith.negf %x : f32 loc("negate")
  return %y : f32 loc("end")
} loc("small")
func.func @large(%x: f32 loc("x")) -> f32 {
  %y = arith.mulf %x, %x : f32 loc("square")
  %z = arith.mulf %y, %y : f32 loc("square")
  return %z : f32 loc("end")
} loc("large")
func.func @main(%x: f32 loc("x")) -> f32 {
  %y = call @small(%x) : (f32) -> f32 loc("first")
  %z = call @large(%y) : (f32) -> f32 loc("second")
  return %z : f32 loc("end")
} loc("main")
