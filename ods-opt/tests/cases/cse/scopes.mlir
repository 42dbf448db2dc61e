// RUN: --cse --allow-unregistered-dialect

func.func @operands_attributes_and_types(%a: i32, %b: i32) {
  %0 = arith.addi %a, %b : i32
  %1 = arith.addi %b, %a : i32
  %2 = arith.addi %a, %b overflow<nsw> : i32
  %3 = arith.subi %a, %b : i32
  %4 = arith.subi %b, %a : i32
  %5 = arith.muli %0, %3 : i32
  %6 = arith.muli %1, %3 : i32
  %7 = arith.extsi %a : i32 to i64
  %8 = arith.extsi %a : i32 to i48
  %unused = arith.xori %a, %b : i32
  "x.use"(%2, %4, %5, %6, %7, %8) : (i32, i32, i32, i32, i64, i48) -> ()
  return
}

func.func @dominance(%c: i1) -> i32 {
  %0 = arith.constant 1 : i32
  cf.cond_br %c, ^left, ^right
^left:
  %1 = arith.constant 1 : i32
  %2 = arith.constant 2 : i32
  "x.use"(%1, %2) : (i32, i32) -> ()
  cf.br ^end
^right:
  %3 = arith.constant 2 : i32
  "x.use"(%0, %3) : (i32, i32) -> ()
  cf.br ^end
^end:
  %4 = arith.constant 2 : i32
  return %4 : i32
}

func.func @regions(%c: i1, %a: i32) -> (i32, i32, i32) {
  %0 = arith.constant 1 : i32
  %1 = scf.if %c -> i32 {
    %one = arith.constant 1 : i32
    %sum = arith.addi %a, %one : i32
    scf.yield %sum : i32
  } else {
    scf.yield %0 : i32
  }
  %2 = scf.if %c -> i32 {
    %sum = arith.addi %0, %a : i32
    scf.yield %sum : i32
  } else {
    scf.yield %0 : i32
  }
  %3 = scf.if %c -> i32 {
    %sum = arith.addi %0, %a : i32
    scf.yield %sum : i32
  } else {
    scf.yield %a : i32
  }
  "x.maybe_isolated"() ({
    %one = arith.constant 1 : i32
    "x.use"(%one) : (i32) -> ()
  }) : () -> ()
  return %1, %2, %3 : i32, i32, i32
}

module @graph {
  %0 = arith.addi %1, %2 : i32
  %1 = arith.constant 1 : i32
  %2 = arith.constant 1 : i32
  "x.use"(%0, %2) : (i32, i32) -> ()
}
