// RUN: --canonicalize=test-convergence=true
// DIFFERS: branches through empty blocks are simplified further here.

func.func @diamond(%c: i1, %x: i32, %y: i32) -> i32 {
  %true = arith.constant true
  cf.assert %true, "holds"
  cf.cond_br %c, ^left, ^right
^left:
  cf.br ^join(%x : i32)
^right:
  cf.br ^join(%y : i32)
^join(%z: i32):
  return %z : i32
}

func.func @settled_step_by_step() -> i32 {
  %one = arith.constant 1 : i32
  cf.br ^first(%one : i32)
^first(%a: i32):
  %p = arith.cmpi eq, %a, %one : i32
  %b = arith.addi %a, %a : i32
  cf.cond_br %p, ^second(%b : i32), ^end(%a : i32)
^second(%c: i32):
  %q = arith.cmpi eq, %c, %one : i32
  cf.cond_br %q, ^first_again, ^end(%c : i32)
^first_again:
  cf.br ^end(%one : i32)
^end(%r: i32):
  return %r : i32
}

func.func @asked_twice(%c: i1, %x: i32) {
  cf.cond_br %c, ^again, ^end
^again:
  vector.print %x : i32
  cf.cond_br %c, ^end, ^never
^never:
  vector.print %c : i1
  cf.br ^end
^end:
  return
}

func.func @switches(%x: i8) {
  cf.switch %x : i8, [default: ^other, 1: ^one, 2: ^other, 3: ^end]
^one:
  vector.print str "one\n"
  cf.switch %x : i8, [default: ^other, 1: ^end]
^other:
  vector.print %x : i8
  cf.br ^end
^end:
  return
}

func.func @ring_of_jumps(%c: i1) {
  cf.cond_br %c, ^a, ^b
^a:
  cf.br ^b
^b:
  cf.br ^a
}
