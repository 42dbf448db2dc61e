// RUN: --lift-cf-to-scf
// DIFFERS: the same control flow has other flags in MLIR.

func.func @diamond(%c: i1, %x: f32) -> f32 {
  cf.cond_br %c, ^negate, ^join(%x : f32)
^negate:
  %negated = arith.negf %x : f32
  cf.br ^join(%negated : f32)
^join(%y: f32):
  %square = arith.mulf %y, %y : f32
  return %square : f32
}

func.func @count(%n: i32, %step: i32) -> i32 {
  cf.br ^head(%step : i32)
^head(%i: i32):
  %goes_on = arith.cmpi slt, %i, %n : i32
  cf.cond_br %goes_on, ^body, ^end
^body:
  %next = arith.addi %i, %step : i32
  cf.br ^head(%next : i32)
^end:
  return %i : i32
}

func.func @shared_case(%n: i32, %m: memref<i32>) {
  cf.switch %n : i32, [default: ^end, -1: ^write, 7: ^write]
^write:
  memref.store %n, %m[] : memref<i32>
  return
^end:
  return
}

func.func @two_entries(%c: i1, %d: i1, %x: i32) -> i32 {
  cf.cond_br %c, ^first(%x : i32), ^second(%x : i32)
^first(%a: i32):
  %sum = arith.addi %a, %x : i32
  cf.br ^second(%sum : i32)
^second(%b: i32):
  cf.cond_br %d, ^first(%b : i32), ^end
^end:
  return %b : i32
}

func.func @endless() -> i32 {
  cf.br ^again
^again:
  cf.br ^again
}
