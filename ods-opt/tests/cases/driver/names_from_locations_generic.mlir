// RUN: --allow-unregistered-dialect --mlir-use-nameloc-as-prefix --mlir-print-op-generic

func.func @f(%a: i32 loc("in put"), %b: i32 loc("x"("f":1:1)), %c: i32) -> i32 {
  %0 = arith.addi %a, %b : i32 loc("x")
  %1 = arith.constant 1 : i32 loc("one")
  %2 = arith.constant 2 : i32
  cf.br ^next(%0 : i32)
^next(%z: i32 loc("last")):
  return %z : i32
}
