// RUN: --canonicalize=test-convergence=true
// DIFFERS: constants come in another order.

func.func @undone(%x: i8, %y: i8) -> (i8, i8, i8, i8, i8, i8, i8) {
  %ones = arith.constant -1 : i8
  %d = arith.subi %x, %y : i8
  %0 = arith.addi %y, %d : i8
  %1 = arith.subi %d, %x : i8
  %m = arith.xori %x, %y : i8
  %2 = arith.xori %y, %m : i8
  %not = arith.xori %x, %ones : i8
  %3 = arith.andi %x, %not : i8
  %4 = arith.ori %not, %x : i8
  %n = arith.muli %y, %ones : i8
  %5 = arith.addi %n, %x : i8
  %p = arith.muli %x, %y overflow<nsw> : i8
  %6 = arith.divsi %p, %y : i8
  return %0, %1, %2, %3, %4, %5, %6 : i8, i8, i8, i8, i8, i8, i8
}

// 100 + 100 wraps, so the second sum cannot keep `nsw`.
func.func @flags(%x: i8) -> (i8, i8, i8) {
  %c3 = arith.constant 3 : i8
  %c100 = arith.constant 100 : i8
  %a = arith.addi %x, %c100 overflow<nsw> : i8
  %0 = arith.addi %a, %c3 overflow<nsw> : i8
  %1 = arith.addi %a, %c100 overflow<nsw> : i8
  %b = arith.subi %c3, %x overflow<nuw> : i8
  %2 = arith.subi %c100, %b overflow<nuw> : i8
  return %0, %1, %2 : i8, i8, i8
}

func.func @wide_products(%x: i8, %bit: i1) -> (i8, i8, i1, i8) {
  %one = arith.constant 1 : i8
  %true = arith.constant true
  %eight = arith.constant 8 : i16
  %low, %high = arith.mulsi_extended %x, %one : i8
  %l, %h = arith.mulsi_extended %bit, %true : i1
  %w = arith.extui %x : i8 to i16
  %square = arith.muli %w, %w : i16
  %top = arith.shrsi %square, %eight : i16
  %t = arith.trunci %top : i16 to i8
  return %low, %high, %h, %t : i8, i8, i1, i8
}

func.func @choices(%c: i1, %x: i8, %y: i8) -> (i8, i8, i8, i1, i8) {
  %true = arith.constant true
  %zero = arith.constant 0 : i8
  %one = arith.constant 1 : i8
  %poison = ub.poison : i8
  %not = arith.xori %c, %true : i1
  %0 = arith.select %not, %x, %y : i8
  %1 = arith.select %c, %zero, %one : i8
  %same = arith.cmpi eq, %y, %x : i8
  %2 = arith.select %same, %x, %y : i8
  %less = arith.cmpi ult, %one, %x : i8
  %3 = arith.xori %less, %true : i1
  %tainted = arith.addi %x, %poison : i8
  %4 = arith.select %c, %tainted, %y : i8
  return %0, %1, %2, %3, %4 : i8, i8, i8, i1, i8
}

// An index does not survive a narrow integer.
func.func @casts(%x: i8, %y: i8, %i: index) -> (i16, i32, i8, index) {
  %a = arith.extsi %x : i8 to i32
  %b = arith.extsi %y : i8 to i32
  %0 = arith.trunci %a : i32 to i16
  %1 = arith.ori %a, %b : i32
  %j = arith.index_cast %a : i32 to index
  %2 = arith.index_cast %j : index to i8
  %narrow = arith.index_cast %i : index to i8
  %3 = arith.index_cast %narrow : i8 to index
  return %0, %1, %2, %3 : i16, i32, i8, index
}

// `-0 + 0` is `0`, and `maxnumf(NaN, -inf)` is `-inf`.
func.func @floats(%x: f32) -> (f32, f32, f32, f32, f32, i1) {
  %zero = arith.constant 0.0 : f32
  %minus = arith.constant -0.0 : f32
  %low = arith.constant 0xFF800000 : f32
  %nan = arith.constant 0x7FC00000 : f32
  %0 = arith.addf %x, %zero : f32
  %1 = arith.addf %minus, %x : f32
  %2 = arith.maxnumf %x, %low : f32
  %3 = arith.maximumf %x, %low : f32
  %4 = arith.minnumf %nan, %x : f32
  %5 = arith.cmpf une, %x, %nan : f32
  return %0, %1, %2, %3, %4, %5 : f32, f32, f32, f32, f32, i1
}

func.func @converted(%x: i8, %wide: i32) -> (i1, i1, i1, i1, i1) {
  %fraction = arith.constant -2.5 : f32
  %large = arith.constant 16777216.0 : f32
  %s = arith.sitofp %x : i8 to f32
  %u = arith.uitofp %x : i8 to f32
  %rounded = arith.sitofp %wide : i32 to f32
  %0 = arith.cmpf olt, %s, %fraction : f32
  %1 = arith.cmpf uge, %s, %fraction : f32
  %2 = arith.cmpf oeq, %s, %fraction : f32
  %3 = arith.cmpf ogt, %u, %fraction : f32
  %4 = arith.cmpf oeq, %rounded, %large : f32
  return %0, %1, %2, %3, %4 : i1, i1, i1, i1, i1
}
