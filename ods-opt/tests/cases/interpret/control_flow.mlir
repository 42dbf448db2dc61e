// RUN: --interpret
func.func @fibonacci(%n: i32) -> i32 {
  %c1 = arith.constant 1 : i32
  %c2 = arith.constant 2 : i32
  %small = arith.cmpi slt, %n, %c2 : i32
  cf.cond_br %small, ^done(%n : i32), ^recurse
^recurse:
  %a = arith.subi %n, %c1 : i32
  %b = arith.subi %n, %c2 : i32
  %x = func.call @fibonacci(%a) : (i32) -> i32
  %y = func.call @fibonacci(%b) : (i32) -> i32
  %sum = arith.addi %x, %y : i32
  cf.br ^done(%sum : i32)
^done(%result: i32):
  return %result : i32
}

func.func @depth(%n: index) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %last = arith.cmpi eq, %n, %c0 : index
  %r = scf.if %last -> index {
    scf.yield %c0 : index
  } else {
    %less = arith.subi %n, %c1 : index
    %inner = func.call @depth(%less) : (index) -> index
    %more = arith.addi %inner, %c1 : index
    scf.yield %more : index
  }
  return %r : index
}

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c7 = arith.constant 7 : index
  %ten = arith.constant 10 : i32
  %f = func.constant @fibonacci : (i32) -> i32
  %fibonacci = func.call_indirect %f(%ten) : (i32) -> i32
  vector.print %fibonacci : i32
  %deep = arith.constant 4900 : index
  %depth = func.call @depth(%deep) : (index) -> index
  vector.print %depth : index

  // The bounds of an unsigned loop lie on both sides of the sign bit.
  %from = arith.constant 120 : i8
  %to = arith.constant 140 : i8
  %by = arith.constant 9 : i8
  scf.for unsigned %i = %from to %to step %by : i8 {
    vector.print %i : i8
  }
  %swapped:2 = scf.for %i = %c0 to %c3 step %c1 iter_args(%a = %c1, %b = %c7) -> (index, index) {
    scf.yield %b, %a : index, index
  }
  vector.print %swapped#0 : index
  %power = scf.while (%x = %c1) : (index) -> index {
    %more = arith.cmpi ult, %x, %deep : index
    scf.condition(%more) %x : index
  } do {
  ^bb0(%x: index):
    %next = arith.muli %x, %c3 : index
    scf.yield %next : index
  }
  vector.print %power : index
  %sum = scf.parallel (%i, %j) = (%c1, %c0) to (%c7, %c3) step (%c3, %c1) init (%c0) -> index {
    %product = arith.muli %i, %j : index
    scf.reduce(%product : index) {
    ^bb0(%a: index, %b: index):
      %c = arith.addi %a, %b : index
      scf.reduce.return %c : index
    }
  }
  vector.print %sum : index
  %case = scf.index_switch %c3 -> index
  case 1 { scf.yield %c0 : index }
  case 3 { scf.yield %c7 : index }
  default { scf.yield %c1 : index }
  vector.print %case : index

  %odd = affine.for %i = max affine_map<()[s] -> (s, 2)>()[%c1] to 10 step 3 iter_args(%total = %c0) -> index {
    %part = affine.if affine_set<(i) : (i mod 2 - 1 == 0)>(%i) -> index {
      affine.yield %i : index
    } else {
      affine.yield %c1 : index
    }
    %next = arith.addi %total, %part : index
    affine.yield %next : index
  }
  vector.print %odd : index
  %none = affine.parallel (%i) = (0) to (symbol(%c0)) reduce ("muli") -> i32 {
    affine.yield %ten : i32
  }
  vector.print %none : i32
  %digits:3 = affine.delinearize_index %deep into (9, %c7) : index, index, index
  vector.print %digits#0 : index
  %joined = affine.linearize_index disjoint [%digits#1, %digits#2, %c1] by (9, 7, 3) : index
  vector.print %joined : index
  cf.switch %ten : i32, [default: ^end(%c0 : index), 9: ^end(%c1 : index), 10: ^end(%c3 : index)]
^end(%picked: index):
  vector.print %picked : index
  return
}
