// Each part needs one cast, at the line that says so. `!t` is a tensor type, and `!b` its plain buffer.

func.func @select(%c: i1) {
  %a = depot.receive <1> : !t
  %b = depot.receive <2> : !t
  %r = arith.select %c, %a, %b : !t // cast
  return
}

// -----

func.func @if(%c: i1) {
  %r = scf.if %c -> !t {
    %a = depot.receive <1> : !t
    scf.yield %a : !t
  } else {
    %b = depot.receive <2> : !t
    scf.yield %b : !t // cast
  }
  return
}

// -----

func.func @index_switch(%i: index) {
  %r = scf.index_switch %i -> !t
  case 0 {
    %a = depot.receive <1> : !t
    scf.yield %a : !t
  }
  default {
    %b = depot.receive <2> : !t
    scf.yield %b : !t // cast
  }
  return
}

// -----

func.func @for_init(%i: index) {
  %a = depot.receive <2> : !t
  %r = scf.for %j = %i to %i step %i iter_args(%x = %a) -> !t { // cast
    %b = depot.receive <1> : !t
    scf.yield %b : !t
  }
  return
}

// -----

func.func @for_yield(%i: index) {
  %a = depot.receive <1> : !t
  %r = scf.for %j = %i to %i step %i iter_args(%x = %a) -> !t {
    %b = depot.receive <2> : !t
    scf.yield %b : !t // cast
  }
  return
}

// -----

func.func @while_init(%c: i1) {
  %a = depot.receive <2> : !t
  %r = scf.while (%x = %a) : (!t) -> !t { // cast
    scf.condition(%c) %x : !t
  } do {
  ^bb0(%y: !t):
    %b = depot.receive <1> : !t
    scf.yield %b : !t
  }
  return
}

// -----

func.func @while_yield(%c: i1) {
  %a = depot.receive <1> : !t
  %r = scf.while (%x = %a) : (!t) -> !t {
    scf.condition(%c) %x : !t
  } do {
  ^bb0(%y: !t):
    %b = depot.receive <2> : !t
    scf.yield %b : !t // cast
  }
  return
}

// -----

func.func @execute_region(%c: i1) {
  %r = scf.execute_region -> !t {
    cf.cond_br %c, ^left, ^right
  ^left:
    %a = depot.receive <1> : !t
    cf.br ^join(%a : !t)
  ^right:
    %b = depot.receive <2> : !t
    cf.br ^join(%b : !t) // cast
  ^join(%x: !t):
    scf.yield %x : !t
  }
  return
}

// -----

func.func @block_argument(%c: i1) {
  %a = depot.receive <1> : !t
  cf.br ^round(%a : !t)
^round(%x: !t):
  %b = depot.receive <2> : !t
  cf.cond_br %c, ^round(%b : !t), ^done // cast
^done:
  return
}

// -----

func.func @return() -> !t {
  %a = depot.receive <2> : !t
  return %a : !t // cast
}

// -----

func.func private @ship(!t)

func.func @call() {
  %a = depot.receive <2> : !t
  call @ship(%a) : (!t) -> () // cast
  return
}

// -----

func.func @to_buffer() -> !b {
  %a = depot.receive <2> : !t
  %b = bufferization.to_buffer %a : !t to !b // cast
  return %b : !b
}
