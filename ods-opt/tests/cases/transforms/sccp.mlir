// RUN: --sccp --split-input-file
// DIFFERS: constants come in another order, and a dead edge to a live block does not count here.

func.func @a_loop_keeps_its_constant(%go_on: i1) -> (i32, i32) {
  %one = arith.constant 1 : i32
  cf.br ^again(%one, %one : i32, i32)
^again(%same: i32, %count: i32):
  %product = arith.muli %same, %one : i32
  %next = arith.addi %count, %one : i32
  cf.cond_br %go_on, ^again(%product, %next : i32, i32), ^done
^done:
  return %product, %next : i32, i32
}

func.func @dead_edges_do_not_count(%x: i32) -> (i32, i32, i32) {
  %two = arith.constant 2 : i32
  %no = arith.cmpi ne, %two, %two : i32
  %picked = scf.if %no -> i32 {
    scf.yield %x : i32
  } else {
    scf.yield %two : i32
  }
  %left = scf.while (%y = %two) : (i32) -> i32 {
    scf.condition(%no) %y : i32
  } do {
  ^body(%y: i32):
    scf.yield %x : i32
  }
  cf.switch %two : i32, [default: ^end(%x : i32), 2: ^end(%two : i32)]
^end(%switched: i32):
  return %picked, %left, %switched : i32, i32, i32
}

// -----

func.func private @square(%x: i32) -> i32 {
  %y = arith.muli %x, %x : i32
  return %y : i32
}
func.func private @escapes(%x: i32) -> i32 {
  return %x : i32
}
func.func @public(%x: i32) -> i32 {
  return %x : i32
}
func.func @through_calls() -> (i32, i32, i32, (i32) -> i32) {
  %five = arith.constant 5 : i32
  %a = call @square(%five) : (i32) -> i32
  %b = call @escapes(%five) : (i32) -> i32
  %c = call @public(%five) : (i32) -> i32
  %f = constant @escapes : (i32) -> i32
  return %a, %b, %c, %f : i32, i32, i32, (i32) -> i32
}
