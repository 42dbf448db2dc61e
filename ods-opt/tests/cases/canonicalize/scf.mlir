// RUN: --canonicalize=test-convergence=true
// DIFFERS: MLIR folds some of these loops wrongly.

func.func @conditionals(%c: i1, %d: i1, %x: i32, %y: i32) -> (i32, i32, i32) {
  %true = arith.constant true
  %not = arith.xori %c, %true : i1
  %0:2 = scf.if %c -> (i32, i32) {
    vector.print %c : i1
    %s = arith.addi %x, %y : i32
    scf.yield %s, %x : i32, i32
  } else {
    scf.yield %y, %y : i32, i32
  }
  scf.if %not {
    vector.print %0#0 : i32
  }
  vector.print %x : i32
  %1 = scf.if %c -> i32 {
    %inner = scf.if %d -> i32 {
      %p = arith.muli %x, %x : i32
      scf.yield %p : i32
    } else {
      scf.yield %y : i32
    }
    scf.yield %inner : i32
  } else {
    scf.yield %y : i32
  }
  return %0#0, %0#1, %1 : i32, i32, i32
}

func.func @known_case(%x: i32) -> i32 {
  %two = arith.constant 2 : index
  %0 = scf.index_switch %two -> i32
  case 2 {
    %s = arith.addi %x, %x : i32
    scf.yield %s : i32
  }
  default {
    scf.yield %x : i32
  }
  return %0 : i32
}

func.func @carried(%n: i8, %x: i8, %y: i8) -> (i8, i8, i8, i8) {
  %zero = arith.constant 0 : i8
  %one = arith.constant 1 : i8
  %0:5 = scf.for %i = %zero to %n step %one iter_args(%a = %x, %b = %x, %c = %y, %d = %x, %e = %x) -> (i8, i8, i8, i8, i8) : i8 {
    %s = arith.addi %a, %c : i8
    scf.yield %s, %s, %c, %y, %i : i8, i8, i8, i8, i8
  }
  return %0#0, %0#1, %0#2, %0#3 : i8, i8, i8, i8
}

// Without a sign, `true` is above `false`.
func.func @trips(%x: i32) -> (i32, i32) {
  %false = arith.constant false
  %true = arith.constant true
  %0 = scf.for unsigned %i = %false to %true step %true iter_args(%a = %x) -> i32 : i1 {
    %s = arith.addi %a, %a : i32
    scf.yield %s : i32
  }
  %five = arith.constant 5 : index
  %one = arith.constant 1 : index
  %1 = scf.for %i = %five to %one step %one iter_args(%a = %x) -> i32 {
    %s = arith.addi %a, %a : i32
    scf.yield %s : i32
  }
  return %0, %1 : i32, i32
}

func.func @while(%limit: i8) -> (i8, i8) {
  %zero = arith.constant 0 : i8
  %one = arith.constant 1 : i8
  %0:3 = scf.while (%n = %zero) : (i8) -> (i8, i8, i1) {
    %goes = arith.cmpi slt, %n, %limit : i8
    %next = scf.if %goes -> i8 {
      %m = arith.addi %n, %one : i8
      scf.yield %m : i8
    } else {
      scf.yield %n : i8
    }
    scf.condition(%goes) %next, %next, %goes : i8, i8, i1
  } do {
  ^bb0(%a: i8, %b: i8, %c: i1):
    vector.print %b : i8
    vector.print %c : i1
    scf.yield %a : i8
  }
  return %0#0, %0#1 : i8, i8
}

func.func @blocks(%c: i1, %x: i32) -> i32 {
  %0 = scf.execute_region -> i32 {
    cf.cond_br %c, ^double, ^keep
  ^double:
    %s = arith.addi %x, %x : i32
    scf.yield %s : i32
  ^keep:
    scf.yield %x : i32
  }
  %1 = scf.execute_region -> i32 {
    cf.br ^square
  ^square:
    %s = arith.muli %0, %0 : i32
    scf.yield %s : i32
  }
  return %1 : i32
}

func.func @parallel(%m: memref<2x1x3xi32>, %x: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  scf.parallel (%i, %j) = (%c0, %c0) to (%c2, %c1) step (%c1, %c1) {
    scf.parallel (%k) = (%c0) to (%c3) step (%c1) {
      memref.store %x, %m[%i, %j, %k] : memref<2x1x3xi32>
    }
  }
  %0 = scf.parallel (%i) = (%c0) to (%c2) step (%c3) init (%x) -> i32 {
    scf.reduce(%x : i32) {
    ^bb0(%a: i32, %b: i32):
      %p = arith.muli %a, %b : i32
      scf.reduce.return %p : i32
    }
  }
  return %0 : i32
}

func.func @forall(%row: tensor<2xi32>, %t: tensor<4xi32>) -> (tensor<4xi32>, tensor<4xi32>) {
  %c1 = arith.constant 1 : index
  %0:2 = scf.forall (%i) in (%c1) shared_outs(%a = %t, %b = %t) -> (tensor<4xi32>, tensor<4xi32>) {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %row into %b[%i] [2] [1] : tensor<2xi32> into tensor<4xi32>
    }
  }
  return %0#0, %0#1 : tensor<4xi32>, tensor<4xi32>
}
