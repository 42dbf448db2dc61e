// RUN: --loop-invariant-code-motion
// DIFFERS: a remainder that may divide by zero stays in its loop here.

func.func @nest(%n: index, %step: index, %a: i32, %b: i32, %c: i1, %m: memref<i32>) {
  scf.for %i = %step to %n step %step {
    scf.for %j = %step to %n step %step {
      %sum = arith.addi %a, %b : i32
      %either = scf.if %c -> i32 {
        scf.yield %sum : i32
      } else {
        scf.yield %a : i32
      }
      %row = arith.index_cast %i : index to i32
      %may_trap = arith.remui %a, %b : i32
      %loaded = memref.load %m[] : memref<i32>
      %x = arith.addi %either, %row : i32
      %y = arith.addi %may_trap, %loaded : i32
      %z = arith.muli %x, %y : i32
      memref.store %z, %m[] : memref<i32>
    }
  }
  return
}
