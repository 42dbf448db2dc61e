// RUN: --convert-scf-to-cf
// DIFFERS: MLIR cuts the index of a switch to 32 bits, and lets a counter wrap around.

func.func @nested(%n: index, %c: i1, %x: f32) -> f32 {
  %sum = scf.for unsigned %i = %n to %n step %n iter_args(%old = %x) -> f32 {
    %new = scf.if %c -> f32 {
      %negated = arith.negf %old : f32
      scf.yield %negated : f32
    } else {
      scf.yield %x : f32
    }
    scf.yield %new : f32
  }
  return %sum : f32
}

func.func @whiles(%c: i1, %x: f32) -> f32 {
  %first = scf.while (%a = %x) : (f32) -> f32 {
    scf.condition(%c) %a : f32
  } do {
  ^bb0(%b: f32):
    scf.yield %b : f32
  }
  %second = scf.while (%a = %first) : (f32) -> f32 {
    scf.condition(%c) %a : f32
  } do {
  ^bb0(%b: f32):
    %negated = arith.negf %b : f32
    scf.yield %negated : f32
  }
  return %second : f32
}

func.func @choices(%n: index, %c: i1, %x: f32, %y: f32) -> f32 {
  %chosen = scf.index_switch %n -> f32
  case 4294967296 {
    scf.yield %x : f32
  }
  default {
    %inner = scf.execute_region -> f32 {
      cf.cond_br %c, ^one, ^other
    ^one:
      scf.yield %x : f32
    ^other:
      scf.yield %y : f32
    }
    scf.yield %inner : f32
  }
  return %chosen : f32
}

func.func @narrow_counter(%first: i8, %end: i8, %step: i8, %m: memref<i8>) {
  scf.for %i = %first to %end step %step : i8 {
    memref.store %i, %m[] : memref<i8>
  }
  return
}
