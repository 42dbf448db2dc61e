// RUN: --strip-debuginfo --mlir-print-debuginfo --mlir-print-local-scope

func.func @f(%x: i32 loc("x")) -> i32 {
  return %x : i32 loc(callsite("inner" at "outer"))
}
