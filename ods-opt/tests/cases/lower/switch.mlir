// RUN: --scf-index-switch-to-if=index-bitwidth=32 --cse
// DIFFERS: MLIR has no such pass.

func.func @cases(%i: index, %x: i8, %y: i8) -> i8 {
  %0 = scf.index_switch %i -> i8
  case -1 {
    scf.yield %x : i8
  }
  case 4294967296 {
    scf.yield %x : i8
  }
  default {
    %sum = arith.addi %x, %y : i8
    scf.yield %sum : i8
  }
  return %0 : i8
}
