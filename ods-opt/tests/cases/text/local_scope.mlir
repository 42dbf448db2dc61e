// RUN: --allow-unregistered-dialect --mlir-print-debuginfo --mlir-print-local-scope

#early = loc("early.c":1:2)
func.func private @declared(i32 loc("dropped"))
func.func @f(%a: i32 {x.note} loc(#late), %b: i32) {
  "x.op"() : () -> () loc(#early)
  "x.jump"(%a)[^next] : (i32) -> () loc(callsite("inner" at #early))
^next(%c: i32 loc(#late), %d: i32 loc(unknown)):
  return loc(#late)
} loc(fused<"why">["a", "b"])
#late = loc("late"("late.c":3:4 to 5:6))
