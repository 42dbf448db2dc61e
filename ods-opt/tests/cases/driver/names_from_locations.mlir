// RUN: --allow-unregistered-dialect --mlir-use-nameloc-as-prefix --mlir-print-local-scope

func.func @f(%a: i32 loc("in put"), %b: i32 loc("x"("f":1:1)), %c: i32) -> i32 {
  %0 = arith.addi %a, %b : i32 loc("x")
  %1 = arith.constant 1 : i32 loc("one")
  %2 = arith.constant 2 : i32
  %3:2 = "some.op"() : () -> (i32, i32) loc("pair")
  %4:2 = arith.mulsi_extended %a, %b : i32 loc("product")
  %5 = "some.op"() : () -> i32 loc(fused["f":1:1, "part", "other"])
  %6 = "some.op"() : () -> i32 loc(callsite("f":1:1 at "caller"))
  %7 = "some.op"() : () -> i32 loc("")
  %8 = "some.op"() : () -> i32 loc("3d")
  cf.br ^next(%0 : i32)
^next(%z: i32 loc("last")):
  return %z : i32
}
