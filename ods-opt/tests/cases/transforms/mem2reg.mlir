// RUN: --mem2reg
// DIFFERS: a slot that a nested region only reads is promoted here.

func.func @counts(%n: i32, %step: i32) -> i32 {
  %count = memref.alloca() : memref<i32>
  %fixed = memref.alloca() : memref<i32>
  memref.store %step, %count[] : memref<i32>
  memref.store %step, %fixed[] : memref<i32>
  cf.br ^test
^test:
  %now = memref.load %count[] : memref<i32>
  %more = arith.cmpi slt, %now, %n : i32
  cf.cond_br %more, ^body, ^done
^body:
  %by = memref.load %fixed[] : memref<i32>
  %next = arith.addi %now, %by : i32
  memref.store %next, %count[] : memref<i32>
  cf.br ^test
^done:
  %last = memref.load %count[] : memref<i32>
  return %last : i32
}

func.func @sometimes_unwritten(%k: i32, %x: f32) -> f32 {
  %cell = memref.alloca() : memref<f32>
  cf.switch %k : i32, [default: ^write, 1: ^read, 2: ^write, 3: ^read]
^write:
  memref.store %x, %cell[] : memref<f32>
  cf.br ^read
^read:
  %y = memref.load %cell[] : memref<f32>
  return %y : f32
}

func.func @address_in_a_slot(%x: f32, %c: i1) -> f32 {
  %inner = memref.alloca() : memref<f32>
  %outer = memref.alloca() : memref<memref<f32>>
  memref.store %inner, %outer[] : memref<memref<f32>>
  %address = memref.load %outer[] : memref<memref<f32>>
  memref.store %x, %address[] : memref<f32>
  %y = scf.if %c -> f32 {
    %z = memref.load %inner[] : memref<f32>
    scf.yield %z : f32
  } else {
    scf.yield %x : f32
  }
  return %y : f32
}

func.func @these_stay(%x: f32, %c: i1, %i: index) -> memref<f32> {
  %escapes = memref.alloca() : memref<f32>
  %nested_store = memref.alloca() : memref<f32>
  %several = memref.alloca() : memref<2xf32>
  scf.if %c {
    memref.store %x, %nested_store[] : memref<f32>
  }
  %y = memref.load %nested_store[] : memref<f32>
  memref.store %y, %several[%i] : memref<2xf32>
  return %escapes : memref<f32>
}
