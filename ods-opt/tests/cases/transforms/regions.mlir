// RUN: --canonicalize='region-simplify=aggressive enable-patterns=none'

func.func @a_dead_cycle_goes(%go_on: i1, %x: i32) {
  cf.br ^again(%x : i32)
^again(%count: i32):
  %next = arith.addi %count, %x : i32
  cf.cond_br %go_on, ^again(%next : i32), ^done
^unreachable:
  cf.br ^done
^done:
  return
}

func.func @equal_blocks_merge(%c: i1, %a: i32, %b: i32, %k: i32) -> i32 {
  cf.cond_br %c, ^left(%k : i32), ^right(%k : i32)
^left(%l: i32):
  %x = arith.muli %a, %l : i32
  return %x : i32
^right(%r: i32):
  %y = arith.muli %b, %r : i32
  return %y : i32
}
