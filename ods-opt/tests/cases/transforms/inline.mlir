// RUN: --inline --split-input-file --allow-unregistered-dialect
// DIFFERS: the block after a call takes no argument here if only one block leads to it.

func.func private @double(%x: i32) -> i32 {
  %y = arith.addi %x, %x : i32
  return %y : i32
}
func.func private @once(%x: i32) -> i32 {
  %y = call @double(%x) : (i32) -> i32
  return %y : i32
}
func.func @folds_through_calls() -> i32 {
  %three = arith.constant 3 : i32
  %six = call @once(%three) : (i32) -> i32
  %twelve = call @double(%six) : (i32) -> i32
  return %twelve : i32
}

// -----

func.func private @count_down(%n: i32) -> i32 {
  %one = arith.constant 1 : i32
  cf.br ^again(%n : i32)
^again(%left: i32):
  %less = arith.subi %left, %one : i32
  %more = arith.cmpi sgt, %less, %one : i32
  cf.cond_br %more, ^again(%less : i32), ^done
^done:
  return %less : i32
}
func.func @blocks_keep_their_order(%n: i32) -> i32 {
  %first = call @count_down(%n) : (i32) -> i32
  %square = arith.muli %first, %first : i32
  %second = call @count_down(%square) : (i32) -> i32
  return %second : i32
}
func.func @blocks_do_not_fit_a_loop(%n: i32, %end: index, %step: index) -> i32 {
  %r = scf.for %i = %step to %end step %step iter_args(%x = %n) -> i32 {
    %y = func.call @count_down(%x) : (i32) -> i32
    scf.yield %y : i32
  }
  return %r : i32
}

// -----

func.func private @fill(%m: memref<8xf32>, %n: index, %x: f32) {
  affine.for %i = 0 to %n {
    affine.store %x, %m[%i] : memref<8xf32>
  }
  return
}
func.func @a_bound_must_stay_a_symbol(%m: memref<8xf32>, %sizes: memref<2xindex>, %x: f32) {
  affine.for %j = 0 to 2 {
    %n = affine.load %sizes[%j] : memref<2xindex>
    func.call @fill(%m, %n, %x) : (memref<8xf32>, index, f32) -> ()
  }
  return
}

// -----

func.func private @forever(%x: i32) -> i32 {
  %y = call @forever(%x) : (i32) -> i32
  return %y : i32
}
func.func private @kept(%x: i32) -> i32 attributes {no_inline} {
  return %x : i32
}
func.func private @opaque(%x: i32) -> i32 {
  %y = "other.op"(%x) : (i32) -> i32
  return %y : i32
}
func.func private @declared(i32) -> i32
func.func private @unused() {
  return
}
func.func @calls_that_stay(%a: i32) -> i32 {
  %b = call @forever(%a) : (i32) -> i32
  %c = call @kept(%b) : (i32) -> i32
  %d = call @opaque(%c) : (i32) -> i32
  %e = call @declared(%d) : (i32) -> i32
  return %e : i32
}
